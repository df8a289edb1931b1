"""Hold rows between steps: in memory while they are few, and then on disk."""

import io
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock
from typing import IO

import numpy as np
import polars as pl

from jodi.reading.frames import compact_copy

MOST_IN_MEMORY = 250_000_000  # bytes
ROWS_IN_A_GROUP = 100_000  # `take` joins keys until a frame has this many rows


class Spill:
    """Named tables of rows, which may be filed under integer keys.

    Its file has no name in `folder`, so not even a killed process leaves it behind.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._bytes_added = 0.0
        self._reading = Lock()
        self._file: IO[bytes] | None = None
        # By table and key: frames, or for those on disk their range of bytes in the file.
        self._filed: dict[tuple[str, int], list[pl.DataFrame | range]] = defaultdict(list)
        self.heights: dict[str, int] = defaultdict(int)  # the rows added to each table

    def add(self, rows: pl.DataFrame, table: str = "", key: pl.Expr | None = None) -> None:
        """Add rows to a table. `take` gives them back by key, and `replay` if they have none."""
        self._bytes_added += rows.estimated_size()
        self.heights[table] += rows.height
        fits = self._bytes_added <= MOST_IN_MEMORY
        keyed = {0: rows}
        if key is not None and rows.height:
            rows, runs = _sorted_by(rows, key)
            if fits:  # so that each key's text lies together
                rows = compact_copy(rows)
            keyed = {number: rows[run] for number, run in runs.items()}
        for number, frame in keyed.items():
            self._filed[table, number].append(frame if fits else self._write(frame))

    def take(self, table: str = "") -> Iterator[pl.DataFrame]:
        """Remove a table's rows and yield them in order of key. No key is parted between frames."""
        group: list[pl.DataFrame] = []
        for key in sorted(key for key in list(self._filed) if key[0] == table):
            group += map(self._read, self._filed.pop(key))
            if sum(rows.height for rows in group) >= ROWS_IN_A_GROUP:
                yield pl.concat(group, rechunk=True)
                group = []
        if group:
            yield pl.concat(group, rechunk=True)

    def scan(self, table: str = "") -> Iterator[pl.DataFrame]:
        """Yield a table's rows a key at a time, in order of key. They stay in the table."""
        for key in sorted(key for key in self._filed if key[0] == table):
            yield pl.concat(map(self._read, self._filed[key]))

    def clear(self, table: str) -> None:
        """Remove the frames that were added without a key."""
        del self._filed[table, 0]

    def replay(self, table: str = "") -> Iterator[pl.DataFrame]:
        """Yield the frames that were added without a key, as they came. They stay in the table."""
        return map(self._read, self._filed[table, 0])

    def _write(self, rows: pl.DataFrame) -> range:
        self._file = self._file or TemporaryFile(buffering=0, dir=self._folder)  # noqa: SIM115
        start = self._file.seek(0, io.SEEK_END)
        # Text without views is quicker to write and to read.
        rows.write_ipc_stream(self._file, compat_level=pl.CompatLevel.oldest())
        return range(start, self._file.tell())

    def _read(self, held: pl.DataFrame | range) -> pl.DataFrame:
        if isinstance(held, pl.DataFrame):
            return held
        assert self._file
        with self._reading:
            self._file.seek(held.start)
            content = self._file.read(len(held))
        return pl.read_ipc_stream(content)


def _sorted_by(rows: pl.DataFrame, key: pl.Expr) -> tuple[pl.DataFrame, dict[int, slice]]:
    """Sort rows by a key, and say where each key's rows are. Equal keys keep their order."""
    keys = rows.select(key).to_series().to_numpy()
    numbers, heights = np.unique(keys, return_counts=True)
    runs = map(slice, np.cumsum(heights) - heights, np.cumsum(heights))
    return rows[np.argsort(keys, kind="stable")], dict(zip(numbers.tolist(), runs, strict=True))
