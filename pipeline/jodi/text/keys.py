"""Keys that compare sentences loosely."""

from collections.abc import Sequence

import polars as pl

from jodi.text.languages import Language
from jodi.text.repair import Repair, group, substitute
from jodi.text.utf8 import fold_ascii
from jodi_formats.keys import IGNORED, plain_letters

_CAPITAL = r"\p{Changes_When_Lowercased}"
# A character that a key drops or changes, and that `fold_ascii` leaves.
HARD_TO_FOLD = rf"[[{IGNORED.removesuffix('+')}{_CAPITAL}]--[\x00-\x7F।]]"
FIGURE_SIGN = r"[\d\p{Sc}%+]"  # a text without one has no `figures`
_BEYOND_ASCII = group(
    substitute(IGNORED, ""),
    Repair(_CAPITAL, lambda texts: texts.str.to_lowercase()),
    when=HARD_TO_FOLD,
)


def loose_key(text: pl.Expr, language: Language, may_be_hard: pl.Expr | None = None) -> pl.Expr:
    """Keep letters, vowel signs and digits, in lower case, with the language's accents folded.

    It is `jodi_formats.keys.loose_key_function` for a column. A caller that has searched for
    `HARD_TO_FOLD` can say in `may_be_hard` where it may be, and so save another search.
    """
    if may_be_hard is None:
        may_be_hard = text.str.len_bytes() > text.str.len_chars()
    key = pl.map_batches([text, may_be_hard], _letters_and_digits, pl.String, is_elementwise=True)
    plain = plain_letters(language.letters.lower())
    return key.str.replace_many(plain) if plain else key


def _letters_and_digits(columns: Sequence[pl.Series]) -> pl.Series:
    """Drop what a key ignores, and lower-case the rest. Few rows need a pattern for that."""
    texts, may_be_hard = columns
    keys = fold_ascii(texts)
    rows = may_be_hard.arg_true()
    return keys.scatter(rows, _BEYOND_ASCII.apply(keys[rows]))


def figures(text: pl.Expr) -> pl.Expr:
    """List the digits and signs that a loose key blurs: 1.5 is not 15, nor $5 ₹5."""
    return text.str.extract_all(r"(?:^-| -)?\d+|[\p{Sc}%+]").list.join(" ")
