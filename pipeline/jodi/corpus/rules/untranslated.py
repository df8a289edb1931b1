"""The rule for a side that was copied and not translated."""

from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Rule, Side


@dataclass(frozen=True)
class Untranslated(Rule):
    """Rejects a row whose sides are the same, but for case, spacing and punctuation."""

    reason = "untranslated"
    meaning = "Both sides are the same."
    remedy = "Translate it, or remove the row."

    def score(self, english: Side, other: Side) -> pl.Expr:
        """Tell whether the sides' loose keys are equal."""
        return english.key == other.key
