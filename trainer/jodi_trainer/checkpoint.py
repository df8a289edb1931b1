"""A model folder: weights, config and its own copy of the tokenizer."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from jodi_trainer.artifacts import read_manifest, write_json
from jodi_trainer.device import best_device
from jodi_trainer.errors import JodiError
from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.transformer import Architecture, Transformer

WEIGHTS, CONFIG, TOKENIZER = "model.safetensors", "config.json", "tokenizer"


@dataclass(frozen=True)
class Checkpoint:
    model: Transformer
    tokenizer: Tokenizer
    manifest: dict[str, Any]


def save_checkpoint(folder: Path, model: Transformer, tokenizer: Tokenizer) -> None:
    (folder / WEIGHTS).write_bytes(save(model.state_dict()))
    write_json(folder / CONFIG, {"model": "transformer", **asdict(model.architecture)})
    shutil.copytree(tokenizer.folder, folder / TOKENIZER, copy_function=shutil.copyfile)


def load_checkpoint(folder: Path) -> Checkpoint:
    manifest = read_manifest(folder, "model")
    tokenizer = Tokenizer(folder / TOKENIZER)
    if tokenizer.manifest["version"] != manifest["tokenizer_version"]:
        raise JodiError(f"{folder / TOKENIZER} is not the tokenizer this model was trained with.")
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        del config["model"]
        model = Transformer(Architecture(**config))
        model.load_state_dict(load_file(folder / WEIGHTS))
    except (SafetensorError, ValueError, RuntimeError):
        raise JodiError(f"{folder} has damaged weights or config. Copy it again.") from None
    return Checkpoint(model.to(best_device()).eval(), tokenizer, manifest)
