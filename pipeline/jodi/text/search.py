"""Search a column for a pattern, in polars' syntax."""

from collections.abc import Iterable
from functools import lru_cache

import polars as pl

_ROWS_FOR_EVERY_CORE = 50_000  # each core compiles a pattern anew, which fewer rows do not repay


def any_of(patterns: Iterable[str]) -> str:
    """Join patterns into one that matches where any of them does.

    A search takes about as long for many patterns as for one, until it outgrows its cache.
    """
    return "|".join(f"(?:{pattern})" for pattern in patterns)


def matches(texts: pl.Series, pattern: str) -> pl.Series:
    """Tell for each text whether it matches."""
    if len(texts) < _ROWS_FOR_EVERY_CORE:
        return texts.str.contains(pattern)
    # Asked lazily, polars spreads one column over every core.
    return texts.to_frame().lazy().select(pl.first().str.contains(pattern)).collect().to_series()


def rows_with(texts: pl.Series, pattern: str) -> pl.Series:
    """Return the numbers of the rows that match."""
    if texts.is_empty():  # or the pattern would be compiled for nothing
        return pl.Series(dtype=pl.UInt32)
    if len(texts) < _ROWS_FOR_EVERY_CORE:
        return texts.to_frame().select_seq(_matching_rows(pattern)).to_series()
    return matches(texts, pattern).arg_true()


@lru_cache(maxsize=1024)  # for a few rows, making the expression costs as much as the search
def _matching_rows(pattern: str) -> pl.Expr:
    return pl.first().str.contains(pattern).arg_true()
