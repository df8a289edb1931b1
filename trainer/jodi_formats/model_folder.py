"""A model folder: the names of its files, their hashes, and all that can be read without torch."""

from dataclasses import dataclass
from pathlib import Path

from jodi_formats.artifacts import hash_file
from jodi_formats.errors import JodiError
from jodi_formats.manifests.language import Languages
from jodi_formats.manifests.model import ModelManifest, read_model_manifest
from jodi_formats.recipe import Recipe
from jodi_formats.search_options import SearchOptions
from jodi_formats.tokenizer.folder import Tokenizer

WEIGHTS = "model.safetensors"
EXPORTED_WEIGHTS = "model.bin"  # in a CTranslate2 export
VOCABULARY_MAP = "vmap.txt"  # in an export too
ORDINARY_WORDS = "words.safetensors"  # by which names are told
CONFIG = "config.json"  # the architecture
TOKENIZER = "tokenizer"  # a copy of the tokenizer folder
METRICS = "metrics.json"  # the validation that the weights come from
CURVE = "curve.csv"  # every validation
RETRAIN = "retrain.json"  # a comparison with the model that this one replaced
SNAPSHOT = "snapshot"  # a second model folder, for the recipe's `snapshot_epoch`


@dataclass(frozen=True)
class ModelInfo:
    """A trained or exported model without its weights, set to one of its directions."""

    tokenizer: Tokenizer
    manifest: ModelManifest
    direction: str
    search_options: SearchOptions


def read_model_info(folder: Path, direction: str | None = None) -> ModelInfo:
    """Read a model's manifest and tokenizer, and check that they and the weights are whole."""
    manifest = read_model_manifest(folder)
    direction = direction or manifest.direction
    if direction not in manifest.directions:
        raise JodiError(f"{folder} translates {', '.join(manifest.directions)}, not {direction}.")
    for name in (WEIGHTS, EXPORTED_WEIGHTS, VOCABULARY_MAP):
        check_hash(folder, name, manifest)
    tokenizer = open_tokenizer(folder / TOKENIZER, manifest.recipe, manifest.languages)
    if tokenizer.manifest.version != manifest.tokenizer_version:
        raise JodiError(
            f"{folder / TOKENIZER} is not the tokenizer this model was trained with. "
            "Copy the whole model again."
        )
    options = search_options_for(manifest, direction, tokenizer)
    return ModelInfo(tokenizer, manifest, direction, options)


def open_tokenizer(folder: Path, recipe: Recipe, languages: Languages) -> Tokenizer:
    """Open a tokenizer folder so that it prepares text as the recipe asks."""
    accented = "".join(language.letters for language in languages.values())
    return Tokenizer(folder, recipe.text, accented if recipe.fold_accents else "")


def search_options_for(
    manifest: ModelManifest, direction: str, tokenizer: Tokenizer
) -> SearchOptions:
    """Return the options with which a model translates in one of its directions."""
    target = direction.partition("-")[2]
    return SearchOptions(
        tag=tokenizer.tags[manifest.tags.index(target)],
        reward=manifest.recipe.length_reward,
        length_ratio=manifest.length_ratios[direction],
        repeat_cost=manifest.recipe.repeat_cost,
    )


def hash_files(folder: Path, *names: str) -> dict[str, str]:
    """Return a manifest's `hashes`, for those of these files that the folder has."""
    return {name: hash_file(folder / name) for name in names if (folder / name).exists()}


def check_hash(folder: Path, name: str, manifest: ModelManifest) -> None:
    """Refuse a file that has changed. Earlier releases recorded no hash, and their files pass."""
    path = folder / name
    recorded = manifest.hashes.get(name)
    if recorded and not (path.exists() and hash_file(path) == recorded):
        raise JodiError(
            f"{path} is damaged or missing: it does not have the hash that the model's "
            "manifest records. Copy the whole model again, or fetch it with `dvc pull --force`."
        )
