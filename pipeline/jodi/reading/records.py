"""JSON and JSON Lines, in the shapes that people and their tools write."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from jodi.languages import Pair
from jodi.reading.file import File
from jodi.reading.headings import is_heading
from jodi.reading.limits import MOST_COLUMNS, check_not_sparse, too_wide
from jodi.reading.table import ROWS, Table, as_rows
from jodi_trainer.errors import JodiError

# The parser keeps no positions, so each string goes in with its line number and this before it.
_MARK = "\x01"
_STRING = r'"((?:[^"\\]|\\.)*)"'
_LINE = rf"\d+{_MARK}"
_NEXT = re.compile(r"[\s,]*")
_SAMPLE = 50  # records
_ALWAYS_PARSED = 200_000  # values
_FEWEST_BYTES_IN_A_VALUE = 5

_log = logging.getLogger("jodi")

# An object is a tuple of its members, so that a repeated key loses nothing.
_Object = tuple[tuple[str, Any], ...]
_Cell = tuple[int, str, Any]  # row, field, value


def read_json(file: File, lines: pl.DataFrame, pair: Pair) -> Table:
    _check_holds_text(file.name, lines["text"])
    marked = pl.col("text").str.replace_all(_STRING, pl.format(r'"{}\u0001$1"', "line"))
    try:
        documents = list(_documents(lines.select(marked.str.join("\n")).item()))
        root = documents[0] if len(documents) == 1 else documents
        found = list(_cells(file.name, root, pair))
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


def _cells(name: str, root: Any, pair: Pair) -> Iterator[_Cell]:
    if not isinstance(root, tuple):
        nested = isinstance(root, list) and any(isinstance(item, list | tuple) for item in root)
        items = root if nested else [root]
        is_glossary = all(isinstance(item, tuple) for item in items) and not _are_records(
            items, pair
        )
        return _records(list(_translations(items)) if is_glossary else items)
    if records := list(_listed_records(root)):  # {"data": [{...}, ...]}
        if left_out := [_unmarked(key)[:60] for key, value in root if not _lists_records(value)]:
            _log.warning(f"{name}: beside its records, {', '.join(left_out[:10])} was skipped.")
        return _cells(name, records, pair)
    columns = [(key, value) for key, value in root if _is_column(value)]
    is_headed = sum(is_heading(_unmarked(key), pair) for key, _ in columns[:MOST_COLUMNS]) > 1
    if is_headed or 1 < len(columns) < min((len(column) for _, column in columns), default=0):
        # {"en": [...], "hi": [...]}, or as pandas writes it
        return _from_columns(name, columns)
    objects = [value for _, value in root if isinstance(value, tuple)]
    if len(objects) == len(root) > 1 and _are_records(objects, pair):  # {"1": {...}, ...}
        return _records(objects)
    if len(root) < 10 and _are_records([root], pair):
        return _records([root])
    return _records(list(_translations(root)))


def _are_records(objects: list[_Object], pair: Pair) -> bool:
    """Whether their keys are the names of fields, and not sentences."""
    keys = [_unmarked(key) for members in objects[:_SAMPLE] for key, _ in members[:MOST_COLUMNS]]
    if len(objects) > 1 and 2 * len(set(keys)) <= len(keys):
        return True
    headings = sum(is_heading(key, pair) and key != "Hi" for key in keys)
    return 2 * headings > len(keys) or "translation" in keys


def _translations(value: Any, key: str | None = None) -> Iterator[list[Any]]:
    """The pairs of {"Hello": "Namaste"}, however they are grouped, one for each translation."""
    if isinstance(value, tuple) and value:
        for inner_key, inner in value:
            yield from _translations(inner, inner_key)
    elif isinstance(value, list) and value:
        for item in value:
            yield from _translations(item, key)
    elif key is not None:
        yield [key, value or None]


def _from_columns(name: str, columns: list[tuple[str, Any]]) -> Iterator[_Cell]:
    if len({len(column) for _, column in columns}) > 1:
        counts = ", ".join(
            f"{_unmarked(key)[:60]} has {len(column)}" for key, column in columns[:10]
        )
        raise JodiError(f"{name}: its lists differ in length ({counts}). Find the lost sentence.")
    for key, column in columns:
        for row, item in enumerate(column):
            yield from _fields(row, key, item[1] if isinstance(column, tuple) else item)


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


def _lists_records(value: Any) -> bool:
    return next(_listed_records((("", value),)), None) is not None


def _records(records: list[Any]) -> Iterator[_Cell]:
    for row, record in enumerate(_with_inner_records(records)):
        yield from _fields(row, "", record)


def _with_inner_records(records: Iterable[Any]) -> Iterator[Any]:
    """A record may hold more of its kind, such as a word's examples. Each is a row."""
    for record in records:
        if not isinstance(record, tuple) or all(isinstance(value, str) for _, value in record):
            yield record
            continue
        own, inner = [], []
        texts = [key for key, value in record if isinstance(value, str)]
        for key, value in record:
            items = value if isinstance(value, list) else [value]
            if len(texts) > 1 and items and all(_has_keys(item, texts) for item in items):
                inner += items
            else:
                own.append((key, value))
        yield tuple(own)
        yield from _with_inner_records(inner)


def _has_keys(item: Any, keys: list[str]) -> bool:
    """At least two of them, as a pair takes."""
    if not isinstance(item, tuple):
        return False
    return len({_unmarked(key) for key, _ in item} & set(map(_unmarked, keys))) > 1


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
