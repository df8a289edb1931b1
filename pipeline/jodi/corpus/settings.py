"""What a user can set for a corpus."""

from typing import Literal

from pydantic import Field

from jodi.config.settings import Settings
from jodi.corpus.rules.base import Rule
from jodi.corpus.rules.debris import Garbled, Markup, Placeholder
from jodi.corpus.rules.empty import Empty
from jodi.corpus.rules.labse import LABSE, Dissimilar
from jodi.corpus.rules.language import WrongLanguage
from jodi.corpus.rules.learned import LowScore
from jodi.corpus.rules.length import LengthRatio, TooLong
from jodi.corpus.rules.script import WrongScript
from jodi.corpus.rules.untranslated import Untranslated
from jodi.reading.parts import Scorer
from jodi.sources.options import SourceOptions

_Optional = Literal[
    "garbled", "markup", "placeholder", "untranslated", "wrong_language", "misaligned"
]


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
        description="A pair with more words than this on either side is rejected as `too_long`.",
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
    skip_rules: tuple[_Optional, ...] = Field((), description="The rules to turn off.")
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
            WrongLanguage(),
            TooLong(self.max_words),
            LengthRatio(self.max_length_ratio),
        )
        return [rule for rule in rules if rule.reason not in self.skip_rules]

    def scoring_rules(self) -> dict[Scorer, Rule]:
        """These are slow, so they see only the distinct rows that passed the others."""
        return {
            "learned": LowScore(-self.min_score),
            "labse": Dissimilar(-self.min_similarity, self.labse_model),
        }
