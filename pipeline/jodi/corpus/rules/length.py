from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Rule, Side, SideRule

_WORD = r"[\p{L}\p{N}][^ ]*"
_CHARACTERS_PER_WORD = 40
_RATIO_SMOOTHING = 12


@dataclass(frozen=True)
class TooLong(SideRule):
    """Words: runs between spaces with a letter or digit. Unspaced text counts by its length."""

    reason = "too_long"

    def score_side(self, side: Side) -> pl.Expr:
        # Only a row with enough spaces can have too many words, and its key is shorter by those.
        # İ alone grows in lower case.
        spaced = side.text.str.len_chars() >= side.key.str.len_chars() + self.threshold
        spaced |= side.text.str.contains("İ", literal=True)
        words = pl.when(spaced).then(side.text).str.count_matches(_WORD)
        return pl.max_horizontal(words, side.text.str.len_chars() / _CHARACTERS_PER_WORD)


@dataclass(frozen=True)
class LengthRatio(Rule):
    """The longer side's letters over the shorter's, smoothed so that short sentences pass."""

    reason = "length_ratio"

    def score(self, english: Side, other: Side) -> pl.Expr:
        ratio = (english.key.str.len_chars() + _RATIO_SMOOTHING) / (
            other.key.str.len_chars() + _RATIO_SMOOTHING
        )
        return pl.max_horizontal(ratio, 1 / ratio)
