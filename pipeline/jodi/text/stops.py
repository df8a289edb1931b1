"""Split a column's texts at stops, on their bytes. It is four times as quick as polars' way."""

from collections.abc import Sequence

import numpy as np
import polars as pl
import pyarrow as pa

from jodi.text.utf8 import Bytes, Offsets, as_bytes


def split_at_stops(texts: pl.Series, stops: Sequence[str], keep_stops: bool) -> pl.Series:
    """Return the list of each text's parts, split wherever a space follows one of the `stops`.

    No stop may hold a space, or be the end of another one. A null is taken as an empty text.
    """
    split = []
    for data, offsets in as_bytes(texts.fill_null("")):
        starts, spaces = _find_stops(data, offsets, stops)
        # Each part is followed by what is dropped after it, which at the end of a text is nothing.
        ends = np.sort(np.concatenate([spaces if keep_stops else starts, offsets[1:]]))
        next_starts = np.sort(np.concatenate([spaces + 1, offsets[1:]]))
        bounds = np.append(offsets[0], np.stack([ends, next_starts], axis=1))
        buffers = pa.py_buffer(bounds), pa.py_buffer(data)
        parts = pl.Series(pa.LargeStringArray.from_buffers(len(bounds) - 1, *buffers))
        parts_before = np.arange(len(offsets)) + np.searchsorted(np.sort(spaces), offsets)
        split.append(as_lists(parts.gather_every(2), parts_before))
    return pl.concat(split).alias(texts.name)


def as_lists(texts: pl.Series, offsets: Offsets) -> pl.Series:
    """Gather the texts from each offset to the next in a list, without copying them."""
    values = texts.to_arrow(compat_level=pl.CompatLevel.newest())
    # Given a numpy array, Arrow would import pandas.
    return pl.Series(pa.LargeListArray.from_arrays(pl.Series(offsets).to_arrow(), values))


def _find_stops(data: Bytes, offsets: Offsets, stops: Sequence[str]) -> tuple[Offsets, Offsets]:
    """Return where each stop starts and where the space after it is, in no order."""
    encoded = [stop.encode() for stop in stops]
    ends_a_stop = np.zeros(len(data[:-1]), bool)
    for last_byte in {stop[-1] for stop in encoded}:
        ends_a_stop |= data[:-1] == last_byte
    spaces = np.flatnonzero(ends_a_stop & (data[1:] == ord(" "))) + 1
    bytes_before = spaces - offsets[np.searchsorted(offsets, spaces, "right") - 1]  # in its text
    starts, ends = [], []
    for stop in encoded:
        found = spaces[bytes_before >= len(stop)]
        for back, byte in enumerate(reversed(stop), 1):
            found = found[data[found - back] == byte]
        starts.append(found - len(stop))
        ends.append(found)
    return np.concatenate(starts), np.concatenate(ends)
