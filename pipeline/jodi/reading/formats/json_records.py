"""JSON and JSON Lines. `json_shapes` finds the records, and this module makes a table of them."""

import json
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from jodi.reading.files.file import File
from jodi.reading.formats.json_lines import read_regular_lines
from jodi.reading.formats.json_shapes import MARK, cells_of
from jodi.reading.limits import MOST_COLUMNS, check_not_sparse, too_wide
from jodi.reading.table import ROWS, Table, as_rows
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

# An object's first key, or a bracket that stands alone on its line.
JSON_START = r'^\s*(?:\[\s*)?(?:\{\s*"[^"]*"\s*:|[\[{]\s*$)'

_STRING = r'"((?:[^"\\]|\\.)*)"'
_LINE_MARK = rf"\d+{MARK}"
_BETWEEN_DOCUMENTS = re.compile(r"[\s,]*")
_ALWAYS_PARSED = 200_000  # values
_FEWEST_BYTES_IN_A_VALUE = 5


def read_json(file: File, pair: Pair) -> list[Table]:
    """Read one or more JSON documents as one table, with the fields' names as its headings."""
    lines = file.lines(limited=False)
    _check_holds_text(file.name, lines["text"])
    return [read_regular_lines(file.name, lines) or read_any_json(file, lines, pair)]


def read_any_json(file: File, lines: pl.DataFrame, pair: Pair) -> Table:
    """Read a file's `lines` as JSON of any shape."""
    # The parser keeps no positions, so each string is given its line number and MARK first.
    marked = pl.col("text").str.replace_all(_STRING, pl.format(r'"{}\u0001$1"', "line"))
    try:
        documents = list(_documents(lines.select(marked.str.join("\n")).item()))
        root = documents[0] if len(documents) == 1 else documents
        cells = list(cells_of(file.name, root, pair))
        frame = pl.DataFrame(
            {
                "row": [row for row, _, _ in cells],
                "field": [field for _, field, _ in cells],
                "value": [value for _, _, value in cells],
            },
            schema={"row": pl.UInt32, "field": pl.String, "value": pl.String},
        )
    except json.JSONDecodeError as error:
        raise file.unreadable(error.msg, error.lineno) from None
    except (RecursionError, UnicodeError) as error:
        raise file.unreadable(error) from None
    return _as_table(file.name, frame)


def _check_holds_text(name: str, lines: pl.Series) -> None:
    """Refuse a file of many tiny values. Each takes far more memory than its few bytes."""
    size = int(lines.str.len_bytes().cast(pl.UInt64).sum()) + len(lines)
    marks = sum(int(lines.str.count_matches(mark, literal=True).sum()) for mark in ",[{:")
    values = max(marks, int((lines != "").sum()))
    if values > max(_ALWAYS_PARSED, size / _FEWEST_BYTES_IN_A_VALUE):
        raise JodiError(
            f"{name} has over {_ALWAYS_PARSED:,} values, and they are too short to be sentences. "
            "Save the sentences alone."
        )


def _documents(text: str) -> Iterator[Any]:
    """Yield each document in the text. An object becomes a tuple, and a number stays as text."""
    decoder = json.JSONDecoder(
        object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=lambda _: None
    )
    position = 0
    while (gap := _BETWEEN_DOCUMENTS.match(text, position)) and gap.end() < len(text):
        document, position = decoder.raw_decode(text, gap.end())
        yield document


def _as_table(name: str, cells: pl.DataFrame) -> Table:
    """Lay the values out with a row for each record, and a column for each field."""
    if cells.is_empty():
        return Table(name, pl.DataFrame(schema=ROWS))
    cells = cells.select(
        "row",
        # The colon keeps a field that is named `row` apart from the column `row`.
        field=":" + pl.col("field").str.replace_all(_LINE_MARK, "").str.to_lowercase(),
        value=pl.col("value").str.replace(f"^{_LINE_MARK}", ""),
        line=pl.col("value").str.extract(rf"^(\d+){MARK}").cast(pl.UInt32),
    )
    width = cells["field"].n_unique()
    if width > MOST_COLUMNS:
        raise too_wide(name)
    check_not_sparse(name, cells["row"].n_unique(), width, cells.height)
    lines = cells.group_by("row", maintain_order=True).agg(pl.col("line").min())["line"]
    lines = lines.fill_null(strategy="forward").fill_null(1)
    frame = cells.pivot("field", index="row", values="value", aggregate_function="first")
    frame = frame.drop("row")
    fields = [column[1:] for column in frame.columns]
    # On a single line, a record's number says more than its line does.
    is_one_line = len(lines) > 1 and lines.n_unique() == 1
    rows = as_rows(frame, None if is_one_line else lines)
    # Lists have numbers for fields, and the first list may be a header.
    are_lists = all(map(str.isdecimal, fields))
    return Table(name, rows, headings=None if are_lists else fields)
