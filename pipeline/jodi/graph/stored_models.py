"""Tell whether a stored model is the one that a train stage is asked for, so that it can stay.

DVC runs every stage again after an upgrade, or when dvc.lock is lost, and training can take days.
A model's manifest names its corpus, tokenizer, directions and recipe. The two inputs that it does
not name are in a small file beside it.
"""

import json
from dataclasses import dataclass, fields
from pathlib import Path

from jodi.graph.behaviour import Versions, installed_versions
from jodi_formats.artifacts import write_json
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.manifests.tokenizer import TokenizerManifest
from jodi_formats.model_folder import (
    CONFIG,
    CURVE,
    METRICS,
    ORDINARY_WORDS,
    WEIGHTS,
    check_hash,
    read_model_info,
)
from jodi_formats.recipe import Recipe
from jodi_formats.seen import SEEN

RECORD = "behaviour.json"


@dataclass(frozen=True, kw_only=True)
class ModelRequest:
    """All the inputs of a train stage."""

    corpus: Path
    directions: str  # with commas between them
    recipe: Recipe  # before its automatic settings are chosen
    behaviours: tuple[str, ...]  # the names that the stage lists from behaviour.yaml
    tokenizer: Path | None = None  # None if the run brings its own
    continues: bool = False

    @property
    def versions(self) -> Versions:
        """The versions of the stage's behaviours in the Jodi that is running."""
        installed = installed_versions()
        return {name: installed[name] for name in self.behaviours}


def keep_if_current(folder: Path, request: ModelRequest) -> bool:
    """Tell whether the folder holds a whole model made from these inputs, and say so if it does."""
    try:
        manifest = _read_whole_model(folder)
        is_current = _has_inputs(manifest, request) and _has_behaviour(folder, manifest, request)
    except (JodiError, OSError, ValueError, KeyError):  # it is missing or damaged
        return False
    if is_current:
        print(f"Keeping {folder}, as its inputs are unchanged. To train it again, delete it.")
    return is_current


def write_record(folder: Path, request: ModelRequest) -> None:
    """Store beside a model the inputs that its manifest does not name."""
    write_json(folder / RECORD, {"versions": request.versions, "continue": request.continues})


def _read_whole_model(folder: Path) -> ModelManifest:
    for name in (WEIGHTS, CONFIG, METRICS, CURVE, SEEN):
        if not (folder / name).is_file():
            raise FileNotFoundError(folder / name)
    manifest = read_model_info(folder).manifest  # checks the weights and the tokenizer
    for name in (SEEN, ORDINARY_WORDS):
        check_hash(folder, name, manifest)
    return manifest


def _has_inputs(model: ModelManifest, request: ModelRequest) -> bool:
    """Compare the request with what the model's manifest says."""
    earlier = model.continued_from
    if earlier and not request.continues:
        return False
    if request.tokenizer:
        tokenizer = TokenizerManifest.read(request.tokenizer)
        if model.tokenizer_version != tokenizer.version:
            return False
    corpus = CorpusManifest.read(request.corpus)
    is_sample = corpus.sample or bool(earlier and earlier.sample)
    return (
        model.corpus_version == corpus.version
        and model.languages == corpus.languages
        and model.sample == is_sample
        and model.directions == Corpus(request.corpus, request.directions).directions
        and _has_settings(model.recipe, request.recipe)
    )


def _has_settings(stored: Recipe, requested: Recipe) -> bool:
    """Compare two recipes, apart from the values that the trainer chose for its machine."""
    if set(stored.automatic) != set(requested.automatic):
        return False
    given = {field.name for field in fields(Recipe)} - {"automatic", *requested.automatic}
    return all(getattr(stored, name) == getattr(requested, name) for name in given)


def _has_behaviour(folder: Path, model: ModelManifest, request: ModelRequest) -> bool:
    """Compare the request with the record beside the model. An early model has none to read."""
    record = json.loads((folder / RECORD).read_bytes())
    # Switching `continue` on asks for more training. The record is written after the model, so
    # after a kill between the two, only the manifest shows that this training was done.
    was_continuing = record["continue"] or model.continued_from is not None
    if request.continues and not was_continuing:
        return False
    return record["versions"] == request.versions
