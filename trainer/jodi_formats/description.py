"""All that a stored model says about itself. It needs no torch, so an exported one shares it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jodi_formats.artifacts import is_artifact, read_manifest
from jodi_formats.errors import JodiError
from jodi_formats.hashes import check_hash
from jodi_formats.recipe import Recipe
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_formats.tokenizer.vocabulary import BOS

TOKENIZER, EXPORTED = "tokenizer", "ctranslate2"
WEIGHTS, EXPORTED_WEIGHTS = "model.safetensors", "model.bin"
CONFIG, SNAPSHOT = "config.json", "snapshot"
METRICS, RETRAIN = "metrics.json", "retrain.json"
MAX_BEAM = 64

Found = list[tuple[float, str]]  # a sentence's translations with their scores, the best first


@dataclass(frozen=True)
class Aim:
    """What to write. A small model stops short, so each character up to the expected length earns
    `reward`. With none, the best mean log probability wins.
    """

    tag: int = BOS
    reward: float = 0.0
    length_ratio: float = 1.0

    def most_reward(self, source: str) -> float:
        return (len(source) + 1) * self.length_ratio * self.reward


@dataclass(frozen=True)
class Description:
    """Set to one of the model's directions."""

    tokenizer: Tokenizer
    manifest: dict[str, Any]
    recipe: Recipe
    direction: str
    aim: Aim


def check_beam(beam: int) -> None:
    if not 1 <= beam <= MAX_BEAM:
        raise JodiError(f"The beam must be from 1 to {MAX_BEAM}, not {beam}.")


def open_tokenizer(folder: Path, recipe: Recipe, languages: dict[str, Any]) -> Tokenizer:
    accented = "".join(language["letters"] for language in languages.values())
    return Tokenizer(folder, recipe.text, accented if recipe.fold_accents else "")


def aim_of(manifest: dict[str, Any], direction: str, tokenizer: Tokenizer) -> Aim:
    tag = tokenizer.tags[manifest["tags"].index(direction.partition("-")[2])]
    reward = Recipe(**manifest["recipe"]).length_reward
    return Aim(tag, reward, manifest["length_ratios"][direction])


def read_model_manifest(folder: Path) -> dict[str, Any]:
    if is_artifact(folder, EXPORTED):
        return read_manifest(folder, EXPORTED)
    manifest = read_manifest(folder, "model")
    if manifest["format_version"] == 1:
        only = manifest["direction"]
        manifest |= {"directions": [only], "tags": only.split("-")[1:], "length_ratios": {only: 1}}
    return manifest


def describe(folder: Path, direction: str | None = None) -> Description:
    manifest = read_model_manifest(folder)
    direction = direction or manifest["direction"]
    if direction not in manifest["directions"]:
        raise JodiError(
            f"{folder} translates {', '.join(manifest['directions'])}, not {direction}."
        )
    for name in (WEIGHTS, EXPORTED_WEIGHTS):
        check_hash(folder, name, manifest)
    recipe = Recipe(**manifest["recipe"])
    tokenizer = open_tokenizer(folder / TOKENIZER, recipe, manifest["languages"])
    if tokenizer.manifest["version"] != manifest["tokenizer_version"]:
        raise JodiError(
            f"{folder / TOKENIZER} is not the tokenizer this model was trained with. "
            "Copy the whole model again."
        )
    return Description(
        tokenizer, manifest, recipe, direction, aim_of(manifest, direction, tokenizer)
    )
