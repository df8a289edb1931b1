"""Romanise the Devanagari in rows of a language that people type in two scripts, as Hinglish."""

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT
from jodi.text.languages import ENGLISH, OTHER, Pair
from jodi.text.normalise import normalise_column
from jodi.text.romanising import DEVANAGARI_LETTER, romanise_words
from jodi_formats.corpus import SYNTHETIC


def romanise_rows(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Romanise the rows that have Devanagari, and mark them as synthetic, so that they only train.

    A program chose their spellings, so they are no fair test. A benchmark's rows are not marked.
    """
    if not pair.other.romanised_from:
        return rows
    chosen = rows.select(pl.col(OTHER).str.contains(DEVANAGARI_LETTER) & IS_KEPT).to_series()
    if not chosen.any():
        return rows
    typed = [romanise_words(*sides) for sides in rows.filter(chosen)[OTHER, ENGLISH].iter_rows()]
    # A full stop that was a danda may need the repairs of Latin text.
    texts = normalise_column(pl.Series(typed), pair.other)
    return rows.with_columns(
        rows[OTHER].clone().scatter(chosen.arg_true(), texts),
        pl.col(SYNTHETIC) | (~IS_BENCHMARK & chosen),
    )
