"""Take off what people type before a sentence: its number, a bullet, or its language's name."""

import re

import polars as pl

from jodi.languages import ENGLISH, OTHER, SIDES, Language, Pair

# A dash before a figure may be a minus sign, and one star among others is no bullet.
_MARK = r"^\s*(?:(\d{1,6})[.)]\s+|•\s+|-\s+([^\d\s])|\*\s+([^*\s][^*]*$))"
_LIKE_A_MARK = r"^\s*(?:\(?\d{1,6}[.)]\s|[-–—*•])"
# From Devanagari to Sinhala, each script has its digits at the same place in its block.
_DIGITS = {chr(zero + n): str(n) for zero in range(0x966, 0xE00, 0x80) for n in range(10)}


def without_prefixes(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Only the row's own two sides decide, so other rows never change its text or its split."""
    label = {side: _label(language) for side, language in pair.sides.items()}
    suspect = "|".join([_MARK, *label.values()])
    found = rows.lazy().select(pl.any_horizontal(pl.col(SIDES).str.contains(suspect))).collect()
    if not len(at := found.to_series().arg_true()):
        return rows
    partners = ((ENGLISH, OTHER), (OTHER, ENGLISH))
    bare = (
        rows[at]
        .lazy()
        .with_columns(_without_mark(*sides) for sides in partners)
        .with_columns(_without_label(*sides, pair) for sides in partners)
        .collect()
    )
    return rows.with_columns(rows[side].scatter(at, bare[side]) for side in SIDES)


def _without_mark(side: str, partner_side: str) -> pl.Expr:
    """A mark that the translation has too, as in `1984. What a year`, belongs to the text."""
    text, partner = pl.col(side), pl.col(partner_side).fill_null("")
    rest = text.str.replace(_MARK, "${2}${3}")
    number, following = text.str.extract(_MARK, 1), text.str.extract(r"^\s*\d+\. (\d+)", 1)

    def has(text: pl.Expr, figure: pl.Expr) -> pl.Expr:
        figures = pl.when(figure.is_not_null()).then(text).str.extract_all(r"\d+").list.join(" ")
        listed = figures.str.replace_many(_DIGITS).str.split(" ")
        return listed.list.contains(figure.str.replace_many(_DIGITS)).fill_null(False)

    is_translated = has(partner, number) & ~has(rest, number)
    is_decimal = following.is_not_null() & ~has(partner, following)  # as in `3. 5 kg`
    stays = partner.str.contains(_LIKE_A_MARK) | is_translated | is_decimal
    return pl.when(stays).then(text).otherwise(rest).alias(side)


def _without_label(side: str, partner_side: str, pair: Pair) -> pl.Expr:
    """`Hindi: the language of songs` is a sentence, and its translation has a colon too."""
    text, partner = pl.col(side), pl.col(partner_side).fill_null("")
    own, theirs = pair.sides[side], pair.sides[partner_side]
    is_named = text.str.contains(rf"(?i)^\s*{re.escape(own.name)} ?:")
    is_label = partner.str.contains(_label(theirs)) | (is_named & ~partner.str.contains(":"))
    return pl.when(is_label).then(text.str.replace(_label(own), "")).otherwise(text).alias(side)


def _label(language: Language) -> str:
    return rf"(?i:^\s*(?:{'|'.join(map(re.escape, sorted(language.labels)))}) ?: *)"
