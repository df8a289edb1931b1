"""The rule for a side with no words."""

from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Side, SideRule


@dataclass(frozen=True)
class Empty(SideRule):
    """Rejects a side without a letter or digit."""

    reason = "empty"
    meaning = "One side has no words."
    remedy = "Fill it in, or remove the row."
    can_be_skipped = False

    def score_side(self, side: Side) -> pl.Expr:
        """Tell whether nothing is left once spaces and punctuation are gone."""
        return side.key == ""
