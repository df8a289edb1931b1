from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Rule, Side


@dataclass(frozen=True)
class Untranslated(Rule):
    """One side is a copy of the other, but for case, spacing and punctuation."""

    reason = "untranslated"

    def score(self, english: Side, other: Side) -> pl.Expr:
        return english.key == other.key
