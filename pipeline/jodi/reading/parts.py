"""What every reader and source hands to the corpus builder."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import polars as pl

from jodi.reading.frames import Frames, no_frames
from jodi.text.languages import SIDES
from jodi_formats.manifests.documents import DocumentUse

# "split" shares the rows among training, validation and test. The others put all in one.
Use = Literal["split", "training-only", "validation", "test"]
Scorer = Literal["learned", "labse"]
MARKS = {"unit": pl.String, "synthetic": pl.Boolean}  # columns that only Jodi's own files have


@dataclass(frozen=True)
class Part:
    """The sentence pairs of one file or sheet, and how a corpus is to use them.

    Its rows have the columns `line`, `english` and `other`, and a `reason` that is null unless the
    row could not be read as a pair. They may also have `MARKS`, where null is an ordinary row.
    """

    origin: str  # the name of its file or sheet
    rows: pl.LazyFrame
    use: Use = "split"
    read_from: tuple[str, str] | None = None  # the column or file of each side, in words
    source: str | None = None  # its name in params.yaml; None for a contributor's file
    mask_personal: bool = False
    scorer: Scorer | None = None  # what judges whether the sides translate each other
    in_order: bool = True  # as in its file, so that a slip between the sides would show
    later: Frames = no_frames  # of a large file, `rows` is only the start
    documents: DocumentUse | None = None  # if its rows were aligned from two documents
    export: str | None = None  # the folder of Jodi's own that it is a split of

    @property
    def is_aligned(self) -> bool:
        """Whether Jodi paired its sentences, so that more evidence may pair them otherwise."""
        return self.documents is not None

    def frames(self) -> Iterator[pl.DataFrame]:
        """Yield all of its rows, a piece at a time."""
        columns = [*SIDES, "line", "reason", pl.selectors.by_name(*MARKS, require_all=False)]
        yield self.rows.select(columns).collect()
        yield from (rows.select(columns) for rows in self.later())

    def has_sentences(self) -> bool:
        """Tell whether its first rows hold anything but headers."""
        return self.rows.select(pl.col("reason").ne_missing("header").any()).collect().item()
