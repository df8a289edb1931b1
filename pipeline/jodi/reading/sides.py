"""Tell which side of a file is English."""

import logging

import polars as pl

from jodi.languages import ENGLISH, OTHER, Language, Pair

_log = logging.getLogger("jodi")
_SAMPLE_ROWS = 2000


def in_right_order(rows: pl.DataFrame, pair: Pair, name: str, declared: bool) -> pl.DataFrame:
    """Swap the sides if the text says so. Words overrule a label only by a wide margin."""
    sample = rows.gather_every(max(1, rows.height // _SAMPLE_ROWS))
    by_script = pair.english.script != pair.other.script

    def looks_like(column: str, language: Language) -> int:
        if by_script:
            return int(sample[column].str.contains(language.script_class).sum())
        words = sample[column].str.to_lowercase().str.extract_all(r"\w+")
        common = pl.element().is_in(list(language.common_words) or [""])
        return int(words.list.eval(common).list.any().sum())

    as_given = looks_like(ENGLISH, pair.english) + looks_like(OTHER, pair.other)
    swapped = looks_like(OTHER, pair.english) + looks_like(ENGLISH, pair.other)
    if swapped > (2 * as_given + 2 if declared and not by_script else as_given):
        place = "side marked English" if declared else "first column"
        _log.warning(f"{name}: the {place} holds {pair.other.name}, so the sides were swapped.")
        return rows.rename({ENGLISH: OTHER, OTHER: ENGLISH})
    if swapped == as_given and not declared and rows.height:
        _log.warning(f"{name}: nothing tells the sides apart, so the first is taken as English.")
    return rows
