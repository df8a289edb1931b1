"""One language's sentences of all the documents, as arrays.

Sentences are known by their *place*. Each document begins with one empty place, so a place also
names the point just after its sentence, and the empty one names the document's start.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from jodi.alignment.arrays import Floats, Indices, Mask, indices
from jodi.alignment.words import Words, find_words
from jodi.text.utf8 import count_spaces


@dataclass(frozen=True)
class Side:
    """The sentences of one language."""

    rows: pl.DataFrame  # (places,) the caller's columns and `row`, all null in an empty place
    document: Indices  # (places,)
    first: Indices  # (documents,) each one's empty place
    last: Indices  # (documents,) the place of each one's last sentence
    length: Floats  # (places,) in characters, without spaces

    def __len__(self) -> int:
        return len(self.document)

    @property
    def sentences(self) -> Indices:
        """The number of sentences in each document."""
        return self.last - self.first

    @property
    def is_sentence(self) -> Mask:
        """Whether each place holds a sentence."""
        return self.first[self.document] != np.arange(len(self))

    def places(self, documents: range) -> range:
        """Return the places of some neighbouring documents."""
        return range(self.first[documents[0]], self.last[documents[-1]] + 1)


Sides = tuple[Side, Side]  # English, and the other language


def lay_out_both(
    english: pl.DataFrame, other: pl.DataFrame, documents: pl.Series
) -> tuple[Sides, tuple[Words, Words]]:
    """Give places to both sides' sentences of these `documents`, and find their words."""
    sides = (_lay_out(english, documents), _lay_out(other, documents))
    return sides, (find_words(sides[0].rows["text"]), find_words(sides[1].rows["text"]))


def _lay_out(sentences: pl.DataFrame, documents: pl.Series) -> Side:
    """Give places to the sentences of these `documents`, in that order."""
    numbers = indices(sentences["document"])
    starts = np.searchsorted(numbers, indices(documents))
    counts = np.searchsorted(numbers, indices(documents), side="right") - starts
    document = np.repeat(np.arange(len(documents)), counts + 1)
    last = np.cumsum(counts + 1) - 1
    first = last - counts
    row = pl.Series(np.arange(len(document)) + (starts - first - 1)[document]).scatter(first, None)
    rows = sentences.with_row_index("row").select(pl.all().gather(row))
    text = rows["text"].fill_null("")
    length = text.str.len_chars() - count_spaces(text)
    return Side(rows, document, first, last, length.to_numpy().astype(np.float64))
