"""What each cell of a row holds, under one header, and how such rows become pairs."""

from collections import Counter
from dataclasses import dataclass, replace

import polars as pl

from jodi.reading.columns.choice import Column, Columns, choose_columns
from jodi.reading.columns.headings import names_both, names_either, names_language
from jodi.reading.columns.language_codes import FOREIGN, code_columns, sides_named
from jodi.reading.columns.refusals import SAMPLE_ROWS, check_not_lost, check_sides
from jodi.reading.columns.sides import share_in
from jodi.reading.frames import even_sample
from jodi.reading.limits import MOST_COLUMNS, too_wide
from jodi.reading.marks import find_mark_columns, read_mark
from jodi.reading.table import NoPairs, Table
from jodi.text.languages import ENGLISH, OTHER, Pair

_CELLS = pl.col("cells")
_CSV = (",", ";")


@dataclass(frozen=True)
class ColumnRoles:
    """Which columns hold the two sides, and which hold language codes or marks."""

    english: Column
    other: Column
    width: int  # the cells in a row that has no stray separator
    codes: list[Column]  # that give each row's languages
    marks: dict[str, int]  # the index of each column of marks, in a table that Jodi wrote
    is_csv: bool
    is_other_pair: bool = False  # the header names another language, so every row is rejected

    def as_pairs(self, rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
        """Turn rows of cells into the columns `line`, `english`, `other`, `reason` and marks."""
        first, last = sorted((self.english.index, self.other.index))
        coded_sides = []  # what each column of codes says: a side, or FOREIGN
        for column in self.codes:
            codes = rows.select(_cell(column.index)).to_series()
            coded_sides.append(pl.lit(sides_named(codes, pair)))
        is_foreign = pl.any_horizontal(
            self.is_other_pair, *(side == FOREIGN for side in coded_sides)
        )
        is_cut = self._has_stray_separator(first, last).fill_null(False)
        reason = (
            pl.when(_CELLS.list.len() <= last)
            .then(pl.lit("missing_cell"))
            .when(is_cut)
            .then(pl.lit("extra_cell"))
            .when(is_foreign)
            .then(pl.lit("other_pair"))
        )
        # A row that was cut too often keeps all its text, so that the report can show it.
        spilled = pl.when(is_cut).then(_CELLS).list.slice(last).list.join(" | ")
        left = _cell(first)
        right = pl.coalesce(spilled, _cell(last))
        is_reversed = pl.lit(self.english.index == last)
        if len(coded_sides) == 2:  # each row says which way round it is
            left_side, right_side = coded_sides
            is_reversed = (
                pl.when((left_side == OTHER) & (right_side == ENGLISH))
                .then(True)
                .when((left_side == ENGLISH) & (right_side == OTHER))
                .then(False)
                .otherwise(is_reversed)
            )
        sides = {
            ENGLISH: pl.when(is_reversed).then(right).otherwise(left),
            OTHER: pl.when(is_reversed).then(left).otherwise(right),
        }
        marks = (read_mark(name, _cell(index)) for name, index in self.marks.items())
        return rows.lazy().select("line", *marks, **sides, reason=reason).collect()

    def _has_stray_separator(self, first: int, last: int) -> pl.Expr:
        """Mark the rows where a separator within a sentence has pushed cells to the right."""
        is_wide = _CELLS.list.len() > self.width
        # The last cell may well be empty, as an empty remark is.
        spilled = pl.when(is_wide).then(_CELLS).list.slice(last + 1).list.join("")
        is_pushed = spilled.str.contains(r"\S").fill_null(False)
        if not self.is_csv:
            return is_pushed

        # Where a row leaves its last cells out, the width shows nothing. But a sentence's comma
        # comes before a space, and the file's commas do not.
        def continues_a_sentence(index: int) -> pl.Expr:
            follows_a_word = _cell(index - 1).str.contains(r"[\p{L}\p{M}]$")
            return follows_a_word & _cell(index).str.contains(r"^ \S(?:.*\S)?$")

        def starts_a_cell(index: int) -> pl.Expr:
            return _cell(index).str.contains(r"^\S")

        in_first = continues_a_sentence(first + 1) & (
            starts_a_cell(last + 1) | (is_wide & (_cell(last + 1) == ""))
        )
        in_last = starts_a_cell(last) & continues_a_sentence(last + 1)
        return is_pushed | in_first | in_last


def find_roles(
    table: Table,
    headings: list[str],
    rows: pl.DataFrame,
    pair: Pair,
    wanted: Columns | None,
    *,
    optional: bool = False,
) -> ColumnRoles:
    """Find the roles of the columns from a sample of the `rows` under these headings.

    An `optional` table is one sheet of several, and has to show the pair's language.
    """
    sample = even_sample(rows, SAMPLE_ROWS)
    cells = stripped_cells(table.name, sample)
    is_numbered = all(len(row) == len(headings) + 1 and row[0].isdecimal() for row in cells)
    if is_numbered and headings and names_either(headings[0], pair):
        headings = ["", *headings]  # R writes no heading above its row numbers
    is_csv = table.separator in _CSV
    width = _width(headings, sample["cells"].list.len().to_list(), is_csv)
    columns = [_column(index, headings, cells) for index in range(min(width, MOST_COLUMNS))]
    for column in columns:
        if not column.heading or names_language(column.heading, pair.other) or len(columns) == 2:
            check_not_lost(table.name, column.cells)
    if optional and not _shows_language(columns, pair):
        raise NoPairs(f"{table.name} has no {pair.other.name} sentences.")

    codes = code_columns(columns, pair)
    english, other, is_declared = choose_columns(table.name, columns, pair, wanted, codes)
    codes = [column for column in codes if column not in (english, other)]
    roles = ColumnRoles(english, other, width, codes, find_mark_columns(headings), is_csv)
    if table.is_verbatim:
        return roles
    pairs = roles.as_pairs(sample, pair)
    is_swapped = check_sides(table.name, pairs, pair, declared=is_declared or len(codes) == 2)
    return replace(roles, english=other, other=english) if is_swapped else roles


def stripped_cells(name: str, rows: pl.DataFrame) -> list[list[str]]:
    """Return the rows' cells, stripped of spaces.

    A spreadsheet may pad its rows with thousands of empty cells, which are left out.
    """
    beyond = _CELLS.list.slice(MOST_COLUMNS).list.join("").str.contains(r"\S")
    if 2 * rows.select(beyond.sum()).item() > rows.height:
        raise too_wide(name)
    cells = rows["cells"].list.head(MOST_COLUMNS).to_list()
    return [[(cell or "").strip() for cell in row] for row in cells]


def _column(index: int, headings: list[str], rows: list[list[str]]) -> Column:
    """Gather one column. A row that is too short for it gives an empty cell."""
    heading = headings[index] if index < len(headings) else ""
    return Column(index, heading, [row[index] if index < len(row) else "" for row in rows])


def _cell(index: int) -> pl.Expr:
    return _CELLS.list.get(index, null_on_oob=True)


def _width(headings: list[str], lengths: list[int], is_csv: bool) -> int:
    """Return the number of cells that a row should have, given the `lengths` of some rows."""
    counts = Counter(length for length in lengths if length > 1)
    if is_csv and len(headings) in counts:  # even if most sentences have a stray comma
        return len(headings)
    usual = max(sorted(counts), key=lambda length: counts[length], default=1)
    return max(len(headings), usual)


def _shows_language(columns: list[Column], pair: Pair) -> bool:
    """Tell whether the headings or the cells show the pair's other language at all."""
    is_headed = names_both([column.heading for column in columns], pair)
    return is_headed or any(share_in(c.cells, pair.other, pair) > 0.1 for c in columns)
