"""A table's rows as sentence pairs."""

import re
from collections import Counter
from collections.abc import Iterator

import polars as pl

from jodi.frames import Frames
from jodi.languages import ENGLISH, OTHER, SIDES, Pair
from jodi.parts import Part
from jodi.reading.columns import Column, Columns, choose_columns
from jodi.reading.headings import find_header, names
from jodi.reading.limits import check_lines
from jodi.reading.refusals import check_not_copied, check_not_lost
from jodi.reading.sides import check_language, is_swapped, share_in
from jodi.reading.table import NoPairs, Table

_SAMPLE_ROWS = 500
_LIST_MARK = r"^\s*(?:\d{1,6}[.)]|[-*•])\s+"


def read_pairs(table: Table, pair: Pair, wanted: Columns | None, optional: bool) -> Part | None:
    """None if the table is blank. An `optional` one is a sheet, and has to show its language."""
    cells, rows, headings = pl.col("cells"), table.rows, table.headings
    header_line = 0
    if headings is None:
        rows = _filled(rows)
        top = _stripped(rows.head(60))
        named = [column for column in wanted or () if isinstance(column, str)]
        if (at := find_header(top, pair, named)) is not None:
            headings, header_line = top[at], rows["line"][at]
            # A title is no row, but what has two cells might be one, and must not vanish.
            above = [index for index in range(at) if sum(map(bool, top[index])) > 1]
            rows = pl.concat([rows[above], rows[at + 1 :]])
    if rows.is_empty():
        return None
    columns = _columns(
        headings or [], _stripped(_spread(rows.filter(pl.col("line") > header_line)))
    )
    for column in columns:
        if not column.heading or names(column.heading, pair.other) or len(columns) == 2:
            check_not_lost(table.name, column.cells)
    if optional and not _shows_language(columns, pair):
        raise NoPairs(f"{table.name} has no {pair.other.name} sentences.")
    first, second, declared = choose_columns(table.name, columns, pair, wanted)

    # A cell beyond the usual width is a sentence cut in two by a stray separator.
    last = max(first.index, second.index)
    overlong = pl.when(cells.list.len() > len(columns)).then(cells)
    spilled = overlong.list.slice(len(columns)).list.join("").str.contains(r"\S").fill_null(False)

    def text(column: Column, partner: Column) -> pl.Expr:
        cell = cells.list.get(column.index, null_on_oob=True)
        for prefix in _prefixes(column, partner, pair):
            cell = cell.str.replace(prefix, "")
        if column.index < last:
            return cell
        return pl.when(spilled).then(overlong.list.slice(last).list.join(" | ")).otherwise(cell)

    reason = (
        pl.when(pl.col("line") < header_line)
        .then(pl.lit("header"))
        .when(cells.list.len() <= last)
        .then(pl.lit("missing_cell"))
        .when(spilled)
        .then(pl.lit("extra_cell"))
    )
    sides = {ENGLISH: text(first, second), OTHER: text(second, first)}

    def as_pairs(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.lazy().select("line", **sides, reason=reason).collect()

    def later() -> Iterator[pl.DataFrame]:
        frames = table.later()
        return map(as_pairs, map(_filled, frames) if table.headings is None else frames)

    labels, headed = (first.label, second.label), (first.heading, second.heading)
    return checked_part(table.name, as_pairs(rows), later, pair, labels, declared, headed)


def _filled(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.lazy().filter(pl.col("cells").list.join("").str.contains(r"\S")).collect()


def checked_part(
    name: str,
    rows: pl.DataFrame,
    later: Frames,
    pair: Pair,
    labels: tuple[str, str],
    declared: bool,
    headings: tuple[str, str] = ("", ""),
) -> Part:
    """Put English on its side, and refuse a file that is wrong as a whole."""
    headers = [headings, (pair.english.name, pair.other.name)]
    marked = _mark_headers(name, rows, headers)
    sample = _spread(rows).filter(pl.col("reason").is_null()).fill_null("")
    english, other = (sample[side].str.strip_chars().to_list() for side in SIDES)
    for cells in (english, other):
        check_not_lost(name, cells)
    check_not_copied(name, english, other)

    swap = {}
    if is_swapped(name, english, other, pair, declared):
        swap, other, labels = {ENGLISH: OTHER, OTHER: ENGLISH}, english, labels[::-1]
    check_language(name, other, pair)

    def checked() -> Iterator[pl.DataFrame]:
        return (_mark_headers(name, more, headers).rename(swap) for more in later())

    return Part(name, marked.rename(swap).lazy(), read_from=labels, later=checked)


def _mark_headers(name: str, rows: pl.DataFrame, headers: list[tuple[str, str]]) -> pl.DataFrame:
    """Joining files leaves their headers among the rows."""
    sizes = rows.select(pl.max_horizontal(pl.col(SIDES).str.len_bytes())).to_series()
    check_lines(name, rows["line"], sizes)
    known = ["\t".join(order).lower() for h in headers if all(h) for order in (h, h[::-1])]
    is_short = pl.lit(sizes) <= max(len(header.encode()) for header in known)
    sides = (pl.when(is_short).then(side).str.strip_chars(" \t\ufeff") for side in SIDES)
    is_header = pl.concat_str(sides, separator="\t").str.to_lowercase().is_in(known)
    return rows.with_columns(reason=pl.when(is_header).then(pl.lit("header")).otherwise("reason"))


def _spread(rows: pl.DataFrame) -> pl.DataFrame:
    """A sample from the whole file. An odd step meets both of two kinds of row that alternate."""
    return rows.gather_every(rows.height // _SAMPLE_ROWS | 1)


def _stripped(rows: pl.DataFrame) -> list[list[str]]:
    return [[(cell or "").strip() for cell in row] for row in rows["cells"].to_list()]


def _columns(headings: list[str], sample: list[list[str]]) -> list[Column]:
    widths = Counter(len(row) for row in sample if len(row) > 1)
    width = max(len(headings), max(sorted(widths), key=widths.__getitem__, default=1))
    padded = [[*row, *[""] * width] for row in [headings, *sample]]
    return [Column(at, padded[0][at], [row[at] for row in padded[1:]]) for at in range(width)]


def _shows_language(columns: list[Column], pair: Pair) -> bool:
    headed = (any(names(c.heading, side) for c in columns) for side in pair.sides.values())
    return all(headed) or any(share_in(c.cells, pair.other, pair) > 0.1 for c in columns)


def _prefixes(column: Column, partner: Column, pair: Pair) -> list[str]:
    """What starts the column's cells and is no part of them. A bullet on both sides is."""

    def starts(column: Column, pattern: str) -> bool:
        count = sum(bool(re.match(pattern, cell)) for cell in column.filled)
        return count >= max(2, 0.8 * len(column.filled))

    either = "|".join(re.escape(language.name) for language in pair.sides.values())
    label = rf"(?i)^\s*(?:{either}) ?: *"
    is_listed = starts(column, _LIST_MARK) and not starts(partner, _LIST_MARK)
    return [_LIST_MARK] * is_listed + [label] * starts(column, label)
