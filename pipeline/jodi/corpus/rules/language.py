from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Rule, Side
from jodi.text.languages import Language


@dataclass(frozen=True)
class WrongLanguage(Rule):
    """Where both sides are in one script: the row is back to front, or has no English side."""

    reason = "wrong_language"

    def score(self, english: Side, other: Side) -> pl.Expr:
        if english.language.script != other.language.script or not other.language.common_words:
            return pl.lit(0)
        suspect = english.text.str.contains(_any_common_word(other.language))

        def lean(side: Side, language: Language, rival: Language) -> pl.Expr:
            text = pl.when(suspect).then(side.text)
            count, against = (
                text.str.count_matches(_any_common_word(x)) for x in (language, rival)
            )
            return count.cast(pl.Int32) - against.cast(pl.Int32)

        not_english = lean(english, other.language, english.language)
        swapped = pl.min_horizontal(not_english, lean(other, english.language, other.language))
        return pl.max_horizontal(swapped, not_english - 2)


def _any_common_word(language: Language) -> str:
    # `u` is Khasi's article and chat's "you". ASCII boundaries keep the search quick.
    words = [word for word in language.common_words if len(word) > 1 and word.isalpha()]
    forms = "|".join(form for word in words for form in (word, word.capitalize()))
    return rf"(?:^|(?-u:\b{{start-half}}))(?:{forms})(?-u:\b{{end-half}})"
