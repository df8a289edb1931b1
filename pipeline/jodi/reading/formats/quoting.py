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
    """Raise the `csv` module's limit on a cell, so that Jodi's own limit is the one that speaks."""
    csv.field_size_limit(max(csv.field_size_limit(), 8 * LONGEST_LINE))


def read_csv(name: str, blocks: Iterator[pl.DataFrame], separator: str) -> Iterator[pl.DataFrame]:
    """Yield the rows of CSV text.

    A row's line is the one that it starts on. A space that starts a cell stays in it.
    """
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
        starts = [offset + reader.line_num]  # of each row, and of the one after the last
        rows = []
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
    inside = rf'(?:[^"{escaped}]|"")*'  # the text of a quoted cell
    opening = rf'(?:^|{escaped})"{inside}$'
    closing = re.compile(rf'{inside}"(?:{escaped}|$)')
    # A line within a cell, or one that closes a cell and opens another.
    going_on = re.compile(rf'{inside}(?:"{escaped}(?:[^"]*{escaped})?"{inside})?')
    held = None  # the lines of a cell that was still open at the end of the last block
    for block in blocks:
        lines = block if held is None else pl.concat([held, block])
        held = None
        quoted = lines["text"].str.contains('"', literal=True).arg_true()
        starts = quoted.filter(lines["text"].gather(quoted).str.contains(opening))
        if starts.is_empty():
            yield lines
            continue
        texts = lines["text"].to_list()
        spans = []
        done = 0  # the lines before this one are settled
        for start in starts.to_list():
            if start < done:
                continue
            end = start + 1
            limit = min(len(texts), start + _MOST_LINES_IN_A_CELL)
            while end < limit and going_on.fullmatch(texts[end]):
                end += 1
            if end == len(texts):  # the next block will tell
                held = lines[start:]
                lines = lines[:start]
                break
            done = end
            row = "\n".join(texts[start : end + 1])
            fits = width is None or row.rstrip(separator).count(separator) < width
            if closing.match(texts[end]) and fits:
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
    absorbed = [index for first, last, _ in spans for index in range(first + 1, last + 1)]
    merged = lines.with_columns(lines["text"].scatter(firsts, rows))
    return merged.filter(~pl.int_range(pl.len()).is_in(absorbed))


def quoted_cells(text: pl.Expr, separator: str, width: int | None) -> pl.Expr:
    """Cut each line whose quotes are a program's into unquoted cells. Any other line is null.

    A program quotes the cells that need it, or every cell, or, as Excel does, those with a comma.
    Quotes in any other pattern are part of the text. `width` is the file's usual number of cells.
    """
    escaped = re.escape(separator)
    cell = rf'(?:{QUOTED}|[^"{escaped}]*)'

    def made_of(pattern: str) -> pl.Expr:
        """Mark the lines of two or more such cells, with any numbers and empty cells around."""
        before = rf"(?:[\d.]*{escaped})*"
        after = rf"(?:{escaped}[\d.]*)*"
        return text.str.contains(rf"^{before}{pattern}(?:{escaped}{pattern})+{after}$")

    # Some quoted cell holds a doubled quote, a line break or the separator, or is empty.
    needing_quotes = rf'^(?:{cell}{escaped})*"(?:[^"]*(?:""|\n|{escaped})|"(?:{escaped}|$))'
    quotes_were_needed = made_of(cell) & text.str.contains(needing_quotes)
    all_are_quoted = made_of(QUOTED)
    commas_are_quoted = made_of(rf'(?:"[^"]*,[^"]*"|[^",{escaped}]*)')
    is_programs = text.str.contains('"', literal=True) & (
        quotes_were_needed | all_are_quoted | commas_are_quoted
    )
    cells = (pl.when(is_programs).then(text) + separator).str.extract_all(cell + escaped)
    cells = cells.list.eval(unquote(pl.element().str.strip_suffix(separator), QUOTED))
    # A quotation may open on one side and close on the other.
    is_cut_as_usual = text.str.count_matches(separator, literal=True) + 1 == (width or 2)
    return pl.when(~is_cut_as_usual | (cells.list.len() >= (width or 2))).then(cells)


def unquote(text: pl.Expr, pattern: str) -> pl.Expr:
    """Take the quoting off where the whole of `text` matches."""
    bare = text.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"')
    return pl.when(text.str.contains(f"^{pattern}$")).then(bare).otherwise(text)
