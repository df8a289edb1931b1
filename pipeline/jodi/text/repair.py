"""What a repair is, and how repairs are applied to a column. Patterns are in polars' syntax.

Most rows need no repair, and most of the others need one. So repairs form a tree of groups, and a
row goes down a branch only if one search for the whole branch finds something.
"""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from jodi.text.search import any_of, rows_with


@dataclass(frozen=True)
class Repair:
    """One change to text: `fix` is given the rows that match `when`, and not `unless`."""

    when: str
    fix: Callable[[pl.Series], pl.Series]
    unless: str | None = None

    def apply(self, texts: pl.Series) -> pl.Series:
        """Return the texts with this repair made once."""
        rows = rows_with(texts, self.when)
        if len(rows) and self.unless:
            rows = rows.filter(~texts[rows].str.contains(self.unless))
        if rows.is_empty():
            return texts
        if len(rows) == len(texts):
            return self.fix(texts).alias(texts.name)
        return texts.clone().scatter(rows, self.fix(texts[rows]))


def substitute(pattern: str, replacement: str, unless: str | None = None) -> Repair:
    """Make a repair that replaces every match of a pattern."""
    return Repair(pattern, lambda texts: texts.str.replace_all(pattern, replacement), unless)


def replace_literals(replacements: dict[str, str]) -> Repair:
    """Make a repair that replaces each key of the table with its value."""
    return Repair("|".join(replacements), lambda texts: texts.str.replace_many(replacements))


def row_by_row(when: str, fix: Callable[[str], str]) -> Repair:
    """Make a repair that calls a Python function on each row that matches `when`."""
    return Repair(when, lambda texts: pl.Series([fix(text) for text in texts], dtype=pl.String))


def group(*repairs: Repair, when: str | None = None, unless: str | None = None) -> Repair:
    """Make one repair of several, which are applied in order.

    `when` is by default any of their patterns. Give a simpler one where those are intricate: a
    search for too many outgrows its cache, and becomes many times slower. A choice among a
    few literals is the quickest.
    """

    def fix(texts: pl.Series) -> pl.Series:
        for repair in repairs:
            texts = repair.apply(texts)
        return texts

    return Repair(when or any_of(repair.when for repair in repairs), fix, unless)


def until_stable(repair: Repair) -> Repair:
    """Repeat a group until nothing changes, since one repair can uncover work for another."""

    def fix(texts: pl.Series) -> pl.Series:
        before = texts
        texts = after = repair.fix(before)
        pending = pl.int_range(len(texts), eager=True)
        while True:
            changed = (after != before).arg_true()
            again = changed[rows_with(after[changed], repair.when)]
            if again.is_empty():
                return texts
            pending, before = pending[again], after[again]
            after = repair.fix(before)
            texts = texts.clone().scatter(pending, after)

    return Repair(repair.when, fix, repair.unless)
