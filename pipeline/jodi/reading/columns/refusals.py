"""Faults of a whole file, which rejecting rows one by one would hide."""

import re

import polars as pl

from jodi.reading.columns.sides import check_language, is_swapped
from jodi.text.languages import SIDES, Pair
from jodi_formats.errors import JodiError

SAMPLE_ROWS = 500
_LOST = re.compile(r"\?\?")
_FEWEST_ROWS = 10
_MOST_COPIES = 0.9


def check_sides(name: str, sample: pl.DataFrame, pair: Pair, declared: bool) -> bool:
    """Refuse pairs that are wrong as a whole. Returns whether their sides have to be swapped."""
    sound = sample.filter(pl.col("reason").is_null()).fill_null("")
    english, other = (sound[side].str.strip_chars().to_list() for side in SIDES)
    for cells in (english, other):
        check_not_lost(name, cells)
    _check_not_copied(name, english, other)
    swapped = is_swapped(name, english, other, pair, declared)
    check_language(name, english if swapped else other, pair)
    return swapped


def check_not_lost(name: str, cells: list[str]) -> None:
    """Saving in a Western encoding writes a question mark for each Indic letter."""
    filled = [cell for cell in cells if cell]
    lost = sum(bool(_LOST.search(c)) and c.count("?") > sum(map(str.isalpha, c)) for c in filled)
    if 2 * lost > len(filled):
        raise JodiError(
            f"{name}: its text was lost on saving, and only question marks (????) are left. "
            'Open the original and save it as "CSV UTF-8" or as .xlsx.'
        )


def _check_not_copied(name: str, english: list[str], other: list[str]) -> None:
    def letters(cell: str) -> str:
        return re.sub(r"\W+", "", cell[:1000].lower())

    rows = [(letters(a), letters(b)) for a, b in zip(english, other, strict=True) if a and b]
    copies = sum(a == b for a, b in rows)
    if len(rows) >= _FEWEST_ROWS and copies > _MOST_COPIES * len(rows):
        raise JodiError(
            f"{name}: {copies / len(rows):.0%} of its rows copy one side into the other, so it is "
            "untranslated. Check that the right columns or files were saved."
        )
