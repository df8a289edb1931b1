"""Take off what people type before a sentence: its number, a bullet, or its language's name."""

import re

import polars as pl

from jodi.text.languages import ENGLISH, OTHER, Language, Pair

# A dash before a figure may be a minus sign, and one star among others is no bullet.
_MARK = r"^\s*(?:\d{1,6}[.)]\s|•\s|-\s+[^\d\s]|\*\s+[^*\s][^*]*$)"
_LIKE_A_MARK = r"^\s*(?:\(?\d{1,6}[.)]\s|[-–—*•])"
# From Devanagari to Sinhala, each script has its digits at the same place in its block.
_DIGITS = pl.lit([chr(zero + n) for zero in range(0x966, 0xE00, 0x80) for n in range(10)])
_ASCII_DIGITS = pl.lit(list("0123456789" * 10))


def without_prefixes(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Only the row's own two sides decide, so other rows never change its text or its split."""
    labels = {side: _label(language) for side, language in pair.sides.items()}
    suspect = (pl.col(side).str.contains(f"{_MARK}|{label}") for side, label in labels.items())
    found = rows.lazy().select(pl.any_horizontal(suspect)).collect().to_series()
    if not len(at := found.arg_true()):
        return rows
    suspects = rows[at]
    for side, partner in ((ENGLISH, OTHER), (OTHER, ENGLISH)):
        if suspects[side].str.contains(_MARK).any():
            suspects = suspects.lazy().with_columns(_without_mark(side, partner)).collect()
    if any(suspects[side].str.contains(label).any() for side, label in labels.items()):
        english, other = _without_label(ENGLISH, OTHER, pair), _without_label(OTHER, ENGLISH, pair)
        suspects = suspects.lazy().with_columns(english, other).collect()
    return rows.with_columns(rows[side].scatter(at, suspects[side]) for side in labels)


def _without_mark(side: str, partner_side: str) -> pl.Expr:
    """A mark that the translation has too, as in `1984. What a year`, belongs to the text."""
    text, partner = pl.col(side), pl.col(partner_side).fill_null("")
    rest = text.str.replace(r"^\s*\S+\s+", "")
    # Most translations have no figure, and then the marks' own need not be looked at.
    number = pl.when(partner.str.contains(r"\d")).then(text).str.extract(r"^\s*(\d+)")
    following = pl.when(text.str.contains(r"^\s*\d+\. \d")).then(rest).str.extract(r"^(\d+)")

    is_translated = _has(partner, number) & ~_has(rest, number)
    is_decimal = following.is_not_null() & ~_has(partner, following)  # as in `3. 5 kg`
    stays = partner.str.contains(_LIKE_A_MARK) | is_translated | is_decimal
    return pl.when(text.str.contains(_MARK) & ~stays).then(rest).otherwise(text).alias(side)


def _has(text: pl.Expr, figure: pl.Expr) -> pl.Expr:
    """Whether the figure is among the text's, in the digits of any script."""
    figures = pl.when(figure.is_not_null()).then(text).str.extract_all(r"\d+").list.join(" ")
    listed, wanted = (x.str.replace_many(_DIGITS, _ASCII_DIGITS) for x in (figures, figure))
    return listed.str.split(" ").list.contains(wanted).fill_null(False)


def _without_label(side: str, partner_side: str, pair: Pair) -> pl.Expr:
    """`Hindi: the language of songs` is a sentence, and its translation has a colon too."""
    text, partner = pl.col(side), pl.col(partner_side).fill_null("")
    own, theirs = pair.sides[side], pair.sides[partner_side]
    is_named = text.str.contains(rf"(?i)^\s*{re.escape(own.name)} ?:")
    is_label = partner.str.contains(_label(theirs)) | (is_named & ~partner.str.contains(":"))
    return pl.when(is_label).then(text.str.replace(_label(own), "")).otherwise(text).alias(side)


def _label(language: Language) -> str:
    return rf"^(?i:\s*(?:{'|'.join(map(re.escape, sorted(language.labels)))}) ?: *)"
