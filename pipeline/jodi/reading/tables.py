"""A file as tables, whatever its format."""

import polars as pl

from jodi.reading.delimited import split_cells
from jodi.reading.file import File
from jodi.reading.records import read_json
from jodi.reading.sheets import SHEET_SUFFIXES, read_sheets
from jodi.reading.table import Table, as_rows
from jodi.reading.tmx import read_tmx

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".tmx", *_JSON_SUFFIXES, *SHEET_SUFFIXES)

_JSON_START = r'^\s*(?:\[\s*)?(?:\{\s*"[^"]*"\s*:|[\[{]\s*$)'
_XML_START = r"^\s*<(?:\?xml|!DOCTYPE tmx|tmx)\b"


def read_tables(file: File) -> list[Table]:
    if file.suffix in SHEET_SUFFIXES:
        return read_sheets(file)
    if file.suffix == ".parquet":
        return [_read_parquet(file)]
    lines = file.lines(limited=False)  # JSON and XML are often one long line
    start = lines["text"].head(1)
    if file.suffix in _JSON_SUFFIXES or start.str.contains(_JSON_START).any():
        return [read_json(file, lines)]
    if file.suffix == ".tmx" or start.str.contains(_XML_START).any():
        return [read_tmx(file, lines)]
    return [Table(file.name, split_cells(file.name, lines))]


def _read_parquet(file: File) -> Table:
    try:
        frame = pl.read_parquet(file.read())
        while structs := [column for column, kind in frame.schema.items() if kind == pl.Struct]:
            frame = frame.unnest(structs, separator=".")
        frame = frame.select(name for name, kind in frame.schema.items() if not kind.is_nested())
        return Table(file.name, as_rows(frame), frame.columns)
    except pl.exceptions.PolarsError as error:
        raise file.unreadable(error) from None
