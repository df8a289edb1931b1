"""The quick way to read JSON Lines whose records all have the same fields, as a program's do.

It makes no Python object for each value. Its table is the one that `json_records` would give,
except that a decimal fraction may be written in another way.
"""

import json
import re
from typing import Any

import polars as pl

from jodi.reading.limits import MOST_COLUMNS
from jodi.reading.table import Table, as_rows

_SPACE = r"[ \t\r]*"
_HEX = "[0-9a-fA-F]"
_ESCAPE = (
    r'\\["\\/bfnrt]'
    rf"|\\u(?:[0-9a-cefA-CEF]{_HEX}|[dD][0-7]){_HEX}{{2}}"
    rf"|\\u[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}}"  # both halves of an emoji
)
_INTEGER = "(?:0|-?[1-9][0-9]{0,14})"
# By the type of a value in the first record: the pattern for that field, and its column's type.
_KINDS: dict[type, tuple[str, Any]] = {
    str: (rf'"(?:[^"\\\x00-\x1f]|{_ESCAPE})*"', pl.String),
    int: (_INTEGER, pl.Int64),
    float: (rf"-?{_INTEGER}(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{{1,2}})?", pl.Float64),
    bool: ("true|false", pl.Boolean),
}
_PLAIN_KEY = re.compile(r"[A-Za-z0-9_ -]{1,100}")
_NESTED = "translation"  # the one field that may hold others


class _Irregular(Exception):
    """The first record is not of the plain kind that this module reads."""


def read_regular_lines(name: str, lines: pl.DataFrame) -> Table | None:
    """Read a frame of `line` and `text`, or return None unless it is of records that are alike."""
    lines = lines.filter(pl.col("text") != "")
    if lines.height < 2:
        return None
    try:
        pattern, record_type = _describe(json.loads(lines["text"][0]))
        if not lines["text"].str.contains(f"^{_SPACE}{pattern}{_SPACE}$").all():
            return None
        records = lines["text"].str.json_decode(record_type).struct.unnest()
    except (_Irregular, ValueError, RecursionError, pl.exceptions.PolarsError):
        return None
    if records.schema.get(_NESTED) == pl.Struct:
        records = records.unnest(_NESTED, separator=".")
    fields = [field.lower() for field in records.columns]
    # A record's line is taken from its text, so one without any has none.
    has_text = records.select(pl.any_horizontal(False, pl.col(pl.String).is_not_null()).all())
    if len(set(fields)) < len(fields) or len(fields) > MOST_COLUMNS or not has_text.item():
        return None
    # True and false are no text, but for the mark that Jodi exports.
    flags = [field for field, kind in records.schema.items() if kind == pl.Boolean]
    records = records.with_columns(
        pl.when(pl.col(field) & (field == "synthetic")).then(pl.lit("true")).alias(field)
        for field in flags
    )
    return Table(name, as_rows(records, lines["line"]), headings=fields)


def _describe(record: object, is_nested: bool = False) -> tuple[str, pl.Struct]:
    """Return a pattern for the records that are like this one, and their type."""
    if not isinstance(record, dict) or not record or len(record) > MOST_COLUMNS:
        raise _Irregular
    members, types = [], {}
    for key, value in record.items():
        if not _PLAIN_KEY.fullmatch(key) or key.isdecimal():
            raise _Irregular
        if key == _NESTED and isinstance(value, dict) and not is_nested:
            pattern, types[key] = _describe(value, is_nested=True)
        elif value is None or type(value) in _KINDS:
            pattern, types[key] = _KINDS.get(type(value), _KINDS[str])
            pattern = f"(?:{pattern}|null)"
        else:
            raise _Irregular
        members.append(f'{_SPACE}"{key}"{_SPACE}:{_SPACE}{pattern}{_SPACE}')
    return rf"\{{{','.join(members)}\}}", pl.Struct(types)
