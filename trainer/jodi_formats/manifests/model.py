"""The manifests of a trained model and of its CTranslate2 export."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from jodi_formats.manifests.base import Manifest
from jodi_formats.manifests.language import Languages
from jodi_formats.recipe import Recipe


@dataclass(frozen=True, kw_only=True)
class EarlierModel:
    """The model that a continued run started from."""

    corpus_version: str
    weights: str  # the hash of its weights file
    steps: int  # these two also count the models that it was continued from
    epochs: float
    sample: bool


@dataclass(frozen=True, kw_only=True)
class ModelManifest(Manifest):
    """What a model translates, and how it was trained."""

    kind: ClassVar[str] = "model"
    newest_format: ClassVar[int] = 4

    direction: str  # the one that is used unless another is asked for
    directions: list[str]
    tags: list[str]  # the languages that it writes, in the order of the tokenizer's tags
    length_ratios: dict[str, float]  # target characters for each source character, by direction
    corpus_version: str
    tokenizer_version: str
    base_revision: str | None = None  # the commit of a pretrained base from the hub
    continued_from: EarlierModel | None = None
    sample: bool  # whether it learned from Jodi's sample sentences
    recipe: Recipe
    max_words: int = 30  # the corpus's limit for a side
    seed: int
    device: str
    precision: str
    torch: str
    languages: Languages
    hashes: dict[str, str] = field(default_factory=dict)  # SHA-256, by file name

    @property
    def default_beam(self) -> int:
        """The beam that it translates with, unless another is asked for."""
        return self.recipe.beam

    @classmethod
    def migrate(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Give a model of format 1, which had only one direction, the lists of later formats."""
        if "directions" in stored:
            return stored
        direction = stored["direction"]
        target = direction.partition("-")[2]
        return stored | {
            "directions": [direction],
            "tags": [target],
            "length_ratios": {direction: 1},
        }


@dataclass(frozen=True, kw_only=True)
class ExportedModelManifest(ModelManifest):
    """A model's manifest, cut down to the one direction that was exported."""

    kind: ClassVar[str] = "ctranslate2"
    newest_format: ClassVar[int] = 2

    character_bias: float = 0.0  # what its output layer adds to a piece's logit for each character

    @property
    def default_beam(self) -> int:
        """With the reward in its weights, half of the recipe's beam does as well."""
        if self.character_bias:
            return (self.recipe.beam + 1) // 2
        return self.recipe.beam


def read_model_manifest(folder: Path) -> ModelManifest:
    """Return the manifest of a trained model or of an exported one."""
    if ExportedModelManifest.is_in(folder):
        return ExportedModelManifest.read(folder)
    return ModelManifest.read(folder)
