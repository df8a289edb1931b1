"""What a user can set for a corpus."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from jodi.alignment.encoder import LABSE
from jodi.config.settings import Settings
from jodi.corpus.rules import ROW_RULES
from jodi.corpus.rules.base import Rule
from jodi.corpus.rules.empty import Empty
from jodi.corpus.rules.labse import Dissimilar
from jodi.corpus.rules.learned import LowScore
from jodi.corpus.rules.length import TooLong
from jodi.reading.parts import Scorer
from jodi.sources.options import SourceOptions

MISALIGNED = "misaligned"  # the reason that steps/misalignment.py gives

if TYPE_CHECKING:
    _Skippable = str
else:  # mypy cannot follow a Literal that is made at run time
    _SKIPPABLE_RULES = sorted(rule.reason for rule in ROW_RULES if rule.can_be_skipped)
    _Skippable = Literal[*_SKIPPABLE_RULES, MISALIGNED]


class CorpusSettings(Settings):
    """An entry under `pairs`: how one corpus is cleaned and split."""

    split: Literal["80/20", "90/10"] = Field(
        "80/20",
        description="The first share is for training. The second is halved into validation and "
        "test.",
    )
    benchmarks_only: bool = Field(
        False,
        description="If true, a source's own validation or test set replaces that share of the "
        "split. If false, it joins that share.",
    )
    max_words: int = Field(
        30,
        ge=1,
        description="A row with more words than this on either side is cut into pieces, or else "
        "rejected as `too_long`.",
    )
    cut_long_rows: bool = Field(
        True,
        description="If true, a row over `max_words` is cut into aligned sentences and clauses "
        "where that is safe. If false, it is rejected.",
    )
    max_length_ratio: float = Field(
        2.5,
        ge=1,
        description="The limit of the `length_ratio` rule: how many times longer one side may be "
        "than the other.",
    )
    max_foreign_words: float = Field(
        0.5,
        ge=0,
        le=1,
        description="The limit of the `wrong_script` rule: the share of a side's words that may "
        "be in another script.",
    )
    skip_rules: tuple[_Skippable, ...] = Field((), description="The rules to turn off.")
    min_score: float = Field(
        -1, description="The lowest learned score to keep, in sources with `score: true`."
    )
    min_similarity: float = Field(
        0.5,
        ge=-1,
        le=1,
        description="The lowest LaBSE similarity to keep, in sources with `score: labse`.",
    )
    labse_model: str = Field(
        LABSE, description="The LaBSE model, as a name on the Hugging Face hub or as a folder."
    )
    contributions: SourceOptions = Field(
        SourceOptions(),
        description="The settings for the files in `corpora/contributions/<pair>/`.",
    )

    @property
    def training_percent(self) -> int:
        """The share of the rows that the hash sends to training."""
        return int(self.split.partition("/")[0])

    def rules(self) -> list[Rule]:
        """Return the rules that judge single rows and are not skipped, with their thresholds."""
        rules = []
        for rule in ROW_RULES:
            if rule.reason in self.skip_rules:
                continue
            if rule.threshold_setting:
                rules.append(rule(threshold=getattr(self, rule.threshold_setting)))
            else:
                rules.append(rule())
        return rules

    def promised_rules(self) -> list[Rule]:
        """Return the rules that a reviewer cannot overrule."""
        return [Empty(), TooLong(threshold=self.max_words)]

    def scoring_rules(self) -> dict[Scorer, Rule]:
        """Return the rule for each kind of score that a source can ask for.

        Users see scores where higher is better, and a rule's score is the opposite.
        """
        return {
            "learned": LowScore(-self.min_score),
            "labse": Dissimilar(-self.min_similarity, self.labse_model),
        }
