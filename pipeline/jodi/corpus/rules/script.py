from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Side, SideRule

_BORROWED_WORDS = 4
_LATIN = r"\p{sc=Latin}"


@dataclass(frozen=True)
class WrongScript(SideRule):
    """The share of a side's words in another script, not counting a few Latin names or terms."""

    reason = "wrong_script"

    def score_side(self, side: Side) -> pl.Expr:
        script = side.language.script_class
        foreign_letter = rf"[\p{{L}}--{script}--\p{{sc=Common}}]"
        suspect = foreign_letter
        if side.language.script != "Latin":  # most mixed rows only borrow, and counting is slow
            many = rf"(?:{foreign_letter}[^ ]* .*){{{_BORROWED_WORDS}}}{foreign_letter}"
            alone = rf"^[^{script}]*{foreign_letter}[^{script}]*$"
            suspect = rf"[{foreign_letter}--{_LATIN}]|{many}|{alone}"
        mixed = pl.when(side.text.str.contains(suspect)).then(side.text)

        def words_with(letter: str) -> pl.Expr:
            return mixed.str.count_matches(rf"{letter}[^ ]*").cast(pl.Int32)

        own, foreign = words_with(script), words_with(foreign_letter)
        if side.language.script != "Latin":
            latin = words_with(_LATIN).clip(upper_bound=_BORROWED_WORDS)
            foreign = foreign - latin * (own > 0)
        return foreign / (own + foreign)
