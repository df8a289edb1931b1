"""The one normaliser: for stored text, text to translate and text to score.

`normalise` makes the repairs that are sure. A corpus's rows also get some guesses, from
`restore_rows`. No guess changes a letter or a digit, so a row still matches its copy in a
benchmark, which gets none.
"""

from collections.abc import Sequence

import polars as pl

from jodi.text.characters import (
    COMMON_REPAIRS,
    DEBRIS_GUESSES,
    LIGATURE_REPAIRS,
    NFC,
    ODD_CHARACTER_REPAIRS,
)
from jodi.text.detokenise import HYPHEN_GUESS, JOINING_REPAIRS, MARK_REPAIRS, PUNCTUATION_REPAIR
from jodi.text.indic import indic_repairs
from jodi.text.languages import ENGLISH, OTHER, SIDES, Language, Pair
from jodi.text.quotes import LOOSE_QUOTE_GUESSES, may_have_csv_quotes, without_csv_quotes
from jodi.text.repair import Repair, group, until_stable


def _all_repairs(language: Language, guess: bool) -> Repair:
    """Return a language's repairs in their order, with or without the guesses."""
    characters = [ODD_CHARACTER_REPAIRS, *COMMON_REPAIRS, group(LIGATURE_REPAIRS, MARK_REPAIRS)]
    spaces = [JOINING_REPAIRS, PUNCTUATION_REPAIR]
    if guess:
        characters[0] = group(DEBRIS_GUESSES, ODD_CHARACTER_REPAIRS)
        spaces += [LOOSE_QUOTE_GUESSES, HYPHEN_GUESS]
    return until_stable(group(group(*characters), NFC, *indic_repairs(language), *spaces))


def normalise_column(texts: pl.Series, language: Language) -> pl.Series:
    """Make the sure repairs to a column of text in one language. A null becomes an empty text."""
    return _all_repairs(language, guess=False).apply(texts.fill_null(""))


def normalise(texts: Sequence[str], language: Language) -> list[str]:
    """Repair a list of texts, as `normalise_column` does."""
    return normalise_column(pl.Series(texts, dtype=pl.String), language).to_list()


def restore_column(texts: pl.Series, language: Language) -> pl.Series:
    """Normalise text that is meant for a corpus, and make the guesses that need no translation."""
    return _all_repairs(language, guess=True).apply(texts.fill_null(""))


def restore_rows(rows: pl.DataFrame, pair: Pair, is_exact: pl.Expr | None = None) -> pl.DataFrame:
    """Normalise both sides of a corpus's rows, and make every guess.

    The rows that meet `is_exact`, such as a benchmark's, are only normalised.
    """
    sides = _restore_sides(rows.select(pl.col(SIDES).fill_null("")), pair)
    if is_exact is not None:
        exact = rows.select(is_exact.arg_true()).to_series()
        for side, language in pair.sides.items():
            normalised = normalise_column(rows[side].gather(exact), language)
            sides = sides.with_columns(sides[side].scatter(exact, normalised))
    return rows.with_columns(sides)


def _restore_sides(sides: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Restore each side and take off CSV quoting, in turns, until neither has more to do."""

    def restore(texts: pl.DataFrame) -> pl.DataFrame:
        return texts.select(restore_column(texts[side], lang) for side, lang in pair.sides.items())

    sides = restore(sides)
    pending = sides.select(may_have_csv_quotes().arg_true()).to_series()
    while len(pending):
        before = sides[pending]
        after = before.select(
            without_csv_quotes(ENGLISH, OTHER), without_csv_quotes(OTHER, ENGLISH)
        )
        has_changed = (after[ENGLISH] != before[ENGLISH]) | (after[OTHER] != before[OTHER])
        pending = pending.filter(has_changed)
        after = restore(after.filter(has_changed))
        sides = sides.select(sides[side].scatter(pending, after[side]) for side in SIDES)
    return sides
