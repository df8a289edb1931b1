"""Score each pair with a dictionary learned from the pairs themselves.

This is IBM model 1 in both directions, with one table for the links that both agree on. A pair's
own counts are left out when it is scored, or every rare word would vouch for its neighbours.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_STEM_LETTERS = 4
_ROUNDS = 3
_UNSEEN_LINKS = 2.0  # how far a word's counts are drawn towards "it could mean anything"
_UNLINKED = 0.3  # the weight of a word having no counterpart
_NEVER_EXPLAINED = 0.03  # the share of even well-known words that a translation leaves out
_MOST_WORDS = 60
_LINKS_AT_ONCE = 20_000_000  # about 1 GB


@dataclass(frozen=True)
class _Words:
    """One side's distinct stems in each row, in row order."""

    row: Indices
    stem: Indices
    per_row: Indices

    def others_like_it(self, values: NDArray[Any]) -> Floats:
        """For each word, the sum of `values` over the same stem in other rows."""
        return np.bincount(self.stem, values)[self.stem] - values


def score_pairs(english: pl.Series, other: pl.Series) -> Floats:
    """How far each pair's words speak against it. A translation is usually well below zero."""
    stems = pl.DataFrame({"english": english, "other": other}).lazy().select(_stems()).collect()
    links = (stems["english"].list.len() * stems["other"].list.len()).cast(pl.Int64).sum()
    # A shard is a fair sample, large enough to learn from, so memory stays bounded.
    shards = int(links) // _LINKS_AT_ONCE + 1
    doubt = np.zeros(len(english))
    for first in range(shards):
        doubt[first::shards] = _score_shard(stems.gather_every(shards, first))
    return doubt.round(3)  # logarithms differ in their last digits between machines


def _stems() -> pl.Expr:
    words = pl.all().str.to_lowercase().str.extract_all(r"\w+|[^\w\s]").list.head(_MOST_WORDS)
    return words.list.eval(pl.element().str.head(_STEM_LETTERS))


def _score_shard(stems: pl.DataFrame) -> Floats:
    english, other = _number_stems(stems)
    # A link joins English word `left` to word `right` of the same row.
    fan = other.per_row[english.row]
    left = np.repeat(np.arange(len(fan)), fan)
    row_start = (np.cumsum(other.per_row) - other.per_row)[english.row]
    right = np.arange(len(left)) + np.repeat(row_start - (np.cumsum(fan) - fan), fan)
    if not len(left):
        return np.zeros(stems.height)
    entry = _dense(pl.Series(english.stem[left] * (other.stem.max() + 1) + other.stem[right]))
    spelt_alike = np.flatnonzero(english.stem[left] == other.stem[right])

    sides = ((english, left), (other, right))
    seen = [words.others_like_it(np.ones(len(words.row))) for words, _ in sides]
    weight = 1 / np.sqrt(np.maximum(english.per_row * other.per_row, 1))[english.row][left]
    weight[spelt_alike] *= 5
    for _ in range(_ROUNDS):
        together = np.bincount(entry, weight)[entry] - weight
        together[spelt_alike] += 1
        agreed, evidence = np.ones(len(left)), np.zeros(stems.height)
        for side, (words, at) in enumerate(sides):
            given, given_at = sides[1 - side]
            linked = given.others_like_it(np.bincount(given_at, weight, len(given.row)))
            # How much likelier the word is beside its partner than anywhere.
            lift = together * (len(words.row) / (seen[side] + 1))[at] + _UNSEEN_LINKS
            lift /= ((linked + _UNSEEN_LINKS) * given.per_row[given.row])[given_at]
            explained = np.bincount(at, lift, len(words.row))
            agreed *= lift / (explained + _UNLINKED)[at]
            trust = (1 - _NEVER_EXPLAINED) * (seen[side] + 0.5) / (seen[side] + 1.5)
            evidence += np.bincount(words.row, np.log(1 - trust + trust * explained), stems.height)
        weight = agreed
    return -evidence / np.sqrt(np.maximum(english.per_row + other.per_row, 1))


def _number_stems(stems: pl.DataFrame) -> list[_Words]:
    """Both sides share one numbering, so that names, numbers and borrowed words match."""
    words = pl.concat(
        stems.lazy()
        .select(stem=column, side=pl.lit(side))
        .with_row_index("row")
        .explode("stem")
        .drop_nulls()
        .unique(maintain_order=True)
        for side, column in enumerate(stems.columns)
    ).collect()
    rows, numbers = words["row"].to_numpy().astype(np.intp), _dense(words["stem"])
    sides = (words["side"].to_numpy() == side for side in range(2))
    return [
        _Words(rows[own], numbers[own], np.bincount(rows[own], None, len(stems))) for own in sides
    ]


def _dense(values: pl.Series) -> Indices:
    """Number the distinct values from zero, in order of first appearance."""
    distinct = values.unique(maintain_order=True)
    numbers = values.replace_strict(distinct, pl.int_range(len(distinct), eager=True))
    return numbers.to_numpy().astype(np.intp, copy=False)
