"""Array types and small operations that the parts of the aligner share."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.text.stops import as_lists

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
LogOdds = NDArray[np.float32]


def expand_ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """List the members of some ranges. Return the range that each is in, and the member."""
    ranges = np.repeat(np.arange(len(counts)), counts)
    first_member = np.cumsum(counts) - counts
    members = np.repeat(starts - first_member, counts)
    members += np.arange(len(ranges))
    return ranges, members


def list_members(groups: Indices, wanted: Indices) -> tuple[Indices, Indices]:
    """List the members of the `wanted` groups, as `expand_ranges` does. `groups` is sorted."""
    sizes = np.bincount(groups, minlength=wanted.max(initial=0) + 1)
    return expand_ranges((np.cumsum(sizes) - sizes)[wanted], sizes[wanted])


def slice_texts(texts: pl.Series, start: pl.Series, stop: pl.Series) -> pl.Series:
    """Return the list of the texts from each `start` up to its `stop`. Nulls give an empty list."""
    counts = indices((stop - start).fill_null(0))
    members = texts.gather(expand_ranges(indices(start.fill_null(0)), counts)[1])
    return as_lists(members, np.append(0, np.cumsum(counts)))


def list_distinct(values: pl.Series) -> tuple[pl.Series, Indices]:
    """List the distinct values in order of first appearance. Also return each value's number."""
    encoded = values.to_arrow().dictionary_encode(null_encoding="encode")
    return pl.Series(values.name, encoded.dictionary), indices(pl.Series(encoded.indices))


def indices(values: pl.Series) -> Indices:
    """Return a column of whole numbers as an array that can index others."""
    return values.to_numpy().astype(np.intp, copy=False)


def add_up(groups: Indices, values: Floats, count: int) -> Floats:
    """Add up the `values` in each of `count` groups."""
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def sort_keys(keys: Indices) -> tuple[Indices, Indices]:
    """Sort whole numbers from zero up. Return them, and the stable order that sorts them."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys, kind="stable")
        return keys[order], order
    # Sorting numbers that carry their own positions is several times faster than `argsort`.
    packed = keys << bits
    packed |= np.arange(len(keys))
    packed.sort()
    order = packed & ((1 << bits) - 1)
    packed >>= bits
    return packed, order


def starts_a_run(values: Indices) -> Mask:
    """Mark the first of each run of equal values."""
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first


def distinct_pairs(first: Indices, second: Indices) -> tuple[Indices, Indices]:
    """Return each distinct pair of two whole numbers once, in rising order."""
    bits = int(second.max(initial=0)).bit_length()
    keys = np.sort(first << bits | second)
    keys = keys[starts_a_run(keys)]
    return keys >> bits, keys & ((1 << bits) - 1)


def add_up_by_key(keys: Indices, values: Floats) -> tuple[Indices, Floats]:
    """Return the distinct `keys` in rising order, and the sum of the `values` of each."""
    keys, order = sort_keys(keys)
    starts = np.flatnonzero(starts_a_run(keys))
    return keys[starts], np.add.reduceat(values[order], starts)
