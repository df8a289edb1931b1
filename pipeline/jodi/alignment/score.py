"""Score each pair with a dictionary learned from the pairs themselves.

This is IBM model 1 in both directions, with one table for the links that both agree on. A pair's
own counts are left out when it is scored, or every rare word would vouch for its neighbours.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.alignment.arrays import Floats, Indices, expand_ranges, indices, list_distinct

_STEM_LETTERS = 4
_ROUNDS = 3
_SPELT_ALIKE_WEIGHT = 5  # a name or a number on both sides is likely to be linked
_UNSEEN_LINKS = 2.0  # how far a word's counts are drawn towards "it could mean anything"
_UNLINKED = 0.3  # the weight of a word having no counterpart
_NEVER_EXPLAINED = 0.03  # the share of even well-known words that a translation leaves out
_MOST_WORDS = 60
_LINKS_AT_ONCE = 20_000_000  # about 1 GB


@dataclass(frozen=True)
class _Words:
    """One side's distinct stems in each row, in row order."""

    row: Indices  # (words,) the row that each word is in
    stem: Indices  # (words,) the number of each word's stem
    per_row: Indices  # (rows,) how many words each row has

    def sum_over_other_rows(self, values: NDArray[Any]) -> Floats:
        """For each word, add up `values` (words,) over the same stem in the other rows."""
        return np.bincount(self.stem, values)[self.stem] - values


def score_pairs(english: pl.Series, other: pl.Series) -> Floats:
    """Score how far each pair's words speak against it. A translation is usually well below 0."""
    stems = pl.DataFrame({"english": english, "other": other}).lazy().select(_stems()).collect()
    links = (stems["english"].list.len() * stems["other"].list.len()).cast(pl.Int64).sum()
    # A shard is a fair sample, large enough to learn from, so memory stays bounded.
    shards = int(links) // _LINKS_AT_ONCE + 1
    doubt = np.zeros(len(english))
    for first in range(shards):
        doubt[first::shards] = _score_shard(stems.gather_every(shards, first))
    return doubt.round(3)  # logarithms differ in their last digits between machines


def _stems() -> pl.Expr:
    """Cut each text into its words and signs, and keep the first letters of each."""
    words = pl.all().str.to_lowercase().str.extract_all(r"\w+|[^\w\s]").list.head(_MOST_WORDS)
    return words.list.eval(pl.element().str.head(_STEM_LETTERS))


def _score_shard(stems: pl.DataFrame) -> Floats:
    """Learn the links' weights by expectation and maximisation, and score each row with them."""
    english, other = _number_stems(stems)
    left, right = _links(english, other)  # each (links,)
    if not len(left):
        return np.zeros(stems.height)
    # Links between the same two stems share one entry of the dictionary.
    stem_pairs = english.stem[left] * (other.stem.max() + 1) + other.stem[right]
    _, entry = list_distinct(pl.Series(stem_pairs))  # (links,)
    spelt_alike = np.flatnonzero(english.stem[left] == other.stem[right])

    sides = ((english, left), (other, right))
    # How often each word is seen in other rows: (words,) for each side.
    seen = [words.sum_over_other_rows(np.ones(len(words.row))) for words, _ in sides]
    weight = 1 / np.sqrt(np.maximum(english.per_row * other.per_row, 1))[english.row][left]
    weight[spelt_alike] *= _SPELT_ALIKE_WEIGHT
    for _ in range(_ROUNDS):
        together = np.bincount(entry, weight)[entry] - weight  # (links,) its entry in other rows
        together[spelt_alike] += 1
        agreed = np.ones(len(left))  # (links,)
        evidence = np.zeros(stems.height)  # (rows,)
        # Explain each side's words by the other side's, which are given.
        for side, (words, word_of_link) in enumerate(sides):
            given, given_of_link = sides[1 - side]
            linked = given.sum_over_other_rows(np.bincount(given_of_link, weight, len(given.row)))
            # How much likelier the word is beside its partner than anywhere: (links,).
            lift = together * (len(words.row) / (seen[side] + 1))[word_of_link] + _UNSEEN_LINKS
            lift /= ((linked + _UNSEEN_LINKS) * given.per_row[given.row])[given_of_link]
            explained = np.bincount(word_of_link, lift, len(words.row))  # (words,)
            agreed *= lift / (explained + _UNLINKED)[word_of_link]
            # A rare word says little, whether it is explained or not.
            trust = (1 - _NEVER_EXPLAINED) * (seen[side] + 0.5) / (seen[side] + 1.5)
            evidence += np.bincount(words.row, np.log(1 - trust + trust * explained), stems.height)
        weight = agreed
    return -evidence / np.sqrt(np.maximum(english.per_row + other.per_row, 1))


def _links(english: _Words, other: _Words) -> tuple[Indices, Indices]:
    """Link each English word with each other word of its row. Return the links' two ends."""
    first_partner = np.cumsum(other.per_row) - other.per_row  # (rows,)
    return expand_ranges(first_partner[english.row], other.per_row[english.row])


def _number_stems(stems: pl.DataFrame) -> list[_Words]:
    """Number the stems. Both sides share one numbering, so that names and numbers match."""
    words = pl.concat(
        stems.lazy()
        .select(stem=column, side=pl.lit(side))
        .with_row_index("row")
        .explode("stem")
        .drop_nulls()
        .unique(maintain_order=True)
        for side, column in enumerate(stems.columns)
    ).collect()
    rows = indices(words["row"])
    _, numbers = list_distinct(words["stem"])
    sides = []
    for side in range(2):
        on_side = words["side"].to_numpy() == side
        per_row = np.bincount(rows[on_side], minlength=len(stems))
        sides.append(_Words(rows[on_side], numbers[on_side], per_row))
    return sides
