"""The one normaliser: for stored text, text to translate and text to score."""

from collections.abc import Sequence

import polars as pl

from jodi.text.indic import indic_repairs
from jodi.text.languages import Language
from jodi.text.repairs import COMMON_REPAIRS, NFC, Repair


def normalise_column(texts: pl.Series, language: Language) -> pl.Series:
    """Repair until nothing changes, since one repair can uncover work for another."""
    repairs = [*COMMON_REPAIRS, *indic_repairs(language), NFC]
    any_repair = "|".join(f"(?:{repair.when})" for repair in repairs)
    texts = texts.fill_null("")
    rows = _matching(texts, any_repair)
    suspects = texts.gather(rows)
    pending = pl.int_range(len(rows), eager=True)
    while len(pending):
        before = suspects.gather(pending)
        after = _repair(before, repairs)
        suspects = suspects.scatter(pending, after)
        pending = pending.filter((after != before) & after.str.contains(any_repair))
    return texts.clone().scatter(rows, suspects)


def normalise(texts: Sequence[str], language: Language) -> list[str]:
    return normalise_column(pl.Series(texts, dtype=pl.String), language).to_list()


def _repair(texts: pl.Series, repairs: list[Repair]) -> pl.Series:
    texts = texts.clone()
    for repair in repairs:
        rows = _matching(texts, repair.when)
        if len(rows):
            texts = texts.scatter(rows, repair.fix(texts.gather(rows)))
    return texts


def _matching(texts: pl.Series, pattern: str) -> pl.Series:
    # Asked lazily, polars spreads one column over every core.
    found = texts.to_frame().lazy().select(pl.first().str.contains(pattern)).collect()
    return found.to_series().arg_true()
