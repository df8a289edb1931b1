"""A rule is a reason, a score and a threshold."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import polars as pl

from jodi.text.languages import Language


@dataclass(frozen=True)
class Side:
    language: Language
    text: pl.Expr
    key: pl.Expr  # its loose key


@dataclass(frozen=True)
class Rule(ABC):
    reason: ClassVar[str]
    threshold: float = 0

    @abstractmethod
    def score(self, english: Side, other: Side) -> pl.Expr:
        """A row is rejected when this is above the threshold. Null passes."""


@dataclass(frozen=True)
class SideRule(Rule):
    """Judges each side alone; the worse one counts."""

    @abstractmethod
    def score_side(self, side: Side) -> pl.Expr: ...

    def score(self, english: Side, other: Side) -> pl.Expr:
        return pl.max_horizontal(self.score_side(english), self.score_side(other))


def both_at_once(
    score: Callable[[pl.Series, pl.Series], Any], english: Side, other: Side
) -> pl.Expr:
    """For a score that polars cannot express: `score` gets the whole of both columns."""
    texts = [english.text, other.text]
    return pl.map_batches(texts, lambda sides: pl.Series(score(*sides)), pl.Float64)


def first_reason(rules: Sequence[Rule], english: Side, other: Side) -> pl.Expr:
    """The reason of the first rule that a row breaks, or null."""
    reasons = (
        pl.when(rule.score(english, other).cast(pl.Float64) > rule.threshold).then(
            pl.lit(rule.reason)
        )
        for rule in rules
    )
    return pl.coalesce(*reasons, pl.lit(None, pl.String))
