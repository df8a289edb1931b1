"""JSON and JSON Lines as a table."""

import json
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from jodi.reading.files.file import File
from jodi.reading.formats.json_shapes import MARK, cells_of
from jodi.reading.limits import MOST_COLUMNS, check_not_sparse, too_wide
from jodi.reading.table import ROWS, Table, as_rows
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

_STRING = r'"((?:[^"\\]|\\.)*)"'
_LINE = rf"\d+{MARK}"
_NEXT = re.compile(r"[\s,]*")
_ALWAYS_PARSED = 200_000  # values
_FEWEST_BYTES_IN_A_VALUE = 5


def read_json(file: File, lines: pl.DataFrame, pair: Pair) -> Table:
    _check_holds_text(file.name, lines["text"])
    marked = pl.col("text").str.replace_all(_STRING, pl.format(r'"{}\u0001$1"', "line"))
    try:
        documents = list(_documents(lines.select(marked.str.join("\n")).item()))
        root = documents[0] if len(documents) == 1 else documents
        found = list(cells_of(file.name, root, pair))
        cells = pl.DataFrame(
            {
                name: [cell[at] for cell in found]
                for at, name in enumerate(("row", "field", "value"))
            },
            {"row": pl.UInt32, "field": pl.String, "value": pl.String},
        )
    except json.JSONDecodeError as error:
        raise file.unreadable(f"line {error.lineno}: {error.msg}") from None
    except (RecursionError, UnicodeError) as error:
        raise file.unreadable(error) from None
    return _as_table(file.name, cells)


def _check_holds_text(name: str, lines: pl.Series) -> None:
    """Each value takes far more memory than the two or three bytes that can spell it."""
    size = int(lines.str.len_bytes().cast(pl.UInt64).sum()) + len(lines)
    marks = sum(int(lines.str.count_matches(mark, literal=True).sum()) for mark in ",[{:")
    values = max(marks, int((lines != "").sum()))
    if values > max(_ALWAYS_PARSED, size / _FEWEST_BYTES_IN_A_VALUE):
        raise JodiError(
            f"{name} has over {_ALWAYS_PARSED:,} values, and they are too short to be sentences. "
            "Save the sentences alone."
        )


def _documents(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(
        object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=lambda _: None
    )
    at = 0
    while (gap := _NEXT.match(text, at)) and gap.end() < len(text):
        document, at = decoder.raw_decode(text, gap.end())
        yield document


def _as_table(name: str, cells: pl.DataFrame) -> Table:
    if cells.is_empty():
        return Table(name, pl.DataFrame(schema=ROWS))
    cells = cells.select(
        "row",
        field=":" + pl.col("field").str.replace_all(_LINE, "").str.to_lowercase(),
        value=pl.col("value").str.replace(f"^{_LINE}", ""),
        line=pl.col("value").str.extract(rf"^(\d+){MARK}").cast(pl.UInt32),
    )
    if (width := cells["field"].n_unique()) > MOST_COLUMNS:
        raise too_wide(name)
    check_not_sparse(name, cells["row"].n_unique(), width, cells.height)
    lines = cells.group_by("row", maintain_order=True).agg(pl.col("line").min())["line"]
    lines = lines.fill_null(strategy="forward").fill_null(1)
    frame = cells.pivot("field", index="row", values="value", aggregate_function="first").drop(
        "row"
    )
    fields = [column[1:] for column in frame.columns]
    # On a single line, a record's number says more than its line does.
    rows = as_rows(frame, None if len(lines) > 1 and lines.n_unique() == 1 else lines)
    return Table(name, rows, None if all(map(str.isdecimal, fields)) else fields)
