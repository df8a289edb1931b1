"""Quoted cells. Outside CSV a quote is text, unless a program put it there."""

import csv
import re
from collections import Counter

import polars as pl

from jodi.reading.limits import LONGEST_LINE
from jodi.reading.table import ROWS
from jodi_trainer.errors import JodiError

_QUOTED = r'"(?:[^"]|"")*"'


def allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), 8 * LONGEST_LINE))


def read_csv(name: str, lines: pl.DataFrame, separator: str) -> pl.DataFrame:
    """A row's line is the one that it starts on."""
    allow_long_cells()
    texts = (lines["text"].str.replace_all("\r", " ", literal=True) + "\n").to_list()
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    starts, rows = [0], []
    try:
        for cells in reader:
            rows.append("\0".join(cells))  # polars takes strings far sooner than lists of them
            starts.append(reader.line_num)
    except csv.Error as error:
        raise JodiError(
            f"{name}, line {lines['line'][starts[-1]]}: broken CSV quoting ({error}). "
            "Close the quote, or save the file with tabs between the columns."
        ) from None
    split = pl.Series(rows, dtype=pl.String).str.split("\0")
    return pl.DataFrame({"line": lines["line"].gather(starts[:-1]), "cells": split}, ROWS)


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
    rows = read_csv(name, lines, separator)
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
