"""Choose the pairs that `mask` may change. It runs in Python, and so is given as few as can be."""

import polars as pl

from jodi.text.personal.masking import MAY_BE_PERSONAL, NEAR_AN_ADDRESS, SEVEN_DIGITS

# Digits can be a phone number by their form alone only if they are ten, or follow a plus sign.
_PHONE_BY_ITS_FORM = r"\d(?:[\s()./_,‐-―−-]{0,4}\d){9}|[+＋]\s?\(?\d"


def find_suspects(pairs: pl.DataFrame) -> pl.Series:
    """Return the numbers of the rows that may have personal data. Each column is one side."""

    def has(pattern: str) -> pl.Expr:
        return pl.any_horizontal(pl.all().str.contains(pattern))

    rows = pairs.select(has(MAY_BE_PERSONAL).arg_true()).to_series()
    if rows.is_empty():
        return rows

    from jodi.text.personal.phone_cues import NEAR_A_CALL  # its patterns are slow to compile

    # Tweets that are masked already would all be suspects. So would dates, amounts and citations.
    unmasked = pairs[rows].select(pl.all().str.replace_all(r"(?:^| )@user\b", ""))
    may_be_a_phone = has(SEVEN_DIGITS) & (has(_PHONE_BY_ITS_FORM) | has(NEAR_A_CALL))
    return rows.filter(unmasked.select(has(NEAR_AN_ADDRESS) | may_be_a_phone).to_series())
