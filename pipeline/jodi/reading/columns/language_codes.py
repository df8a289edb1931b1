"""Columns that give each row's languages, as `src_lang` and `tgt_lang` do."""

import re

import polars as pl

from jodi.reading.columns.choice import Column
from jodi.reading.columns.headings import is_about_language, names_both, words_of
from jodi.text.languages import ENGLISH, OTHER, Language, Pair

FOREIGN = "foreign"  # in place of a side, for a language that is not in the pair

# Such as `hi`, `EN` and `hin_Deva`.
_CODE = re.compile(r"(?:[a-z]{2,3}|[A-Z]{2,3})(?:[-_][A-Za-z]{2,4}){0,3}")
# A code, or a name such as `Hindi` and `English (India)`.
_NAME = re.compile(r"[^\W\d_]{2,12}(?:[-_ ]\(?[^\W\d_]{2,12}\)?){0,3}")
_OF_THE_ROW = {"lang", "language", "locale", "code", "pair", "tgt", "target"}
_KINDS_OF_ENGLISH = {"latn", "us", "gb", "uk", "in", "au", "ca", "xx", "india", "to"}


def code_columns(columns: list[Column], pair: Pair) -> list[Column]:
    """Return the columns that say which languages each row is in."""
    if len(columns) <= 2:
        return []
    coded = [column for column in columns if _holds_codes(column, pair)]
    if not names_both([column.heading for column in columns], pair):
        return coded
    # The headings give the sides, and a code may tell only what a text was first written in.
    # So only one column counts, and it has to name the other language at least once.
    for column in coded:
        is_about_row = set(words_of(column.heading)) <= _OF_THE_ROW
        if is_about_row and any(side_named(cell, pair) == OTHER for cell in column.filled):
            return [column]
    return []


def _holds_codes(column: Column, pair: Pair) -> bool:
    cells = column.filled

    def mostly(pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.fullmatch(cell)) for cell in cells) > 0.8 * len(cells)

    if not mostly(_NAME):
        return False
    named = sum(side_named(cell, pair) != FOREIGN for cell in cells)
    if is_about_language(column.heading):
        # `Source language` may also head the sentences.
        return mostly(_CODE) or 4 * named > len(cells) or column.repeats_itself()
    is_repeated = 2 * len(set(cells)) <= len(cells)
    return named == len(cells) or (named > 1 and is_repeated) or (named > 0 and mostly(_CODE))


def side_named(code: str, pair: Pair) -> str | None:
    """Return the side that `EN`, `hin_Deva` or `Hindi` means, or FOREIGN.

    A pair's code, such as `en-hi`, means the language that is not English. A blank means None.
    """
    words = words_of(code.lower())
    if not words:
        return None
    if words[0] in _stems(pair.english):
        words = tuple(word for word in words[1:] if word not in _KINDS_OF_ENGLISH)
        if not words:
            return ENGLISH
    return OTHER if words[0] in _stems(pair.other) else FOREIGN


def sides_named(codes: pl.Series, pair: Pair) -> pl.Series:
    """Apply `side_named` to a column of codes."""
    meanings = {code: side_named(code, pair) for code in codes.drop_nulls().unique()}
    return codes.replace_strict(meanings, default=None, return_dtype=pl.String)


def _stems(language: Language) -> set[str]:
    """Return a language's labels without their scripts. Hinglish is `hi_Latn`, and often `hi`."""
    return {label.partition("_")[0] for label in language.labels}
