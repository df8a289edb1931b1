"""Work on a column's UTF-8 bytes with numpy, for jobs that touch every word.

A pattern pays for each match, so it takes several times as long to count or remove spaces.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Bits = NDArray[np.uint64]  # a mask of bytes, packed with the first byte's bit lowest
Offsets = NDArray[np.int64]  # (rows + 1,): where each row's bytes start, and where the last end

_ROWS_AT_ONCE = 2048  # so that their arrays stay in the processor's cache
_DANDA = "।".encode()


def count_spaces(texts: pl.Series) -> pl.Series:
    """Count the spaces of each text. A null has none."""
    counts = [
        np.diff(_count_before(_packed(data == ord(" "), len(data)), offsets))
        for data, offsets in as_bytes(texts)
    ]
    return pl.Series(texts.name, np.concatenate(counts), dtype=pl.UInt32)


def fold_ascii(texts: pl.Series) -> pl.Series:
    """Lower-case A to Z, and drop the rest of ASCII but for digits. Dandas are dropped too."""
    folded = []
    for data, offsets in as_bytes(texts):
        lowered = _is_between(data, "A", "Z").view(np.uint8) * np.uint8(ord("a") - ord("A"))
        lowered += data
        is_kept = _is_between(lowered, "a", "z") | _is_between(data, "0", "9") | (data >= 0x80)
        bits = _packed(is_kept, len(data)) & ~_within(data, _DANDA)
        chosen = pa.Array.from_buffers(pa.bool_(), len(data), [None, pa.py_buffer(bits)])
        kept = pl.Series(lowered).filter(pl.Series(chosen)).to_numpy()
        buffers = pa.py_buffer(_count_before(bits, offsets)), pa.py_buffer(kept)
        folded.append(pl.Series(pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)))
    joined = pl.concat(folded, rechunk=True).alias(texts.name)
    return joined.scatter(texts.is_null().arg_true(), None) if texts.has_nulls() else joined


def as_bytes(texts: pl.Series) -> Iterator[tuple[Bytes, Offsets]]:
    """Yield the texts end to end, some rows at a time. There is always one batch."""
    for start in range(0, max(len(texts), 1), _ROWS_AT_ONCE):
        some = texts.slice(start, _ROWS_AT_ONCE)
        _, offsets, data = some.to_arrow(compat_level=pl.CompatLevel.oldest()).buffers()
        yield np.frombuffer(data, np.uint8), np.frombuffer(offsets, np.int64, len(some) + 1)


def _packed(chosen: Mask, size: int) -> Bits:
    """Pack a mask of the first of `size` bytes. The last offset gets a bit too."""
    packed = np.zeros((size // 64 + 1) * 8, np.uint8)
    packed[: (len(chosen) + 7) // 8] = np.packbits(chosen, bitorder="little")
    return packed.view("<u8")


def _count_before(bits: Bits, offsets: Offsets) -> Offsets:
    """Count the marked bytes before each offset."""
    to_end_of_word = np.cumsum(np.bitwise_count(bits), dtype=np.int64)
    word, place = offsets >> 6, (offsets & 63).astype(np.uint64)
    return to_end_of_word[word] - np.bitwise_count(bits[word] >> place)


def _is_between(data: Bytes, first: str, last: str) -> Mask:
    # A byte below `first` wraps round to a high one.
    return data - np.uint8(ord(first)) <= ord(last) - ord(first)


def _within(data: Bytes, character: bytes) -> Bits:
    """Mark every byte of each copy of a character that takes three bytes."""
    first, second, third = character
    is_start = (data[:-2] == first) & (data[1:-1] == second) & (data[2:] == third)
    starts = _packed(is_start, len(data))
    marked = starts.copy()
    for later in (1, 2):
        marked |= starts << np.uint64(later)
        marked[1:] |= starts[:-1] >> np.uint64(64 - later)  # those that pass into the next word
    return marked
