"""Parquet and Arrow files."""

import os
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import polars as pl

from jodi.reading.files.file import BLOCK, UNPACKING_ERRORS, File
from jodi.reading.frames import first_and_later, in_pieces
from jodi.reading.limits import MOST_COLUMNS, SMALL_FILE, Allowance, too_wide
from jodi.reading.table import Table, as_rows
from jodi.text.languages import Pair

_ROWS_AT_ONCE = 100_000
_BYTES_IN_A_CELL = 16  # in memory, however short it is


def read_columnar(file: File, pair: Pair) -> list[Table]:
    """Read a Parquet or Arrow file as one table, with its columns' names as the headings."""
    first, later = first_and_later(partial(_frames, file))
    if first.width > MOST_COLUMNS:
        raise too_wide(file.name)

    def later_rows() -> Iterator[pl.DataFrame]:
        done = first.height
        for frame in later():
            yield as_rows(frame).with_columns(pl.col("line") + done)
            done += frame.height

    try:
        return [Table(file.name, as_rows(first), headings=first.columns, later=later_rows)]
    except pl.exceptions.PolarsError as error:
        raise file.unreadable(error) from None


def _frames(file: File) -> Iterator[pl.DataFrame]:
    from pyarrow import ArrowException

    read_batches = _parquet_batches if file.suffix == ".parquet" else _arrow_batches
    try:
        stream = file.open()
        size = stream.seek(0, os.SEEK_END)
        stream.seek(0)
        batches = read_batches(stream, size, Allowance(file.name, size))
        frames = (_flat(pl.DataFrame(batch)) for batch in batches)
        yield from in_pieces(frames, _ROWS_AT_ONCE)
    except (pl.exceptions.PolarsError, ArrowException, *UNPACKING_ERRORS) as error:
        raise file.unreadable(error) from None


def _parquet_batches(stream: IO[bytes], size: int, allowance: Allowance) -> Iterator[Any]:
    """Yield at least one batch, after checking from the metadata that the file is not too large."""
    from pyarrow.parquet import ParquetFile

    content = stream.read() if size <= SMALL_FILE else None
    stored = ParquetFile(stream, buffer_size=BLOCK, pre_buffer=False)
    groups = [stored.metadata.row_group(index) for index in range(stored.metadata.num_row_groups)]
    values = 0
    for group in groups:
        values += sum(group.column(index).num_values for index in range(group.num_columns))
    allowance.check(_BYTES_IN_A_CELL * values)
    allowance.check(sum(group.total_byte_size for group in groups))
    if content:
        # A repeated sentence is stored once. Polars can count its copies without making them.
        allowance.check(_text_size(_flat(pl.read_parquet(content))))
    if stored.metadata.num_rows:
        yield from stored.iter_batches(_ROWS_AT_ONCE, use_threads=False)
    else:
        yield stored.read()


def _arrow_batches(stream: IO[bytes], size: int, allowance: Allowance) -> Iterator[Any]:
    """Yield at least one batch.

    `save_to_disk` writes Arrow's stream format, and most other programs its file format.
    """
    from pyarrow import ipc

    is_stream = stream.read(6) != b"ARROW1"
    stream.seek(0)
    if is_stream:
        reader = ipc.open_stream(stream)
        batches = iter(reader)
    else:
        reader = ipc.open_file(stream)
        batches = map(reader.get_batch, range(reader.num_record_batches))
    yield reader.schema.empty_table()
    for batch in batches:
        allowance.spend(max(batch.nbytes, _BYTES_IN_A_CELL * batch.num_rows * batch.num_columns))
        yield batch


def _flat(frame: pl.DataFrame) -> pl.DataFrame:
    """Make a column of each nested field, such as `translation.en`, and drop the lists."""
    while structs := [name for name, kind in frame.schema.items() if kind == pl.Struct]:
        frame = frame.unnest(structs, separator=".")
    return frame.select(name for name, kind in frame.schema.items() if not kind.is_nested())


def _text_size(frame: pl.DataFrame) -> int:
    texts = (column for column in frame if column.dtype in (pl.String, pl.Categorical))
    return sum(int(text.cast(pl.String).str.len_bytes().cast(pl.UInt64).sum()) for text in texts)
