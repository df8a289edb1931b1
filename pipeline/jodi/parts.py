"""What every reader and source hands to the corpus builder."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

Use = Literal["split", "training-only", "validation", "test"]
Scorer = Literal["learned", "labse"]


@dataclass(frozen=True)
class Part:
    """One file's rows: `line`, a text column per side, and a `reason` where reading one failed."""

    origin: str
    rows: pl.LazyFrame
    use: Use = "split"
    read_from: tuple[str, str] | None = None  # the column or file of each side, in words
    source: str | None = None  # its name in params.yaml; None for a contributor's file
    mask_personal: bool = False
    scorer: Scorer | None = None
    in_order: bool = True  # as in its file, so that a slip between the sides would show
