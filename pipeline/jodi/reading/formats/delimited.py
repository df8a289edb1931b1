"""Text with a pair on each line, and a separator between its cells: CSV, TSV and the like.

`separators` finds the separator from the first lines. Each line is then cut by itself, with the
rules of `quoting`, so that no row changes how another is read.
"""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from jodi.reading.formats.quoting import (
    WITH_DOUBLED_QUOTES,
    join_quoted_lines,
    quoted_cells,
    read_csv,
    unquote,
)
from jodi.reading.formats.separators import SPACES, check_one_separator, choose_separator
from jodi.reading.frames import Frames, even_sample, first_and_later
from jodi.reading.limits import check_lines
from jodi.reading.table import ROWS, Table

_SAMPLE_LINES = 500
_HAS_TEXT = pl.col("text").str.contains(r"[^\s,;|]")

# After the first bar, one that ends the line or stands within Devanagari is a full stop.
_ONE_BAR_SEPARATES = r"^[^|]*\|(?:[^|]|\p{sc=Devanagari} ?\|+ ?\p{sc=Devanagari})*\|*\s*$"
# But a last bar only closes the row if its sentence has ended, or if neither side has an ending.
_CLOSING_BAR = r"[.?!।॥][\"'”’)]? *\|\s*$|^[^|]*[^|.!\s]\|[^|]*[^|\s]\|\s*$"
_MARKDOWN_ROW = r"^\s*\| (.*\|.*) \|\s*$"
_WHOLE_ROW_QUOTED = r'"(?:[^"]|"")*\|(?:[^"]|"")*"'


def read_delimited(name: str, blocks: Frames) -> Table:
    """Cut frames of `line` and `text` into a table."""

    def blocks_from_first_text() -> Iterator[pl.DataFrame]:
        has_begun = False
        for lines in blocks():
            check_lines(name, lines["line"], lines["text"].str.len_bytes())
            has_begun = has_begun or lines.select(_HAS_TEXT.any()).item()
            if has_begun:
                yield lines

    first = next(blocks_from_first_text(), None)
    if first is None:
        return Table(name, pl.DataFrame(schema=ROWS))
    filled = first.lazy().filter(_HAS_TEXT).collect()
    sample = filled["text"].head(_SAMPLE_LINES)
    separator = choose_separator(name, sample.to_list())
    check_one_separator(name, separator, even_sample(filled, _SAMPLE_LINES))

    def frames() -> Iterator[pl.DataFrame]:
        if separator in (",", ";"):
            return read_csv(name, blocks_from_first_text(), separator)
        return _split(name, blocks_from_first_text(), separator, sample)

    rows, later = first_and_later(frames)
    return Table(name, rows, later=later, separator=separator)


def _split(
    name: str, blocks: Iterator[pl.DataFrame], separator: str, sample: pl.Series
) -> Iterator[pl.DataFrame]:
    """Yield the rows of each block, for any separator but CSV's."""
    text = pl.col("text")
    width = _usual_width(sample, separator)
    if separator == "|" and name.lower().endswith(".csv"):
        # A spreadsheet took each line for one cell, and padded or quoted it on saving.
        bare = unquote(text.str.replace(",+$", ""), _WHOLE_ROW_QUOTED)
        blocks = (lines.with_columns(text=bare) for lines in blocks)
    if len(separator) == 1:
        blocks = join_quoted_lines(blocks, separator, width)
    quick_cells = _raw_cells(separator, sample)
    # Few lines have a quote or a second bar, and only those need the slow rules.
    needs_care = r'"|\|[^|]*\|' if separator == "|" else '"'
    careful_cells = _split_at_bars() if separator == "|" else quick_cells
    careful_cells = careful_cells.list.eval(unquote(pl.element(), WITH_DOUBLED_QUOTES))
    if len(separator) == 1:
        careful_cells = pl.coalesce(quoted_cells(text, separator, width), careful_cells)
    for lines in blocks:
        is_hard = lines["text"].str.contains(needs_care)
        rows = lines.lazy().filter(~is_hard).select("line", cells=quick_cells).collect()
        if is_hard.any():
            hard_rows = lines.filter(is_hard).lazy().select("line", cells=careful_cells).collect()
            rows = pl.concat([rows, hard_rows]).sort("line")
        yield rows


def _usual_width(sample: pl.Series, separator: str) -> int | None:
    """Return the commonest number of cells, above one, in the lines that leave no quote open."""
    closed = sample.filter(sample.str.count_matches('"', literal=True) % 2 == 0)
    widths = Counter(closed.str.count_matches(separator, literal=True) + 1)
    candidates = sorted(width for width in widths if width > 1)  # of equals, the narrowest wins
    return max(candidates, key=lambda width: widths[width], default=None)


def _raw_cells(separator: str, sample: pl.Series) -> pl.Expr:
    """Cut `text` at every separator, with no regard to quotes."""
    text = pl.col("text")
    if separator == SPACES:
        return text.str.strip_chars().str.split("  +", literal=False)
    if separator == "\t" and _is_lined_up_with_tabs(sample):
        return text.str.split(r"\t[\t ]*", literal=False)
    return text.str.split(separator)


def _is_lined_up_with_tabs(sample: pl.Series) -> bool:
    """Tell whether some lines have several tabs between their sides, and none has a third cell."""
    has_three = sample.str.contains(r"\S *\t\s*\S[^\t]*\t\s*\S").any()
    return sample.str.contains(r"\S *\t *\t\s*\S").any() and not has_three


def _split_at_bars() -> pl.Expr:
    """Cut `text` at the bars that are separators. People also type a bar for a full stop."""
    text = pl.col("text").str.replace(_MARKDOWN_ROW, "${1}")
    is_two = text.str.contains(_ONE_BAR_SEPARATES) & _HAS_TEXT  # bars alone are an empty row
    is_closed = text.str.contains(_CLOSING_BAR) & text.str.contains(r"\|.*\|")
    bare = pl.when(is_closed).then(text.str.replace(r"\|\s*$", "")).otherwise(text)
    halves = bare.str.splitn("|", 2).struct
    two = pl.concat_list(halves.field("field_0"), halves.field("field_1"))
    return pl.when(is_two).then(two).otherwise(text.str.split("|"))
