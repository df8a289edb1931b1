"""JSON and JSON Lines, in the shapes that people and their tools write."""

import json
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from jodi.reading.file import File
from jodi.reading.table import ROWS, Table, as_rows
from jodi_trainer.errors import JodiError

# The parser keeps no positions, so each string goes in with its line number and this before it.
_MARK = "\x01"
_STRING = r'"((?:[^"\\]|\\.)*)"'
_LINE = rf"\d+{_MARK}"
_NEXT = re.compile(r"[\s,]*")
_MOST_FIELDS = 200

# An object is a tuple of its members, so that a repeated key loses nothing.
_Object = tuple[tuple[str, Any], ...]
_Cell = tuple[int, str, Any]  # row, field, value


def read_json(file: File, lines: pl.DataFrame) -> Table:
    marked = pl.col("text").str.replace_all(_STRING, pl.format(r'"{}\u0001$1"', "line"))
    try:
        documents = list(_documents(lines.select(marked.str.join("\n")).item()))
        found = list(_cells(documents[0]) if len(documents) == 1 else _records(documents))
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


def _documents(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(
        object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=lambda _: None
    )
    at = 0
    while (gap := _NEXT.match(text, at)) and gap.end() < len(text):
        document, at = decoder.raw_decode(text, gap.end())
        yield document


def _cells(root: Any) -> Iterator[_Cell]:
    if not isinstance(root, tuple):
        nested = isinstance(root, list) and any(isinstance(item, list | tuple) for item in root)
        return _records(root if nested else [root])
    if records := list(_listed_records(root)):  # {"data": [{...}, ...]}
        return _records(records)
    columns = [(key, value) for key, value in root if _is_column(value)]
    if len(columns) > 1:  # {"en": [...], "hi": [...]}, or as pandas writes it
        return (
            cell
            for key, column in columns
            for row, item in enumerate(column)
            for cell in _fields(row, key, item[1] if isinstance(column, tuple) else item)
        )
    if len(root) > 1 and all(isinstance(value, tuple) for _, value in root):  # {"1": {...}, ...}
        return _records([value for _, value in root])
    keys = {_unmarked(key).lower() for key, _ in root}
    if len(root) < 10 and keys & {"en", "eng", "english", "translation", "source", "src"}:
        return _records([root])
    return _records([list(member) for member in root])  # {"Hello": "Namaste", ...}


def _unmarked(text: str) -> str:
    return text.partition(_MARK)[2]


def _is_column(value: Any) -> bool:
    if isinstance(value, tuple):
        return bool(value) and all(_unmarked(key).isdecimal() for key, _ in value)
    return isinstance(value, list)


def _listed_records(node: _Object) -> Iterator[Any]:
    for _, value in node:
        if isinstance(value, tuple):
            yield from _listed_records(value)
        elif isinstance(value, list):
            yield from (item for item in value if isinstance(item, list | tuple))


def _records(records: list[Any]) -> Iterator[_Cell]:
    for row, record in enumerate(records):
        yield from _fields(row, "", record)


def _fields(row: int, field: str, value: Any) -> Iterator[_Cell]:
    if isinstance(value, tuple | list):
        for key, inner in value if isinstance(value, tuple) else enumerate(value, 1):
            name = f"{field}.{key}" if field else str(key)
            if isinstance(inner, str):  # most are, and a call for each would double the time
                yield row, name, inner
            else:
                yield from _fields(row, name, inner)
    else:
        yield row, field, value if isinstance(value, str) else ""


def _as_table(name: str, cells: pl.DataFrame) -> Table:
    if cells.is_empty():
        return Table(name, pl.DataFrame(schema=ROWS))
    cells = cells.select(
        "row",
        field=":" + pl.col("field").str.replace_all(_LINE, "").str.to_lowercase(),
        value=pl.col("value").str.replace(f"^{_LINE}", ""),
        line=pl.col("value").str.extract(rf"^(\d+){_MARK}").cast(pl.UInt32),
    )
    if cells["field"].n_unique() > _MOST_FIELDS:
        raise JodiError(
            f"{name} has over {_MOST_FIELDS} different fields. "
            "Write it as a list of records, each with one sentence in each language."
        )
    lines = cells.group_by("row", maintain_order=True).agg(pl.col("line").min())["line"]
    lines = lines.fill_null(strategy="forward").fill_null(1)
    frame = cells.pivot("field", index="row", values="value", aggregate_function="first").drop(
        "row"
    )
    fields = [column[1:] for column in frame.columns]
    # On a single line, a record's number says more than its line does.
    rows = as_rows(frame, None if len(lines) > 1 and lines.n_unique() == 1 else lines)
    return Table(name, rows, None if all(map(str.isdecimal, fields)) else fields)
