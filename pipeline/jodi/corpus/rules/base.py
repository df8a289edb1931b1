"""What every rule is made of, and how a list of rules gives a row its reason."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import polars as pl

from jodi.text.languages import Language

COMPARE_THE_SIDES = "Read both sides, and correct or remove the row if they differ in meaning."


@dataclass(frozen=True)
class Side:
    """One side of the rows, as polars expressions for a rule to build on."""

    language: Language
    text: pl.Expr  # normalised, so words are parted by single spaces
    key: pl.Expr  # its loose key: letters, vowel signs and digits, in lower case
    suspect: pl.Expr  # the text, or "" if it is known to match the screen of no rule


@dataclass(frozen=True)
class Rule(ABC):
    """Rejects the rows whose score is above its threshold."""

    reason: ClassVar[str]  # its name in rejected.parquet and in `skip_rules`, such as "too_long"
    meaning: ClassVar[str]  # what is wrong with such a row, for the report and `jodi check`
    remedy: ClassVar[str]  # what a contributor should do about it
    can_be_skipped: ClassVar[bool] = True  # whether `skip_rules` may name it
    # Whether slipped rows break it too. They are then rejected as `misaligned`, which is the cause.
    is_symptom_of_a_slip: ClassVar[bool] = False
    threshold_setting: ClassVar[str | None] = None  # the field of `CorpusSettings` that sets it

    threshold: float = 0

    def screen(self, language: Language) -> str | None:
        """Return a simple pattern that a side must match to break the rule, if there is one.

        One search looks for the screens of all rules. `score` can then read `Side.suspect`.
        """
        return None

    @abstractmethod
    def score(self, english: Side, other: Side) -> pl.Expr:
        """Score each row, where higher is worse. True counts as 1, and null passes."""


@dataclass(frozen=True)
class SideRule(Rule):
    """A rule that scores each side alone. The worse side counts."""

    @abstractmethod
    def score_side(self, side: Side) -> pl.Expr:
        """Score one side of each row, where higher is worse."""

    def score(self, english: Side, other: Side) -> pl.Expr:
        """Take the higher of the two sides' scores."""
        return pl.max_horizontal(self.score_side(english), self.score_side(other))


def score_in_python(
    score: Callable[[pl.Series, pl.Series], Any], english: Side, other: Side
) -> pl.Expr:
    """Wrap a score that polars cannot express. `score` gets the whole of both text columns."""
    texts = [english.text, other.text]
    return pl.map_batches(texts, lambda sides: pl.Series(score(*sides)), pl.Float64)


def first_reason(rules: Sequence[Rule], english: Side, other: Side) -> pl.Expr:
    """Give each row the reason of the first rule that it breaks, or null."""
    broken = []
    for index, rule in enumerate(rules):
        is_broken = rule.score(english, other).cast(pl.Float64) > rule.threshold
        broken.append(pl.when(is_broken).then(pl.lit(index, pl.UInt8)))
    first = pl.coalesce(*broken, pl.lit(None, pl.UInt8))
    return first.replace_strict(
        dict(enumerate(rule.reason for rule in rules)), default=None, return_dtype=pl.String
    )
