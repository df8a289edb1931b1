"""From a file to tables: one module for each file format, and `FORMATS`, which lists them.

To add a format:

1. Write a module here with `read_x(file, pair) -> list[Table]`. The least that it can be is:

       def read_arrows(file: File, pair: Pair) -> list[Table]:
           rows = file.lines().select("line", cells=pl.col("text").str.split(" => "))
           return [Table(file.name, rows)]

   `columns/` then finds the two sides. If the format fixes their order, say so with
   `headings=[pair.english.code, pair.other.code]`. For more than lines, use `file.read()`. If the
   content is broken, raise `file.unreadable(error, line)`.
2. List it at the top of `FORMATS`.
3. Add a file of that format to `SAVED` in tests/reading/formats/test_formats.py, and a row to the
   table of formats in docs/files.md.
4. If an earlier Jodi read such files in another way, as it reads any text file with a separator,
   raise `reading` in behaviour.yaml. docs/development.md says what follows from that.

Folders, archives, encodings and every command that reads files then work with it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import polars as pl

from jodi.reading.files.archives import packing_of
from jodi.reading.files.file import File
from jodi.reading.formats.columnar import read_columnar
from jodi.reading.formats.json_records import JSON_START, read_json
from jodi.reading.formats.plain_text import read_plain_text
from jodi.reading.formats.spreadsheet import read_spreadsheet
from jodi.reading.formats.tmx import XML_START, read_tmx
from jodi.reading.table import Table
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError


@dataclass(frozen=True)
class Format:
    """A file format: how to know it, and how to read it."""

    suffixes: tuple[str, ...]  # in lower case
    read: Callable[[File, Pair], list[Table]]
    is_binary: bool = False
    first_line: str | None = None  # a polars pattern that shows it in a text file of any name


_PLAIN_TEXT = Format((".csv", ".tsv"), read_plain_text)  # also for a file that nothing else fits

# The first that fits is used. TMX takes any XML, so another kind of XML has to stand above it.
FORMATS = (
    Format((".xlsx", ".xlsm", ".xls", ".ods"), read_spreadsheet, is_binary=True),
    Format((".parquet", ".arrow", ".feather"), read_columnar, is_binary=True),
    Format((".json", ".jsonl", ".ndjson"), read_json, first_line=JSON_START),
    Format((".tmx",), read_tmx, first_line=XML_START),
    _PLAIN_TEXT,
)

# A file with one of these holds both languages, and is not half of two aligned files.
TABLE_SUFFIXES = tuple(suffix for file_format in FORMATS for suffix in file_format.suffixes)


def read_tables(file: File, pair: Pair) -> list[Table]:
    """Read a file in any format. A workbook gives a table for each sheet, and others give one."""
    return _format_of(file).read(file, pair)


def is_structured(lines: pl.Series) -> bool:
    """Tell whether the first of these lines shows a format other than plain text."""
    patterns = [file_format.first_line for file_format in FORMATS if file_format.first_line]
    return lines.head(1).str.contains("|".join(patterns)).any()


def _format_of(file: File) -> Format:
    for file_format in FORMATS:
        if file_format.is_binary and file.suffix in file_format.suffixes:
            return file_format
    if packing := packing_of(file):
        raise JodiError(f"{file.name} is compressed. Rename it, so that it ends in {packing}.")
    first_line = cache(file.first_line)  # it is read once, and only if the suffix does not decide
    for file_format in FORMATS:
        if file.suffix in file_format.suffixes:
            return file_format
        pattern = file_format.first_line
        if pattern and pl.Series([first_line()]).str.contains(pattern).item():
            return file_format
    return _PLAIN_TEXT
