"""Lines of text to cells."""

from collections.abc import Iterator
from itertools import chain

import polars as pl

from jodi.reading.limits import check_lines
from jodi.reading.quoting import cut_outside_quotes, read_csv, read_if_quoted, unquote
from jodi.reading.separators import SPACES, choose_separator
from jodi.reading.table import ROWS

_SAMPLE_LINES = 500

# After the first bar, one that ends the line or stands within Devanagari is a full stop.
_ONE_BAR_SEPARATES = r"^[^|]*\|(?:[^|]|\p{sc=Devanagari} ?\|+ ?\p{sc=Devanagari})*\|*\s*$"
_ENDS_IN_A_DANDA_BAR = r"(?:\p{sc=Devanagari}[\"'”’)]? ?\||^[^|]*\|)\s*$"

# Raw text leaves its quotes alone. Only a spreadsheet doubles them inside a quoted cell.
_WITH_DOUBLED_QUOTES = r'"(?:[^"]|"")*""(?:[^"]|"")*"'
_WHOLE_ROW_QUOTED = r'"(?:[^"]|"")*\|(?:[^"]|"")*"'


def split_cells(name: str, blocks: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Columns `line` and `cells`, a block at a time. The first lines with text tell how."""
    blocks = (_checked(name, lines) for lines in blocks)
    for first in blocks:
        filled = first.lazy().filter(pl.col("text").str.contains(r"[^\s,;|]"))
        if len(sample := filled.head(_SAMPLE_LINES).collect()["text"]):
            break
    else:
        yield pl.DataFrame(schema=ROWS)
        return
    separator, blocks = choose_separator(name, sample.to_list()), chain([first], blocks)
    if separator in (",", ";"):
        no_nul = pl.col("text").str.replace_all("\0", "")
        yield from read_csv(name, (lines.with_columns(no_nul) for lines in blocks), separator)
    else:
        yield from (_split(name, lines, separator, sample) for lines in cut_outside_quotes(blocks))


def _checked(name: str, lines: pl.DataFrame) -> pl.DataFrame:
    check_lines(name, lines["line"], lines["text"].str.len_bytes())
    return lines


def _split(name: str, lines: pl.DataFrame, separator: str, sample: pl.Series) -> pl.DataFrame:
    text = pl.col("text")
    if separator == "|" and name.lower().endswith(".csv"):
        # A spreadsheet took each line for one cell, and padded or quoted it on saving.
        lines = lines.with_columns(text=unquote(text.str.replace(",+$", ""), _WHOLE_ROW_QUOTED))
    if len(separator) == 1 and (rows := read_if_quoted(name, lines, separator)) is not None:
        return rows
    if separator == "|":
        cells = _split_at_bars(sample)
    elif separator == SPACES:
        cells = text.str.strip_chars().str.split("  +", literal=False)
    elif separator == "\t" and _is_lined_up_with_tabs(sample):
        cells = text.str.split(r"\t[\t ]*", literal=False)
    else:
        cells = text.str.split(separator)
    if lines["text"].str.contains('""', literal=True).any():
        cells = cells.list.eval(unquote(pl.element(), _WITH_DOUBLED_QUOTES))
    return lines.lazy().select("line", cells=cells).collect()


def _is_lined_up_with_tabs(sample: pl.Series) -> bool:
    """Some lines have more tabs than others between their two sides, and none has a third cell."""
    has_three = sample.str.contains(r"\S *\t\s*\S[^\t]*\t\s*\S").any()
    return sample.str.contains(r"\S *\t *\t\s*\S").any() and not has_three


def _split_at_bars(sample: pl.Series) -> pl.Expr:
    text, rows = pl.col("text"), sample.filter(sample.str.contains("|", literal=True))

    def every_line(pattern: str) -> bool:
        return len(rows) > 2 and bool(rows.str.contains(pattern).all())

    if every_line(r"^\s*\|"):  # a Markdown table
        text = text.str.replace(r"^\s*\|", "")
    # Bars that close questions and headings too are separators, not full stops.
    if every_line(r"\|\s*$") and not every_line(_ENDS_IN_A_DANDA_BAR):
        text = text.str.replace(r"\|\s*$", "")
    halves = text.str.splitn("|", 2).struct
    two = pl.concat_list(halves.field("field_0"), halves.field("field_1"))
    return pl.when(text.str.contains(_ONE_BAR_SEPARATES)).then(two).otherwise(text.str.split("|"))
