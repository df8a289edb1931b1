"""Lines of text to cells."""

import csv
import io
from collections import Counter

import polars as pl

from jodi.reading.files import File
from jodi_trainer.errors import JodiError

_SAMPLE_LINES = 500
_SCHEMA = pl.Schema({"line": pl.UInt32(), "cells": pl.List(pl.String)})

# After the first bar, one that ends the line or stands within Devanagari is a full stop.
_ONE_BAR_SEPARATES = r"^[^|]*\|(?:[^|]|\p{sc=Devanagari} ?\|+ ?\p{sc=Devanagari})*\|*\s*$"
_ENDS_IN_A_DANDA_BAR = r"(?:\p{sc=Devanagari}[\"'”’)]? ?\||^[^|]*\|)\s*$"

# Raw text leaves its quotes alone. Only a spreadsheet doubles them inside a quoted cell.
_SPREADSHEET_QUOTED = r'^"(?:[^"]|"")*""(?:[^"]|"")*"$'


def split_cells(file: File) -> pl.DataFrame:
    """Columns `line` and `cells`. Outside CSV a quote is plain text, so it never merges rows."""
    lines = file.lines().filter(pl.col("text").str.contains(r"\S"))
    sample = lines["text"].head(_SAMPLE_LINES)
    if sample.is_empty():
        return pl.DataFrame(schema=_SCHEMA)
    text, separator = pl.col("text"), _choose_separator(file, sample.to_list())

    def every_line(pattern: str) -> bool:
        return len(sample) > 2 and bool(sample.str.contains(pattern).all())

    if separator in ",;" or every_line(rf'^".*"[{separator}]".*"$'):
        return _read_csv(file, separator)
    # Bars that close questions and headings too are separators, not full stops.
    if separator == "|" and every_line(r"\|\s*$") and not every_line(_ENDS_IN_A_DANDA_BAR):
        text = text.str.replace(r"\|\s*$", "")
    cells = text.str.split(separator)
    if separator == "|":
        halves = text.str.splitn("|", 2).struct
        two = pl.concat_list(halves.field("field_0"), halves.field("field_1"))
        cells = pl.when(text.str.contains(_ONE_BAR_SEPARATES)).then(two).otherwise(cells)
    elif lines["text"].str.contains('""', literal=True).any():
        cell = pl.element()
        unquoted = cell.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"')
        cells = cells.list.eval(
            pl.when(cell.str.contains(_SPREADSHEET_QUOTED)).then(unquoted).otherwise(cell)
        )
    return lines.lazy().select("line", cells=cells).collect()


def _choose_separator(file: File, sample: list[str]) -> str:
    """Tabs if most lines have one; else whatever cuts most lines into the same number of cells."""
    if 2 * sum("\t" in line for line in sample) > len(sample):
        return "\t"

    def agreement(separator: str) -> int:
        if separator in ",;":
            widths = Counter(len(row) for row in csv.reader(sample, delimiter=separator))
        else:
            widths = Counter(line.rstrip("| ").count(separator) + 1 for line in sample)
        return max((count for width, count in widths.items() if width > 1), default=0)

    sample = [line.replace("\r", " ")[:10_000] for line in sample]
    best = max("\t,;|" if file.suffix == ".csv" else "\t|", key=agreement)
    if not agreement(best) or 10 * agreement(best) < len(sample):
        raise JodiError(
            f"{file.name} does not have two columns. Put a tab or a | between each English "
            "sentence and its translation, name a comma- or semicolon-separated file .csv, "
            "or give two files named by language, as x.en and x.hi."
        )
    return best


def _read_csv(file: File, separator: str) -> pl.DataFrame:
    reader = csv.reader(io.StringIO(file.text(), newline=""), delimiter=separator, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise JodiError(
            f"{file.name}, line {line}: broken CSV quoting ({error}). "
            "Close the quote, or save the file with tabs between the columns."
        ) from None
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")
