"""Make a model, and save or load its weights, its config and its copy of the tokenizer."""

import json
import shutil
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from jodi_formats.artifacts import write_json
from jodi_formats.errors import JodiError
from jodi_formats.hub import Base
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.model_folder import CONFIG, TOKENIZER, WEIGHTS, ModelInfo, read_model_info
from jodi_formats.recipe import Recipe
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_trainer.device import best_device
from jodi_trainer.models.base import Model
from jodi_trainer.models.pretrained import Pretrained, PretrainedArchitecture
from jodi_trainer.models.recurrent import Recurrent, RecurrentArchitecture
from jodi_trainer.models.transformer import Transformer, TransformerArchitecture

# Each kind's model class and architecture class.
_CLASSES: dict[str, tuple[Any, Any]] = {
    Transformer.kind: (Transformer, TransformerArchitecture),
    Recurrent.kind: (Recurrent, RecurrentArchitecture),
    Pretrained.kind: (Pretrained, PretrainedArchitecture),
}


@dataclass(frozen=True)
class Checkpoint(ModelInfo):
    """A stored model, with its weights loaded."""

    model: Model


def _build(kind: str, settings: dict[str, Any]) -> Model:
    model_class, architecture_class = _CLASSES[kind]
    # A field that an earlier release did not write takes its default.
    names = {field.name for field in fields(architecture_class)}
    needed = {name: value for name, value in settings.items() if name in names}
    return model_class(architecture_class(**needed))


def new_model(recipe: Recipe, tokenizer: Tokenizer) -> Model:
    """Make the model that a recipe describes, with random weights or with a pretrained base's."""
    if base := tokenizer.manifest.base:
        return Pretrained.from_base(Base(base.name, base.revision)).to(best_device())
    sizes = {"source_vocab_size": len(tokenizer.source), "vocab_size": len(tokenizer.target)}
    kind = Transformer.kind if recipe.cell == "transformer" else Recurrent.kind
    model = _build(kind, sizes | asdict(recipe))
    if isinstance(model, Transformer) and model.composition:
        model.composition.set_parts(tokenizer.source.halves)
    return model.to(best_device())


def save_checkpoint(
    folder: Path, model: Model, weights: dict[str, Tensor], tokenizer: Tokenizer
) -> None:
    """Write `weights`, with the config and the tokenizer that they need, into a model folder."""
    folder.mkdir(exist_ok=True)
    (folder / WEIGHTS).write_bytes(save(weights))
    write_json(folder / CONFIG, {"model": model.kind, **asdict(model.architecture)})
    shutil.copytree(tokenizer.folder, folder / TOKENIZER, copy_function=shutil.copyfile)


def load_checkpoint(folder: Path, direction: str | None = None) -> Checkpoint:
    """Load a model folder onto the chosen device, ready to translate in one of its directions."""
    ModelManifest.read(folder)  # refuses an export, which has no torch weights
    info = read_model_info(folder, direction)
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        model = _build(config["model"], config)
        model.load_weights(load_file(folder / WEIGHTS))
    except (SafetensorError, ValueError, KeyError, TypeError, RuntimeError):
        raise JodiError(f"{folder} has damaged weights or config. Copy it again.") from None
    return Checkpoint(**vars(info), model=model.to(best_device()).eval())
