"""Whole columns of words in forms that are the same in any script."""

import polars as pl

from jodi_formats.sounds import INDIC_BLOCKS, KEY_STEPS

_INDIC_DIGITS = {
    chr(block + 0x66 + digit): str(digit) for block in INDIC_BLOCKS for digit in range(10)
}


def western_digits(words: pl.Expr) -> pl.Expr:
    """Write the digits of Indic scripts as 0 to 9."""
    return words.str.replace_many(_INDIC_DIGITS)


def without_accents(words: pl.Expr) -> pl.Expr:
    """Take the accents off Latin letters."""
    return words.str.normalize("NFD").str.replace_all(r"[\u0300-\u036f]", "")


def sound_key(words: pl.Expr) -> pl.Expr:
    """Reduce lower-case words to their consonants, as `jodi_formats.sounds.sound_key` does one."""
    key = words.str.normalize("NFD")
    for step in KEY_STEPS:
        key = key.str.replace_many(step) if isinstance(step, dict) else key.str.replace_all(*step)
    return key
