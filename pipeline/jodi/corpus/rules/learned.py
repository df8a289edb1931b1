from dataclasses import dataclass

import polars as pl

from jodi.alignment.score import score_pairs
from jodi.corpus.rules.base import Rule, Side, both_at_once

_THREE_WORDS = " [^ ]* "


@dataclass(frozen=True)
class LowScore(Rule):
    """By a dictionary learned from the rows given. A word list's entries are too short to judge."""

    reason = "low_score"

    def score(self, english: Side, other: Side) -> pl.Expr:
        judged = english.text.str.contains(_THREE_WORDS)
        return pl.when(judged).then(both_at_once(score_pairs, english, other))
