"""What a user can set for a corpus."""

from typing import Literal

from pydantic import Field

from jodi.rules.base import Rule
from jodi.rules.debris import Garbled, Markup, Placeholder
from jodi.rules.empty import Empty
from jodi.rules.length import LengthRatio, TooLong
from jodi.rules.script import WrongScript
from jodi.rules.untranslated import Untranslated
from jodi.settings import Settings

_Optional = Literal["garbled", "markup", "placeholder", "untranslated"]


class CorpusSettings(Settings):
    split: Literal["80/20", "90/10"] = "80/20"
    benchmarks_only: bool = Field(
        False, description="A given validation or test set replaces that share of the hash split"
    )
    max_words: int = Field(30, ge=1)
    max_length_ratio: float = Field(2.5, ge=1)
    max_foreign_words: float = Field(0.5, ge=0, le=1, description="Share in another script")
    skip_rules: tuple[_Optional, ...] = ()

    @property
    def training_percent(self) -> int:
        return int(self.split.partition("/")[0])

    def rules(self) -> list[Rule]:
        """In the order that picks a row's reason: the most telling first."""
        rules = (
            Garbled(),
            Empty(),
            Untranslated(),
            Markup(),
            Placeholder(),
            WrongScript(self.max_foreign_words),
            TooLong(self.max_words),
            LengthRatio(self.max_length_ratio),
        )
        return [rule for rule in rules if rule.reason not in self.skip_rules]
