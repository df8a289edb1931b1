"""Cut a long document into sections, which are then aligned as documents of their own.

A search takes one step for each sentence of its longest document, and holds all of it in memory.
"""

import numpy as np
import polars as pl

from jodi.alignment.arrays import Indices, indices
from jodi.alignment.lexicon import WordList
from jodi.alignment.passes import Passes
from jodi.alignment.sides import lay_out_both

_LONG = 2000  # sentences a side, from which a document is cut
_SECTION = 300  # English sentences, where there are places enough to cut


def cut_into_sections(
    english: pl.DataFrame, other: pl.DataFrame, known: WordList | None
) -> tuple[pl.DataFrame, pl.DataFrame, Indices]:
    """Renumber the documents, so that each section of a long one has a number of its own.

    Also return the numbers of the sections that go on from an earlier one, in rising order.
    """
    frames = (english, other)
    numbers = [indices(frame["document"]) for frame in frames]
    long = [frame.group_by("document").len().filter(pl.col("len") >= _LONG) for frame in frames]
    cuts = [np.zeros((2, 0), np.intp)]  # the row of each side with which a section begins
    for number in sorted(set(long[0]["document"]) & set(long[1]["document"])):
        first_rows = np.array([[np.searchsorted(side, number)] for side in numbers])
        book = [frame.filter(document=number) for frame in frames]
        cuts.append(first_rows + _find_cuts(book[0], book[1], known))
    starts = np.hstack(cuts)
    english, other = (
        frame.with_columns(document=side + np.searchsorted(rows, np.arange(len(side)), "right"))
        for frame, side, rows in zip(frames, numbers, starts, strict=True)
    )
    return english, other, indices(english["document"])[starts[0]]


def _find_cuts(english: pl.DataFrame, other: pl.DataFrame, known: WordList | None) -> Indices:
    """Return the rows (2, cuts) before which to cut one document.

    A cut lies between two neighbouring pairs of sentences that each share rare words.
    """
    sides, words = lay_out_both(english, other, english["document"].head(1))
    anchors = Passes(sides, words, known, None, assume_translated=True).first_anchors()
    has_neighbour = (np.diff(anchors) == 1).all(axis=0)
    cuts = anchors[:, :-1][:, has_neighbour]  # a sentence's place is the row of the next one
    # No section may be too short to be known for a translation.
    chosen, last_row = [], 0
    for index, row in enumerate(cuts[0].tolist()):
        if last_row + _SECTION <= row <= english.height - _SECTION:
            chosen.append(index)
            last_row = row
    return cuts[:, chosen]
