"""The rule for a pair whose languages share a script, where the script cannot tell them apart."""

from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Rule, Side
from jodi.text.languages import Language

_ALLOWED_LEAD = 2  # an English sentence may quote so many of the other language's common words


@dataclass(frozen=True)
class WrongLanguage(Rule):
    """Rejects a row that is back to front or has no English side, by counting common words."""

    reason = "wrong_language"
    meaning = "The English side is not English."
    remedy = "Put English on the same side as in the other rows."

    def score(self, english: Side, other: Side) -> pl.Expr:
        """Return by how many common words the wrong language leads."""
        if english.language.script != other.language.script or not other.language.common_words:
            return pl.lit(0)
        # Counting is slow, so it is kept for the rows that could fail.
        is_suspect = english.text.str.contains(_any_common_word(other.language))

        def lead(side: Side, wrong: Language) -> pl.Expr:
            text = pl.when(is_suspect).then(side.text)
            wrong_words = text.str.count_matches(_any_common_word(wrong))
            right_words = text.str.count_matches(_any_common_word(side.language))
            return wrong_words.cast(pl.Int32) - right_words.cast(pl.Int32)

        not_english = lead(english, wrong=other.language)
        swapped = pl.min_horizontal(not_english, lead(other, wrong=english.language))
        return pl.max_horizontal(swapped, not_english - _ALLOWED_LEAD)


def _any_common_word(language: Language) -> str:
    # Single letters prove nothing: `u` is Khasi's article and chat's "you".
    words = [word for word in language.common_words if len(word) > 1 and word.isalpha()]
    forms = "|".join(form for word in words for form in (word, word.capitalize()))
    # (?-u:...) makes a word's boundaries ASCII ones, which keeps the search quick.
    return rf"(?:^|(?-u:\b{{start-half}}))(?:{forms})(?-u:\b{{end-half}})"
