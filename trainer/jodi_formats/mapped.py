"""A column of sentences in a memory-mapped file, so that a corpus need not fit in memory."""

import mmap
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import overload

import numpy as np
import pyarrow as pa


class MappedSentences(Sequence[str]):
    """Fill it with `add`, and then `seal` it. Its file has no name, and goes with the process."""

    def __init__(self, folder: Path | None) -> None:
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115 - `seal` closes it
        self._ends = [np.zeros(1, np.int64)]

    def add(self, sentences: pa.Array) -> None:
        if len(sentences):
            sentences = sentences.cast(pa.large_string())
            _, offsets, text = sentences.buffers()
            bounds = np.frombuffer(offsets, np.int64, len(sentences) + 1, 8 * sentences.offset)
            self._ends.append(bounds[1:] - bounds[0] + self._file.tell())
            self._file.write(text[bounds[0] : bounds[-1]])

    def seal(self) -> None:
        with self._file:
            self._file.write(b"\n")  # an empty file cannot be mapped
            self._file.flush()
            self._text = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        self._bounds, self._ends = np.concatenate(self._ends).data, []

    def __len__(self) -> int:
        return len(self._bounds) - 1

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        text, bounds, rows = self._text, self._bounds, range(len(self))[at]
        if isinstance(rows, range):
            return [text[bounds[row] : bounds[row + 1]].decode() for row in rows]
        return text[bounds[rows] : bounds[rows + 1]].decode()
