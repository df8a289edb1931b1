"""A file as tables, whatever its format."""

from contextlib import suppress
from functools import partial
from itertools import chain

import polars as pl

from jodi.reading.files.archives import packing_of
from jodi.reading.files.file import File
from jodi.reading.formats.columnar import COLUMNAR_SUFFIXES, read_columnar
from jodi.reading.formats.delimited import read_delimited
from jodi.reading.formats.json_records import read_json
from jodi.reading.formats.labelled import find_labels, read_labelled
from jodi.reading.formats.spreadsheet import SHEET_SUFFIXES, read_sheets
from jodi.reading.formats.tmx import read_tmx
from jodi.reading.frames import Frames, first_and_later
from jodi.reading.table import NoPairs, Table, as_rows
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".tmx", *_JSON_SUFFIXES, *COLUMNAR_SUFFIXES, *SHEET_SUFFIXES)

_SAMPLE_ROWS = 500
_JSON_START = r'^\s*(?:\[\s*)?(?:\{\s*"[^"]*"\s*:|[\[{]\s*$)'
_XML_START = r"^\s*<(?:\?xml|!DOCTYPE tmx|tmx)\b"


def read_tables(file: File, pair: Pair) -> list[Table]:
    if file.suffix in SHEET_SUFFIXES:
        return [_sheet_as_table(name, sheet, pair) for name, sheet in read_sheets(file).items()]
    if file.suffix in COLUMNAR_SUFFIXES:
        return [read_columnar(file)]
    if packing := packing_of(file):
        raise JodiError(f"{file.name} is compressed. Rename it, so that it ends in {packing}.")
    lines, later = first_and_later(partial(file.blocks, limited=False))
    start = lines["text"].head(1)
    if file.suffix in _JSON_SUFFIXES or start.str.contains(_JSON_START).any():
        return [read_json(file, pl.concat([lines, *later()]), pair)]
    if file.suffix == ".tmx" or start.str.contains(_XML_START).any():
        return [read_tmx(file, pl.concat([lines, *later()]))]
    return [_read_text(file.name, lambda: chain([lines], later()), pair)]


def is_structured(lines: pl.Series) -> bool:
    """Whether these are the lines of JSON or XML."""
    return lines.head(1).str.contains(f"{_JSON_START}|{_XML_START}").any()


def _read_text(name: str, blocks: Frames, pair: Pair) -> Table:
    if labels := find_labels(next(blocks()), pair):
        return read_labelled(name, pl.concat(blocks()), labels)
    return _with_labels_read(read_delimited(name, blocks), pair)


def _sheet_as_table(name: str, sheet: pl.DataFrame, pair: Pair) -> Table:
    if sheet.width == 1:  # lines of `English|Hinglish`, pasted into one column
        lines = sheet.select(text=pl.first().fill_null("")).with_row_index("line", offset=1)
        with suppress(NoPairs):
            return _read_text(name, lambda: iter([lines]), pair)
    return _with_labels_read(Table(name, as_rows(sheet)), pair)


def _with_labels_read(table: Table, pair: Pair) -> Table:
    """The first of two columns may hold labels, and the second both languages in turn."""

    def as_lines(rows: pl.DataFrame) -> pl.DataFrame:
        label = pl.col("cells").list.first().str.strip_chars(": ")
        text = pl.col("cells").list.slice(1).list.join(table.separator or " ")
        return rows.select("line", text=pl.concat_str(label, text, separator=": "))

    start = table.rows.head(_SAMPLE_ROWS)
    is_narrow = 2 * (start["cells"].list.len() == 2).sum() > start.height
    if is_narrow and (labels := find_labels(as_lines(start), pair)):
        return read_labelled(table.name, as_lines(pl.concat([table.rows, *table.later()])), labels)
    return table
