"""Lines of text to cells."""

import polars as pl

from jodi.reading.limits import check_lines
from jodi.reading.quoting import read_csv, read_if_quoted, unquote
from jodi.reading.separators import SPACES, choose_separator
from jodi.reading.table import ROWS

_SAMPLE_LINES = 500

# After the first bar, one that ends the line or stands within Devanagari is a full stop.
_ONE_BAR_SEPARATES = r"^[^|]*\|(?:[^|]|\p{sc=Devanagari} ?\|+ ?\p{sc=Devanagari})*\|*\s*$"
_ENDS_IN_A_DANDA_BAR = r"(?:\p{sc=Devanagari}[\"'”’)]? ?\||^[^|]*\|)\s*$"

# Raw text leaves its quotes alone. Only a spreadsheet doubles them inside a quoted cell.
_WITH_DOUBLED_QUOTES = r'"(?:[^"]|"")*""(?:[^"]|"")*"'
_WHOLE_ROW_QUOTED = r'"(?:[^"]|"")*\|(?:[^"]|"")*"'


def split_cells(name: str, lines: pl.DataFrame) -> pl.DataFrame:
    """Columns `line` and `cells`."""
    check_lines(name, lines["line"], lines["text"].str.len_bytes())
    text = pl.col("text")
    filled = lines.lazy().filter(text.str.contains(r"[^\s,;|]"))
    sample = filled.head(_SAMPLE_LINES).collect()["text"]
    if sample.is_empty():
        return pl.DataFrame(schema=ROWS)
    separator = choose_separator(name, sample.to_list())
    if separator in (",", ";"):
        return read_csv(name, lines.with_columns(text.str.replace_all("\0", "")), separator)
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
