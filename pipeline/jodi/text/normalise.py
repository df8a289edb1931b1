"""The one normaliser: for stored text, text to translate and text to score."""

from collections.abc import Sequence

import polars as pl

from jodi.text.indic import indic_repairs
from jodi.text.languages import Language
from jodi.text.repairs import COMMON_REPAIRS, NFC, Repair


def normalise_column(texts: pl.Series, language: Language) -> pl.Series:
    """Repair a column of text in one language. A null becomes an empty text.

    The repairs are repeated until nothing changes, since one can uncover work for another.
    """
    groups: list[Sequence[Repair]] = [COMMON_REPAIRS, indic_repairs(language), [NFC]]
    needs_repair = _any_of([repair for group in groups for repair in group])
    texts = texts.fill_null("")
    rows = _matching(texts, needs_repair)
    suspects = texts.gather(rows)
    pending = pl.int_range(len(rows), eager=True)  # places in `suspects`
    while len(pending):
        before = suspects.gather(pending)
        after = before
        for group in filter(None, groups):
            after = _apply_group(after, group)
        suspects = suspects.scatter(pending, after)
        pending = pending.filter((after != before) & after.str.contains(needs_repair))
    return texts.clone().scatter(rows, suspects)


def normalise(texts: Sequence[str], language: Language) -> list[str]:
    """Repair a list of texts, as `normalise_column` does."""
    return normalise_column(pl.Series(texts, dtype=pl.String), language).to_list()


def _apply_group(texts: pl.Series, repairs: Sequence[Repair]) -> pl.Series:
    """Apply the repairs in order. One search for all of them spares most rows a search for each."""
    rows = _matching(texts, _any_of(repairs))
    if rows.is_empty():
        return texts
    suspects = texts.gather(rows)
    for repair in repairs:
        faulty = _matching(suspects, repair.when)
        if len(faulty):
            suspects = suspects.scatter(faulty, repair.fix(suspects.gather(faulty)))
    return texts.clone().scatter(rows, suspects)


def _any_of(repairs: Sequence[Repair]) -> str:
    return "|".join(f"(?:{repair.when})" for repair in repairs)


def _matching(texts: pl.Series, pattern: str) -> pl.Series:
    """Return the numbers of the rows that match."""
    # Asked lazily, polars spreads one column over every core.
    matches = texts.to_frame().lazy().select(pl.first().str.contains(pattern)).collect()
    return matches.to_series().arg_true()
