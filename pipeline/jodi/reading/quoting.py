"""Quoted cells. Outside CSV a quote is text, unless a program put it there."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import polars as pl

from jodi.reading.limits import LONGEST_LINE
from jodi.reading.table import ROWS
from jodi_trainer.errors import JodiError

_ROWS_AT_ONCE = 100_000
_MOST_LINES_IN_A_CELL = 1000
_QUOTED = r'"(?:[^"]|"")*"'


def allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), 8 * LONGEST_LINE))


def read_csv(name: str, blocks: Iterator[pl.DataFrame], separator: str) -> Iterator[pl.DataFrame]:
    """A row's line is the one that it starts on."""
    allow_long_cells()
    first = next(blocks)
    ended = pl.col("text").str.replace_all("\r", " ", literal=True) + "\n"
    texts = (lines.select(ended)["text"].to_list() for lines in chain([first], blocks))
    reader = csv.reader(
        chain.from_iterable(texts), delimiter=separator, skipinitialspace=True, strict=True
    )
    offset = first["line"][0]
    while True:
        starts, rows = [offset + reader.line_num], []
        try:
            for cells in islice(reader, _ROWS_AT_ONCE):
                rows.append("\0".join(cells))  # polars takes strings far sooner than lists of them
                starts.append(offset + reader.line_num)
        except csv.Error as error:
            raise JodiError(
                f"{name}, line {starts[-1]}: broken CSV quoting ({error}). "
                "Close the quote, or save the file with tabs between the columns."
            ) from None
        if not rows:
            return
        split = pl.Series(rows, dtype=pl.String).str.split("\0")
        yield pl.DataFrame({"line": starts[:-1], "cells": split}, ROWS)


def cut_outside_quotes(blocks: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Move each cut between blocks back to where no quoted cell is open, if that is near."""
    held = next(blocks)
    for following in blocks:
        closed = (held["text"].str.count_matches('"', literal=True).cum_sum() % 2 == 0).arg_true()
        is_near = len(closed) and held.height - closed[-1] <= _MOST_LINES_IN_A_CELL
        cut = closed[-1] + 1 if is_near else held.height
        yield held[:cut]
        held = pl.concat([held[cut:], following])
    yield held


def read_if_quoted(name: str, lines: pl.DataFrame, separator: str) -> pl.DataFrame | None:
    """The rows, if the file's quotes are all a program's and reading them so merges no rows."""
    quoted = lines["text"].filter(lines["text"].str.contains('"', literal=True))
    escaped = re.escape(separator)
    cell = rf'(?:{_QUOTED}|[^"\n{escaped}]*)'
    text = quoted.str.join("\n")
    if quoted.is_empty() or not text.str.contains(rf"^{cell}(?:[\n{escaped}]{cell})*$").item():
        return None
    if not _looks_written_by_a_program(lines, quoted, text.str.extract_all(_QUOTED)[0], separator):
        return None
    rows = pl.concat(read_csv(name, iter([lines]), separator))
    usual = Counter(rows["cells"].head(500).list.len().to_list())
    for cells in rows.filter(pl.col("cells").list.join("").str.contains("\n"))["cells"].to_list():
        swallows_a_row = any("\n" in cell and separator in cell for cell in cells)
        if swallows_a_row or usual[len(cells)] < max(2, max(usual.values()) / 2):
            return None
    return rows


def _looks_written_by_a_program(
    lines: pl.DataFrame, quoted: pl.Series, cells: pl.Series, separator: str
) -> bool:
    if cells.str.slice(1).str.head(-1).str.contains(rf'""|\n|{re.escape(separator)}').any():
        return True
    per_line = quoted.str.count_matches(_QUOTED)
    if (per_line > 1).sum() > max(2, 0.9 * int(lines["text"].str.contains(r"\w").sum()) - 1):
        return True
    # Excel quotes exactly the cells with a comma. A real quotation is quoted on both sides.
    bare_commas = lines["text"].str.replace_all(_QUOTED, "").str.contains(",", literal=True)
    by_comma = cells.str.contains(",", literal=True).all() and not bare_commas.any()
    return bool(by_comma and (len(quoted) > 2 or (per_line == 1).any()))


def unquote(text: pl.Expr, pattern: str) -> pl.Expr:
    """Take the quoting off where the whole of `text` matches."""
    bare = text.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"')
    return pl.when(text.str.contains(f"^{pattern}$")).then(bare).otherwise(text)
