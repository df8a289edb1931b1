"""What every reader and source hands to the corpus builder."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

Use = Literal["split", "training-only", "validation", "test"]


@dataclass(frozen=True)
class Part:
    """One file's rows: `line`, a text column per side, and a `reason` where reading one failed."""

    origin: str
    rows: pl.LazyFrame
    use: Use = "split"
