"""Rows filed under keys: in memory while they are few, and then on disk."""

import io
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock
from typing import IO

import polars as pl

MOST_IN_MEMORY = 440_000_000  # bytes
ROWS_IN_A_GROUP = 100_000


class Spill:
    def __init__(self, folder: Path | None) -> None:
        """Its file has no name in `folder`, so not even a killed process leaves it behind."""
        self._folder, self._size = folder, 0.0
        self._reading = Lock()
        self._file: IO[bytes] | None = None
        self._filed: dict[tuple[str, int], list[pl.DataFrame | range]] = defaultdict(list)
        self.heights: dict[str, int] = defaultdict(int)

    def add(self, rows: pl.DataFrame, table: str = "", key: pl.Expr | None = None) -> None:
        self._size += rows.estimated_size()
        self.heights[table] += rows.height
        keyed = {(0,): rows}
        if key is not None and rows.height:
            keyed = rows.with_columns(key=key).partition_by("key", as_dict=True, include_key=False)
        for (number,), own in keyed.items():
            held = own if self._size <= MOST_IN_MEMORY else self._write(own)
            self._filed[table, number].append(held)

    def take(self, table: str = "") -> Iterator[pl.DataFrame]:
        """Hand the rows over in order of key, with all of a key's rows in one frame."""
        group: list[pl.DataFrame] = []
        for key in sorted(key for key in list(self._filed) if key[0] == table):
            group += map(self._read, self._filed.pop(key))
            if sum(rows.height for rows in group) >= ROWS_IN_A_GROUP:
                yield pl.concat(group, rechunk=True)
                group = []
        if group:
            yield pl.concat(group, rechunk=True)

    def replay(self, table: str = "") -> Iterator[pl.DataFrame]:
        """The frames that were added without a key, as they came. They stay."""
        return map(self._read, self._filed[table, 0])

    def _write(self, rows: pl.DataFrame) -> range:
        self._file = self._file or TemporaryFile(buffering=0, dir=self._folder)  # noqa: SIM115
        start = self._file.seek(0, io.SEEK_END)
        rows.write_ipc_stream(self._file)
        return range(start, self._file.tell())

    def _read(self, held: pl.DataFrame | range) -> pl.DataFrame:
        if isinstance(held, pl.DataFrame):
            return held
        assert self._file
        with self._reading:
            self._file.seek(held.start)
            content = self._file.read(len(held))
        return pl.read_ipc_stream(content)
