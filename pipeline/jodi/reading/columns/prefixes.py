"""Take off what people type before a sentence: its number, a bullet, or its language's name."""

import re

import polars as pl

from jodi.text.languages import ENGLISH, OTHER, SIDES, Language, Pair

# A dash before a figure may be a minus sign, and one star among others is no bullet.
_LIST_MARK = r"^\s*(?:\d{1,6}[.)]\s|•\s|-\s+[^\d\s]|\*\s+[^*\s][^*]*$)"
_LIKE_A_LIST_MARK = r"^\s*(?:\(?\d{1,6}[.)]\s|[-–—*•])"
# From Devanagari to Sinhala, each script has its digits at the same place in its block.
_INDIC_DIGITS = pl.lit([chr(zero + n) for zero in range(0x966, 0xE00, 0x80) for n in range(10)])
_ASCII_DIGITS = pl.lit(list("0123456789" * 10))


def without_prefixes(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Take list marks such as `12.`, and labels such as `English:`, off both sides of the rows.

    Only the row's own two sides decide, so other rows never change its text or its split.
    """
    labels = {side: _label_pattern(language) for side, language in pair.sides.items()}
    has_prefix = (pl.col(side).str.contains(f"{_LIST_MARK}|{labels[side]}") for side in SIDES)
    indices = rows.lazy().select(pl.any_horizontal(has_prefix)).collect().to_series().arg_true()
    if indices.is_empty():
        return rows
    suspects = rows[indices]
    for side, partner in ((ENGLISH, OTHER), (OTHER, ENGLISH)):
        suspects = suspects.with_columns(_without_marks(suspects[side], suspects[partner]))
    if any(suspects[side].str.contains(labels[side]).any() for side in SIDES):
        english = _without_label(ENGLISH, OTHER, pair)
        other = _without_label(OTHER, ENGLISH, pair)
        suspects = suspects.lazy().with_columns(english, other).collect()
    return rows.with_columns(rows[side].scatter(indices, suspects[side]) for side in SIDES)


def _without_marks(texts: pl.Series, partners: pl.Series) -> pl.Series:
    """Take the list mark off each text, unless its partner shows that it belongs to the text."""
    text, partner, rest = pl.col("text"), pl.col("partner"), pl.col("rest")
    marked = (
        pl.LazyFrame({"text": texts, "partner": partners.fill_null("")})
        .with_row_index()
        .filter(text.str.contains(_LIST_MARK) & ~partner.str.contains(_LIKE_A_LIST_MARK))
        .with_columns(rest=text.str.replace(r"^\s*\S+\s+", ""))
        .collect()
    )
    if marked.is_empty():
        return texts
    # Most rows have no other figure, and are spared the slow tests.
    may_be_decimal = text.str.contains(r"^\s*\d+\. \d")
    doubtful = marked.filter(partner.str.contains(r"\d") | may_be_decimal)
    if doubtful.height:
        number = text.str.extract(r"^\s*(\d+)")
        following = pl.when(may_be_decimal).then(rest).str.extract(r"^(\d+)")
        is_translated = _has_figure(partner, number) & ~_has_figure(rest, number)  # `1984. A year`
        is_decimal = following.is_not_null() & ~_has_figure(partner, following)  # `3. 5 kg`
        staying = doubtful.filter(is_translated | is_decimal)["index"]
        marked = marked.filter(~pl.col("index").is_in(staying.implode()))
    return texts.clone().scatter(marked["index"], marked["rest"])


def _has_figure(text: pl.Expr, figure: pl.Expr) -> pl.Expr:
    """Mark the rows where the figure is among the text's, in the digits of any script."""
    figures = pl.when(figure.is_not_null()).then(text).str.extract_all(r"\d+").list.join(" ")
    listed = figures.str.replace_many(_INDIC_DIGITS, _ASCII_DIGITS).str.split(" ")
    wanted = figure.str.replace_many(_INDIC_DIGITS, _ASCII_DIGITS)
    return listed.list.contains(wanted).fill_null(False)


def _without_label(side: str, partner_side: str, pair: Pair) -> pl.Expr:
    """Take the language's name off one side.

    `Hindi: the language of songs` stays whole: it is a sentence, and its translation has a colon
    too.
    """
    text, partner = pl.col(side), pl.col(partner_side).fill_null("")
    language, partner_language = pair.sides[side], pair.sides[partner_side]
    is_named = text.str.contains(rf"(?i)^\s*{re.escape(language.name)} ?:")
    is_label = partner.str.contains(_label_pattern(partner_language)) | (
        is_named & ~partner.str.contains(":")
    )
    return (
        pl.when(is_label)
        .then(text.str.replace(_label_pattern(language), ""))
        .otherwise(text)
        .alias(side)
    )


def _label_pattern(language: Language) -> str:
    """Return a pattern for a name or code of the language and a colon, at the start of a text."""
    return rf"^(?i:\s*(?:{'|'.join(map(re.escape, sorted(language.labels)))}) ?: *)"
