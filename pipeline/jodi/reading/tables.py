"""A file as tables, whatever its format."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import polars as pl

from jodi.frames import first_and_later
from jodi.reading.delimited import split_cells
from jodi.reading.file import BLOCK, UNPACKING_ERRORS, File
from jodi.reading.records import read_json
from jodi.reading.sheets import SHEET_SUFFIXES, read_sheets
from jodi.reading.table import Table, as_rows
from jodi.reading.tmx import read_tmx

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".tmx", *_JSON_SUFFIXES, *SHEET_SUFFIXES)

_ROWS_AT_ONCE = 100_000
_JSON_START = r'^\s*(?:\[\s*)?(?:\{\s*"[^"]*"\s*:|[\[{]\s*$)'
_XML_START = r"^\s*<(?:\?xml|!DOCTYPE tmx|tmx)\b"


def read_tables(file: File) -> list[Table]:
    if file.suffix in SHEET_SUFFIXES:
        return read_sheets(file)
    if file.suffix == ".parquet":
        return [_read_parquet(file)]
    lines, later = first_and_later(partial(file.blocks, limited=False))
    start = lines["text"].head(1)
    if file.suffix in _JSON_SUFFIXES or start.str.contains(_JSON_START).any():
        return [read_json(file, pl.concat([lines, *later()]))]
    if file.suffix == ".tmx" or start.str.contains(_XML_START).any():
        return [read_tmx(file, pl.concat([lines, *later()]))]
    rows, more = first_and_later(lambda: split_cells(file.name, chain([lines], later())))
    return [Table(file.name, rows, later=more)]


def _read_parquet(file: File) -> Table:
    first, later = first_and_later(partial(_parquet_frames, file))

    def numbered() -> Iterator[pl.DataFrame]:
        done = first.height
        for frame in later():
            yield as_rows(frame).with_columns(pl.col("line") + done)
            done += frame.height

    try:
        return Table(file.name, as_rows(first), first.columns, numbered)
    except pl.exceptions.PolarsError as error:
        raise file.unreadable(error) from None


def _parquet_frames(file: File) -> Iterator[pl.DataFrame]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        stored = ParquetFile(file.open(), buffer_size=BLOCK, pre_buffer=False)
        batches = stored.iter_batches(_ROWS_AT_ONCE, use_threads=False)
        for batch in batches if stored.metadata.num_rows else [stored.read()]:
            frame = pl.DataFrame(batch)
            while structs := [name for name, kind in frame.schema.items() if kind == pl.Struct]:
                frame = frame.unnest(structs, separator=".")
            yield frame.select(name for name, kind in frame.schema.items() if not kind.is_nested())
    except (pl.exceptions.PolarsError, ArrowException, *UNPACKING_ERRORS) as error:
        raise file.unreadable(error) from None
