"""The rule for a side that is not written in its language's script."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from jodi.corpus.rules.base import Side, SideRule
from jodi.text.languages import Language
from jodi.text.search import any_of, rows_with

_BORROWED_WORDS = 4  # the Latin names or terms that a side in another script may have
_LATIN = r"\p{sc=Latin}"


@dataclass(frozen=True)
class WrongScript(SideRule):
    """Rejects a side with too many words in another script."""

    reason = "wrong_script"
    meaning = "A side is in the wrong script."
    remedy = "Check the order of the sides, and write each in its language's own script."
    can_be_skipped = False
    threshold_setting = "max_foreign_words"

    def screen(self, language: Language) -> str:
        """Return the pattern of any letter, less those of this script and those of all scripts."""
        return rf"[\p{{L}}--{language.script_class}--\p{{sc=Common}}]"

    def score_side(self, side: Side) -> pl.Expr:
        """Return the share of foreign words, not counting a few borrowed ones."""
        share = partial(self._foreign_share, language=side.language)
        return side.suspect.map_batches(share, pl.Float64, is_elementwise=True)

    def _foreign_share(self, texts: pl.Series, language: Language) -> pl.Series:
        script, foreign_letter = language.script_class, self.screen(language)
        may_borrow = language.script != "Latin"

        # Counting is slow, so it is kept for the rows that could fail.
        if may_borrow:
            third_script = rf"[{foreign_letter}--{_LATIN}]"
            too_many = rf"(?:{foreign_letter}[^ ]* .*){{{_BORROWED_WORDS}}}{foreign_letter}"
            only_foreign = rf"^[^{script}]*{foreign_letter}[^{script}]*$"
            rows = rows_with(texts, any_of([third_script, too_many, only_foreign]))
        else:
            rows = rows_with(texts, foreign_letter)
        shares = pl.Series(dtype=pl.Float64).clear(len(texts))
        if rows.is_empty():
            return shares

        def words_with(letter: str) -> pl.Series:
            return texts[rows].str.count_matches(rf"{letter}[^ ]*").cast(pl.Int32)

        native = words_with(script)
        foreign = words_with(foreign_letter)
        if may_borrow:
            borrowed = words_with(_LATIN).clip(upper_bound=_BORROWED_WORDS)
            foreign -= borrowed * (native > 0)
        return shares.scatter(rows, foreign / (native + foreign))
