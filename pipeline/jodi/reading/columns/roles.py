"""Which cell of a row holds what, under one header."""

from collections import Counter
from dataclasses import dataclass, replace

import polars as pl

from jodi.reading.columns.choice import Column, Columns, choose_columns
from jodi.reading.columns.headings import names, names_both
from jodi.reading.columns.language_codes import FOREIGN, code_columns, sides_named
from jodi.reading.columns.refusals import SAMPLE_ROWS, check_not_lost, check_sides
from jodi.reading.columns.sides import share_in
from jodi.reading.frames import even_sample
from jodi.reading.limits import MOST_COLUMNS, too_wide
from jodi.reading.table import NoPairs, Table
from jodi.text.languages import ENGLISH, OTHER, Pair

_CELLS = pl.col("cells")
_CSV = (",", ";")


@dataclass(frozen=True)
class Layout:
    english: Column
    other: Column
    width: int
    codes: list[Column]  # that give each row's languages
    is_csv: bool
    is_other_pair: bool = False

    def as_pairs(self, rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
        """Columns `line`, `english`, `other` and `reason`."""
        first, last = sorted((self.english.index, self.other.index))
        codes = (rows.select(_cell(column.index)).to_series() for column in self.codes)
        languages = [pl.lit(sides_named(cells, pair)) for cells in codes]
        is_foreign = pl.any_horizontal(self.is_other_pair, *(x == FOREIGN for x in languages))
        is_cut = self._has_stray_separator(first, last).fill_null(False)
        reason = (
            pl.when(_CELLS.list.len() <= last)
            .then(pl.lit("missing_cell"))
            .when(is_cut)
            .then(pl.lit("extra_cell"))
            .when(is_foreign)
            .then(pl.lit("other_pair"))
        )
        rest = pl.when(is_cut).then(_CELLS).list.slice(last).list.join(" | ")
        left, right = _cell(first), pl.coalesce(rest, _cell(last))
        is_reversed = pl.lit(self.english.index == last)
        if len(languages) == 2:
            before, after = languages
            is_reversed = (
                pl.when((before == OTHER) & (after == ENGLISH))
                .then(True)
                .when((before == ENGLISH) & (after == OTHER))
                .then(False)
                .otherwise(is_reversed)
            )
        sides = {
            ENGLISH: pl.when(is_reversed).then(right).otherwise(left),
            OTHER: pl.when(is_reversed).then(left).otherwise(right),
        }
        return rows.lazy().select("line", **sides, reason=reason).collect()

    def _has_stray_separator(self, first: int, last: int) -> pl.Expr:
        """Whether a separator within a sentence has pushed its cells to the right."""
        is_wide = _CELLS.list.len() > self.width
        # The last cell may well be empty, as an empty remark is.
        spilled = pl.when(is_wide).then(_CELLS).list.slice(last + 1).list.join("")
        is_pushed = spilled.str.contains(r"\S").fill_null(False)
        if not self.is_csv:
            return is_pushed

        # Where a row leaves its last cells out, the width shows nothing. But a sentence's comma
        # comes before a space, and the file's commas do not.
        def goes_on(at: int) -> pl.Expr:
            follows_a_word = _cell(at - 1).str.contains(r"[\p{L}\p{M}]$")
            return follows_a_word & _cell(at).str.contains(r"^ \S(?:.*\S)?$")

        def is_tight(at: int) -> pl.Expr:
            return _cell(at).str.contains(r"^\S")

        in_first = goes_on(first + 1) & (is_tight(last + 1) | (is_wide & (_cell(last + 1) == "")))
        return is_pushed | in_first | (is_tight(last) & goes_on(last + 1))


def find_layout(
    table: Table,
    headings: list[str],
    rows: pl.DataFrame,
    pair: Pair,
    wanted: Columns | None,
    optional: bool = False,
) -> Layout:
    """For the `rows` under these headings. An `optional` table has to show its language."""
    sample, is_csv = even_sample(rows, SAMPLE_ROWS), table.separator in _CSV
    cells = stripped(table.name, sample)
    is_numbered = all(len(row) == len(headings) + 1 and row[0].isdecimal() for row in cells)
    if is_numbered and any(names(first, x) for first in headings[:1] for x in pair.sides.values()):
        headings = ["", *headings]  # R writes no heading above its row numbers
    width = _width(headings, sample["cells"].list.len().to_list(), is_csv)
    padded = [[*row, *[""] * MOST_COLUMNS] for row in [headings, *cells]]
    columns = [
        Column(at, padded[0][at], [row[at] for row in padded[1:]])
        for at in range(min(width, MOST_COLUMNS))
    ]
    for column in columns:
        if not column.heading or names(column.heading, pair.other) or len(columns) == 2:
            check_not_lost(table.name, column.cells)
    if optional and not _shows_language(columns, pair):
        raise NoPairs(f"{table.name} has no {pair.other.name} sentences.")
    codes = code_columns(columns, pair)
    english, other, declared = choose_columns(table.name, columns, pair, wanted, codes)
    codes = [column for column in codes if column not in (english, other)]
    layout = Layout(english, other, width, codes, is_csv)
    if table.is_verbatim:
        return layout
    if check_sides(table.name, layout.as_pairs(sample, pair), pair, declared or len(codes) == 2):
        return replace(layout, english=other, other=english)
    return layout


def stripped(name: str, rows: pl.DataFrame) -> list[list[str]]:
    """A spreadsheet may pad its rows with thousands of empty cells, which are left out."""
    beyond = _CELLS.list.slice(MOST_COLUMNS).list.join("").str.contains(r"\S")
    if 2 * rows.select(beyond.sum()).item() > rows.height:
        raise too_wide(name)
    cells = rows["cells"].list.head(MOST_COLUMNS).to_list()
    return [[(cell or "").strip() for cell in row] for row in cells]


def _cell(index: int) -> pl.Expr:
    return _CELLS.list.get(index, null_on_oob=True)


def _width(headings: list[str], lengths: list[int], is_csv: bool) -> int:
    counts = Counter(length for length in lengths if length > 1)
    if is_csv and len(headings) in counts:  # even if most sentences have a stray comma
        return len(headings)
    return max(len(headings), max(sorted(counts), key=counts.__getitem__, default=1))


def _shows_language(columns: list[Column], pair: Pair) -> bool:
    is_headed = names_both([column.heading for column in columns], pair)
    return is_headed or any(share_in(c.cells, pair.other, pair) > 0.1 for c in columns)
