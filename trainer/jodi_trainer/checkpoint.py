"""A model folder: weights, config and its own copy of the tokenizer."""

import json
import shutil
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from jodi_trainer.artifacts import read_manifest, write_json
from jodi_trainer.device import best_device
from jodi_trainer.errors import JodiError
from jodi_trainer.model import Model
from jodi_trainer.pretrained import Pretrained, PretrainedArchitecture
from jodi_trainer.recipe import Recipe
from jodi_trainer.recurrent import Recurrent, RecurrentArchitecture
from jodi_trainer.search import Aim
from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.transformer import Architecture, Transformer

WEIGHTS, CONFIG, TOKENIZER, SNAPSHOT = "model.safetensors", "config.json", "tokenizer", "snapshot"
METRICS, RETRAIN = "metrics.json", "retrain.json"
_KINDS: dict[str, tuple[Any, Any]] = {
    Transformer.kind: (Transformer, Architecture),
    Recurrent.kind: (Recurrent, RecurrentArchitecture),
    Pretrained.kind: (Pretrained, PretrainedArchitecture),
}


@dataclass(frozen=True)
class Checkpoint:
    """A model, set to one of its directions."""

    model: Model
    tokenizer: Tokenizer
    manifest: dict[str, Any]
    recipe: Recipe
    direction: str
    aim: Aim


def _build(kind: str, settings: dict[str, Any]) -> Model:
    model, shape = _KINDS[kind]
    return model(shape(*(settings[field.name] for field in fields(shape))))


def new_model(recipe: Recipe, tokenizer: Tokenizer) -> Model:
    if recipe.base:
        return Pretrained.from_base(recipe.base).to(best_device())
    sizes = {"source_vocab_size": len(tokenizer.source), "vocab_size": len(tokenizer.target)}
    kind = Transformer.kind if recipe.cell == "transformer" else Recurrent.kind
    return _build(kind, sizes | asdict(recipe)).to(best_device())


def open_tokenizer(folder: Path, recipe: Recipe, languages: dict[str, Any]) -> Tokenizer:
    accented = "".join(language["letters"] for language in languages.values())
    return Tokenizer(folder, recipe.text, accented if recipe.fold_accents else "")


def aim_of(manifest: dict[str, Any], direction: str, tokenizer: Tokenizer) -> Aim:
    tag = tokenizer.tags[manifest["tags"].index(direction.partition("-")[2])]
    reward = Recipe(**manifest["recipe"]).length_reward
    return Aim(tag, reward, manifest["length_ratios"][direction])


def save_checkpoint(
    folder: Path, model: Model, weights: dict[str, Tensor], tokenizer: Tokenizer
) -> None:
    folder.mkdir(exist_ok=True)
    (folder / WEIGHTS).write_bytes(save(weights))
    write_json(folder / CONFIG, {"model": model.kind, **asdict(model.architecture)})
    shutil.copytree(tokenizer.folder, folder / TOKENIZER, copy_function=shutil.copyfile)


def read_model_manifest(folder: Path) -> dict[str, Any]:
    manifest = read_manifest(folder, "model")
    if manifest["format_version"] == 1:
        only = manifest["direction"]
        manifest |= {"directions": [only], "tags": only.split("-")[1:], "length_ratios": {only: 1}}
    return manifest


def load_checkpoint(folder: Path, direction: str | None = None) -> Checkpoint:
    manifest = read_model_manifest(folder)
    direction = direction or manifest["direction"]
    if direction not in manifest["directions"]:
        raise JodiError(
            f"{folder} translates {', '.join(manifest['directions'])}, not {direction}."
        )
    recipe = Recipe(**manifest["recipe"])
    tokenizer = open_tokenizer(folder / TOKENIZER, recipe, manifest["languages"])
    if tokenizer.manifest["version"] != manifest["tokenizer_version"]:
        raise JodiError(f"{folder / TOKENIZER} is not the tokenizer this model was trained with.")
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        model = _build(config["model"], config)
        model.load_weights(load_file(folder / WEIGHTS))
    except (SafetensorError, ValueError, KeyError, RuntimeError):
        raise JodiError(f"{folder} has damaged weights or config. Copy it again.") from None
    aim = aim_of(manifest, direction, tokenizer)
    return Checkpoint(model.to(best_device()).eval(), tokenizer, manifest, recipe, direction, aim)
