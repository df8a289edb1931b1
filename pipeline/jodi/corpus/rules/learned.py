"""The scoring rule that needs no pretrained model."""

from dataclasses import dataclass

import polars as pl

from jodi.alignment.score import score_pairs
from jodi.corpus.rules.base import COMPARE_THE_SIDES, Rule, Side, score_in_python

_THREE_WORDS = " [^ ]* "


@dataclass(frozen=True)
class LowScore(Rule):
    """Rejects a row whose words do not match, by a dictionary learned from all the rows."""

    reason = "low_score"
    meaning = "Its words seldom translate each other."
    remedy = COMPARE_THE_SIDES

    def score(self, english: Side, other: Side) -> pl.Expr:
        """Score the rows of three words or more. A word list's entries are too short to judge."""
        judged = english.text.str.contains(_THREE_WORDS)
        return pl.when(judged).then(score_in_python(score_pairs, english, other))
