"""Keys that compare sentences loosely."""

import polars as pl

from jodi.text.languages import Language
from jodi_formats.keys import IGNORED, plain_letters


def loose_key(text: pl.Expr, language: Language) -> pl.Expr:
    """Keep letters, vowel signs and digits, in lower case, with the language's accents folded.

    It is `jodi_formats.keys.loose_key_function` for a column.
    """
    # Spaces are most of what goes, and go sooner as a literal.
    key = text.str.replace_all(" ", "", literal=True).str.replace_all(IGNORED, "")
    if language.script == "Latin":
        key = key.str.to_lowercase()
    else:
        key = key.map_batches(_lower_where_needed, pl.String, is_elementwise=True)
    plain = plain_letters(language.letters.lower())
    return key.str.replace_many(plain) if plain else key


def _lower_where_needed(texts: pl.Series) -> pl.Series:
    """Lower-case only the rows that have a capital. Outside ASCII it is slow, and few have one."""
    rows = texts.str.contains(r"\p{Changes_When_Lowercased}").arg_true()
    return texts.clone().scatter(rows, texts.gather(rows).str.to_lowercase())


def figures(text: pl.Expr) -> pl.Expr:
    """List the digits and signs that a loose key blurs: 1.5 is not 15, nor $5 ₹5."""
    return text.str.extract_all(r"(?:^-| -)?\d+|[\p{Sc}%+]").list.join(" ")
