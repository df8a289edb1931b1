"""Score each pair with a dictionary learned from the pairs themselves.

This is IBM model 1 in both directions, with one table for the links that both agree on. A pair's
own counts are left out when it is scored, or every rare word would vouch for its neighbours.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.alignment.arrays import (
    Floats,
    Indices,
    Mask,
    add_up,
    expand_ranges,
    indices,
    list_distinct,
    sort_keys,
    starts_a_run,
)

_STEM_LETTERS = 4
_ROUNDS = 3
_SPELT_ALIKE_WEIGHT = 5  # a name or a number on both sides is likely to be linked
_UNSEEN_LINKS = 2.0  # how far a word's counts are drawn towards "it could mean anything"
_UNLINKED = 0.3  # the weight of a word having no counterpart
_NEVER_EXPLAINED = 0.03  # the share of even well-known words that a translation leaves out
_MOST_WORDS = 60
_LINKS_AT_ONCE = 20_000_000  # about 1 GB
_LINKS_IN_A_BLOCK = 30_000


@dataclass(frozen=True)
class _Words:
    """One side's distinct stems in each row, in row order."""

    row: Indices  # (words,) the row that each word is in
    stem: Indices  # (words,) the number of each word's stem
    per_row: Indices  # (rows,) how many words each row has

    def sum_over_other_rows(self, values: NDArray[Any]) -> Floats:
        """For each word, add up `values` (words,) over the same stem in the other rows."""
        return np.bincount(self.stem, values)[self.stem] - values


@dataclass(frozen=True)
class _Block:
    """The links of some neighbouring rows, so few that their arrays stay in the CPU's cache."""

    links: slice  # of all the links
    words: tuple[slice, slice]  # of each side's words
    ends: tuple[Indices, Indices]  # (links,) each link's word on each side, among the block's

    def by_link(self, side: int, values: NDArray[Any]) -> NDArray[Any]:
        """Given a value for each of a side's words, return that of each link's word."""
        return values[self.words[side]][self.ends[side]]

    def sum_by_word(self, side: int, values: Floats) -> Floats:
        """Add up `values` (links,) for each of the block's words on one side."""
        words = self.words[side]
        return add_up(self.ends[side], values, words.stop - words.start)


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
    sides = english, other = _number_stems(stems)
    links_per_row = english.per_row * other.per_row
    if not links_per_row.any():
        return np.zeros(stems.height)
    blocks = list(_blocks(english, other))
    entry, spelt_alike = _number_entries(blocks, english, other)  # each (links,)
    weight = np.repeat(1 / np.sqrt(np.maximum(links_per_row, 1)), links_per_row)  # (links,)
    weight[spelt_alike] *= _SPELT_ALIKE_WEIGHT

    # Each of these has an array (words,) for each side.
    seen = [words.sum_over_other_rows(np.ones(len(words.row))) for words in sides]
    rarity = [len(words.row) / (count + 1) for words, count in zip(sides, seen, strict=True)]
    explained = [np.zeros(len(words.row)) for words in sides]
    for _ in range(_ROUNDS):
        of_entry = np.bincount(entry, weight)
        spread = []  # over how many links and words each word's weight goes when it is given
        for side, words in enumerate(sides):
            of_word = np.concatenate([b.sum_by_word(side, weight[b.links]) for b in blocks])
            linked = words.sum_over_other_rows(of_word)
            spread.append((linked + _UNSEEN_LINKS) * words.per_row[words.row])
        for block in blocks:
            # The weight of each link's entry in the other rows: (links,).
            together = of_entry[entry[block.links]] - weight[block.links] + spelt_alike[block.links]
            agreed = weight[block.links]
            agreed[:] = 1
            # Explain each side's words by the other side's, which are given.
            for side, given in ((0, 1), (1, 0)):
                # How much likelier the word is beside its partner than anywhere: (links,).
                lift = together * block.by_link(side, rarity[side]) + _UNSEEN_LINKS
                lift /= block.by_link(given, spread[given])
                explained[side][block.words[side]] = total = block.sum_by_word(side, lift)
                agreed *= lift / (total + _UNLINKED)[block.ends[side]]

    evidence = np.zeros(stems.height)  # (rows,)
    for side, words in enumerate(sides):
        # A rare word says little, whether it is explained or not.
        trust = (1 - _NEVER_EXPLAINED) * (seen[side] + 0.5) / (seen[side] + 1.5)
        of_words = np.log(1 - trust + trust * explained[side])
        evidence += np.bincount(words.row, of_words, stems.height)
    return -evidence / np.sqrt(np.maximum(english.per_row + other.per_row, 1))


def _blocks(english: _Words, other: _Words) -> Iterator[_Block]:
    """Link each English word with each other word of its row, for some rows at a time."""
    # Where each row starts among the links, and among each side's words. Each is (rows + 1,).
    links, lefts, rights = (
        np.append(0, np.cumsum(counts))
        for counts in (english.per_row * other.per_row, english.per_row, other.per_row)
    )
    first_rows = np.flatnonzero(starts_a_run(links[:-1] // _LINKS_IN_A_BLOCK))
    for first, end in pairwise([*first_rows, len(english.per_row)]):
        words = slice(lefts[first], lefts[end]), slice(rights[first], rights[end])
        rows = english.row[words[0]]
        ends = expand_ranges(rights[rows] - rights[first], other.per_row[rows])
        yield _Block(slice(links[first], links[end]), words, ends)


def _number_entries(blocks: list[_Block], english: _Words, other: _Words) -> tuple[Indices, Mask]:
    """Give links between the same two stems one number. Also mark those whose stems are equal."""
    stems = other.stem.max() + 1
    stem_pairs = np.empty(blocks[-1].links.stop, np.intp)
    spelt_alike = np.empty(len(stem_pairs), bool)
    for block in blocks:
        left, right = block.by_link(0, english.stem), block.by_link(1, other.stem)
        stem_pairs[block.links] = left * stems + right
        spelt_alike[block.links] = left == right
    in_order, order = sort_keys(stem_pairs)
    entry = stem_pairs  # its memory is used again
    entry[order] = np.cumsum(starts_a_run(in_order), out=in_order)
    return entry, spelt_alike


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
