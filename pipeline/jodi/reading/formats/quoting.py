"""Quoted cells. Outside CSV, each row shows by itself whether its quotes are a program's."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

import polars as pl

from jodi.reading.limits import LONGEST_LINE
from jodi.reading.table import ROWS
from jodi_formats.errors import JodiError

_ROWS_AT_ONCE = 25_000
_MOST_LINES_IN_A_CELL = 1000
QUOTED = r'"(?:[^"]|"")*"'
# Raw text leaves its quotes alone. Only a spreadsheet doubles them inside a quoted cell.
WITH_DOUBLED_QUOTES = r'"(?:[^"]|"")*""(?:[^"]|"")*"'


def allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), 8 * LONGEST_LINE))


def read_csv(name: str, blocks: Iterator[pl.DataFrame], separator: str) -> Iterator[pl.DataFrame]:
    """A row's line is the one that it starts on. A space that starts a cell stays in it."""
    allow_long_cells()
    first = next(blocks)
    text = pl.col("text").str.replace_all("\r", " ", literal=True)
    text = text.str.replace_all("\0", "", literal=True)
    # A quote opens a cell only at its very start, so a space before it moves behind it.
    spaced = pl.when(text.str.contains(' "', literal=True)).then(text)
    moved = spaced.str.replace_all(rf'(^|{separator}) +"((?:"")*[^"{separator}])', '${1}" ${2}')
    ended = pl.coalesce(moved, text) + "\n"
    texts = (
        lines.lazy().select(ended).collect()["text"].to_list() for lines in chain([first], blocks)
    )
    reader = csv.reader(chain.from_iterable(texts), delimiter=separator, strict=True)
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


def join_quoted_lines(
    blocks: Iterator[pl.DataFrame], separator: str, width: int | None
) -> Iterator[pl.DataFrame]:
    """Make one line of a quoted cell that runs over several, unless it would swallow a row."""
    escaped = re.escape(separator)
    inside = rf'(?:[^"{escaped}]|"")*'
    opening = rf'(?:^|{escaped})"{inside}$'
    closing = re.compile(rf'{inside}"(?:{escaped}|$)')
    # A line within a cell, or one that closes a cell and opens another.
    going_on = re.compile(rf'{inside}(?:"{escaped}(?:[^"]*{escaped})?"{inside})?')
    held = None
    for block in blocks:
        lines = block if held is None else pl.concat([held, block])
        texts, held = lines["text"], None
        quoted = texts.str.contains('"', literal=True).arg_true()
        starts = quoted.filter(texts.gather(quoted).str.contains(opening))
        if starts.is_empty():
            yield lines
            continue
        listed, spans, done = texts.to_list(), [], 0
        for start in starts.to_list():
            if start < done:
                continue
            end, limit = start + 1, min(len(listed), start + _MOST_LINES_IN_A_CELL)
            while end < limit and going_on.fullmatch(listed[end]):
                end += 1
            if end == len(listed):  # the next block will tell
                lines, held = lines[:start], lines[start:]
                break
            done, row = end, "\n".join(listed[start : end + 1])
            fits = width is None or row.rstrip(separator).count(separator) < width
            if closing.match(listed[end]) and fits:
                spans.append((start, end, row))
                done = end + 1
        yield _merged(lines, spans)
    if held is not None:
        yield held


def _merged(lines: pl.DataFrame, spans: list[tuple[int, int, str]]) -> pl.DataFrame:
    """Put each row's text in place of its lines, which run from a first to a last."""
    if not spans:
        return lines
    firsts, _, rows = zip(*spans, strict=True)
    absorbed = [at for first, last, _ in spans for at in range(first + 1, last + 1)]
    merged = lines.with_columns(lines["text"].scatter(firsts, rows))
    return merged.filter(~pl.int_range(pl.len()).is_in(absorbed))


def quoted_cells(text: pl.Expr, separator: str, width: int | None) -> pl.Expr:
    """The cells of each line whose quotes are a program's, and null for any other line."""
    escaped = re.escape(separator)
    cell = rf'(?:{QUOTED}|[^"{escaped}]*)'

    def made_of(pattern: str) -> pl.Expr:
        """Numbers and empty cells, which need no quotes, may stand before and after."""
        before, after = rf"(?:[\d.]*{escaped})*", rf"(?:{escaped}[\d.]*)*"
        return text.str.contains(rf"^{before}{pattern}(?:{escaped}{pattern})+{after}$")

    needing_quotes = rf'^(?:{cell}{escaped})*"(?:[^"]*(?:""|\n|{escaped})|"(?:{escaped}|$))'
    had_to = made_of(cell) & text.str.contains(needing_quotes)
    every_cell = made_of(QUOTED)
    as_excel = made_of(rf'(?:"[^"]*,[^"]*"|[^",{escaped}]*)')  # exactly the cells with a comma
    is_programs = text.str.contains('"', literal=True) & (had_to | every_cell | as_excel)
    cells = (pl.when(is_programs).then(text) + separator).str.extract_all(cell + escaped)
    cells = cells.list.eval(unquote(pl.element().str.strip_suffix(separator), QUOTED))
    # A quotation may open on one side and close on the other.
    is_cut_as_usual = text.str.count_matches(separator, literal=True) + 1 == (width or 2)
    return pl.when(~is_cut_as_usual | (cells.list.len() >= (width or 2))).then(cells)


def unquote(text: pl.Expr, pattern: str) -> pl.Expr:
    """Take the quoting off where the whole of `text` matches."""
    bare = text.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"')
    return pl.when(text.str.contains(f"^{pattern}$")).then(bare).otherwise(text)
