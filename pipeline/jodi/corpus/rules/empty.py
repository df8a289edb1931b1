from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Side, SideRule


@dataclass(frozen=True)
class Empty(SideRule):
    """A side without a letter or digit."""

    reason = "empty"

    def score_side(self, side: Side) -> pl.Expr:
        return side.key == ""
