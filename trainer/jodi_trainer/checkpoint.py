"""A model folder: weights, config and its own copy of the tokenizer."""

import json
import shutil
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from jodi_trainer.artifacts import read_manifest, write_json
from jodi_trainer.device import best_device
from jodi_trainer.errors import JodiError
from jodi_trainer.model import Model
from jodi_trainer.recipe import Recipe
from jodi_trainer.recurrent import Recurrent, RecurrentArchitecture
from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.transformer import Architecture, Transformer

WEIGHTS, CONFIG, TOKENIZER, SNAPSHOT = "model.safetensors", "config.json", "tokenizer", "snapshot"
_KINDS: dict[str, tuple[Any, Any]] = {
    Transformer.kind: (Transformer, Architecture),
    Recurrent.kind: (Recurrent, RecurrentArchitecture),
}


@dataclass(frozen=True)
class Checkpoint:
    model: Model
    tokenizer: Tokenizer
    manifest: dict[str, Any]
    recipe: Recipe


def _build(kind: str, settings: dict[str, Any]) -> Model:
    model, shape = _KINDS[kind]
    return model(shape(*(settings[field.name] for field in fields(shape))))


def new_model(recipe: Recipe, tokenizer: Tokenizer) -> Model:
    sizes = {"source_vocab_size": len(tokenizer.source), "vocab_size": len(tokenizer.target)}
    kind = Transformer.kind if recipe.cell == "transformer" else Recurrent.kind
    return _build(kind, sizes | asdict(recipe)).to(best_device())


def save_checkpoint(
    folder: Path, model: Model, weights: dict[str, Any], tokenizer: Tokenizer
) -> None:
    folder.mkdir(exist_ok=True)
    # Copied, since on a GPU a recurrent encoder's weights share one block of memory.
    (folder / WEIGHTS).write_bytes(save({name: w.cpu().clone() for name, w in weights.items()}))
    write_json(folder / CONFIG, {"model": model.kind, **asdict(model.architecture)})
    shutil.copytree(tokenizer.folder, folder / TOKENIZER, copy_function=shutil.copyfile)


def load_checkpoint(folder: Path) -> Checkpoint:
    manifest = read_manifest(folder, "model")
    recipe = Recipe(**manifest["recipe"])
    tokenizer = Tokenizer(folder / TOKENIZER, recipe.text)
    if tokenizer.manifest["version"] != manifest["tokenizer_version"]:
        raise JodiError(f"{folder / TOKENIZER} is not the tokenizer this model was trained with.")
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        model = _build(config["model"], config)
        model.load_state_dict(load_file(folder / WEIGHTS))
    except (SafetensorError, ValueError, KeyError, RuntimeError):
        raise JodiError(f"{folder} has damaged weights or config. Copy it again.") from None
    return Checkpoint(model.to(best_device()).eval(), tokenizer, manifest, recipe)
