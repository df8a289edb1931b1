"""Keys that compare sentences loosely."""

import unicodedata

import polars as pl

from jodi.languages import Language

# \p{L} alone would drop vowel signs, and make काम and कम one word.
_IGNORED = r"[[^\p{L}\p{M}\p{N}]\x{FE00}-\x{FE0F}]+"


def loose_key(text: pl.Expr, language: Language) -> pl.Expr:
    """Letters, vowel signs and digits, in lower case, with the language's accents folded."""
    # Spaces are most of what goes, and go sooner as a literal.
    key = text.str.replace_all(" ", "", literal=True).str.replace_all(_IGNORED, "")
    if language.script == "Latin":
        key = key.str.to_lowercase()
    else:
        key = key.map_batches(_lower_where_needed, pl.String, is_elementwise=True)
    plain = {letter: unicodedata.normalize("NFD", letter)[0] for letter in language.letters.lower()}
    return key.str.replace_many(plain) if plain else key


def _lower_where_needed(texts: pl.Series) -> pl.Series:
    """Outside ASCII it is slow, and most rows have no capital."""
    rows = texts.str.contains(r"\p{Changes_When_Lowercased}").arg_true()
    return texts.clone().scatter(rows, texts.gather(rows).str.to_lowercase())


def figures(text: pl.Expr) -> pl.Expr:
    """What a loose key blurs: 1.5 is not 15, nor $5 ₹5."""
    return text.str.extract_all(r"(?:^-| -)?\d+|[\p{Sc}%+]").list.join(" ")
