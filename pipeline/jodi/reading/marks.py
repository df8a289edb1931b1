"""The marks `unit` and `synthetic`, which rows keep when Jodi reads what it has written.

Without them, a clause or a program's translation would pass for a whole row that a person wrote,
and could be held out.
"""

from dataclasses import replace

import polars as pl

from jodi.reading.parts import MARKS, Part
from jodi.text.languages import SIDES

# Only a table that has these too is Jodi's. In any other, `unit` may mean anything.
_BESIDE_MARKS = {"origin", "line"}


def find_mark_columns(headings: list[str]) -> dict[str, int]:
    """Return the index of each column of marks, by the mark's name."""
    indices = {heading.casefold(): index for index, heading in enumerate(headings)}
    if not indices.keys() >= _BESIDE_MARKS:
        return {}
    return {name: indices[name] for name in MARKS if name in indices}


def read_mark(name: str, cell: pl.Expr) -> pl.Expr:
    """Turn a cell of text into the mark of this name."""
    mark = cell.str.to_lowercase()
    return (mark == "true" if MARKS[name] == pl.Boolean else mark).alias(name)


def with_marks_of(marked: Part, part: Part) -> Part:
    """Give each row of `part` the marks that the same pair has in `marked`, if it is there."""
    marks = pl.concat(marked.frames()).drop("line", "reason").unique(SIDES, keep="first")

    def add_marks(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.join(marks, SIDES, "left", maintain_order="left")

    rows = add_marks(part.rows.collect()).lazy()
    return replace(part, rows=rows, later=lambda: map(add_marks, part.later()))
