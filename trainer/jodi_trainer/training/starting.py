"""Where a run starts: from random weights, from a pretrained base, or from an earlier model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch

from jodi_formats.artifacts import hash_file
from jodi_formats.corpus import Bitext, Corpus
from jodi_formats.errors import JodiError
from jodi_formats.hub import Base
from jodi_formats.manifests.model import EarlierModel, ModelManifest
from jodi_formats.model_folder import METRICS, WEIGHTS, open_tokenizer
from jodi_formats.ordinary_words import Checksums, read_checksums
from jodi_formats.recipe import FIXED_BY_WEIGHTS, Recipe
from jodi_formats.seen import Seen, read_seen
from jodi_formats.tokenizer.folder import Tokenizer, write_words
from jodi_formats.tokenizer.pretrained import check_spelling, write_base_tokenizer
from jodi_trainer.data.lexicon import learn_lexicon
from jodi_trainer.models.base import Model
from jodi_trainer.models.checkpoint import load_checkpoint, new_model
from jodi_trainer.models.transformer import Transformer

# All but T5 translate already, and so need smaller steps.
_BASE_LEARNING_RATES = {"T5": 1e-2, "Marian": 2e-3, "NLLB": 2e-3, "M2M100": 2e-3}


@dataclass(frozen=True)
class StartingPoint:
    """A model that is ready to train, with its tokenizer and its final recipe."""

    model: Model
    tokenizer: Tokenizer
    recipe: Recipe
    # The rest is what a continued run takes over from the earlier model.
    tagged_languages: list[str] = field(default_factory=list)
    seen: Seen = field(default_factory=dict)
    ordinary_words: Checksums = field(default_factory=dict)
    continued_from: EarlierModel | None = None


def start_afresh(
    corpus: Corpus,
    bitexts: Sequence[Bitext],
    tokenizer_folder: Path | None,
    recipe: Recipe,
    scratch: Path,
) -> StartingPoint:
    """Make a new model. Without a `tokenizer_folder`, the recipe's vocabulary goes in `scratch`."""
    if tokenizer_folder:
        tokenizer = open_tokenizer(tokenizer_folder, recipe, corpus.languages)
        if tokenizer.manifest.base or tokenizer.manifest.words:
            raise JodiError(
                f"{tokenizer_folder} is not a BPE tokenizer of Jodi's own. Name another, or none."
            )
    else:
        tokenizer = _make_tokenizer(corpus, bitexts, recipe, scratch)
    base = tokenizer.manifest.base
    if base and "learning_rate" in recipe.automatic:
        recipe = replace(recipe, learning_rate=_BASE_LEARNING_RATES[base.family])
    return StartingPoint(new_model(recipe, tokenizer), tokenizer, recipe)


def give_lexicon(start: StartingPoint, bitexts: Sequence[Bitext]) -> None:
    """Count the lexicon of a model that has one."""
    if isinstance(start.model, Transformer) and start.recipe.lexicon:
        lexicon = learn_lexicon(bitexts, start.tokenizer, start.recipe)
        start.model.fill_lexicon(*map(torch.from_numpy, lexicon))


def _make_tokenizer(
    corpus: Corpus, bitexts: Sequence[Bitext], recipe: Recipe, folder: Path
) -> Tokenizer:
    """Make a tokenizer of each side's commonest words, or take a pretrained base's."""
    sources = [sentence for bitext in bitexts for sentence in bitext.sources]
    targets = [sentence for bitext in bitexts for sentence in bitext.targets]
    source_language = corpus.languages[corpus.source]
    target_language = corpus.languages[corpus.target]
    if recipe.words:
        write_words(folder, [sources, targets], recipe.words, corpus.manifest.version)
    if recipe.base:
        write_base_tokenizer(folder, Base.pin(recipe.base), source_language, target_language)
    tokenizer = open_tokenizer(folder, recipe, corpus.languages)
    if recipe.base:
        check_spelling(recipe.base, tokenizer.source, source_language.name, sources)
        check_spelling(recipe.base, tokenizer.target, target_language.name, targets)
    return tokenizer


def start_from(previous: Path, corpus: Corpus, recipe: Recipe) -> StartingPoint:
    """Load an earlier model to train further. Its shape and its tokenizer cannot change."""
    earlier = load_checkpoint(previous, corpus.directions[0])
    fixed = {name: getattr(earlier.manifest.recipe, name) for name in FIXED_BY_WEIGHTS}
    for name, value in fixed.items():
        asked = getattr(recipe, name)
        if name not in recipe.automatic and asked != value:
            raise JodiError(
                f"{previous} has {name} {value}, and this run asks for {asked}. "
                "Give the same settings, or train from scratch."
            )
    seen = read_seen(previous)
    if seen is None:
        raise JodiError(
            f"{previous} keeps no record of its training text. Train from scratch instead."
        )
    recipe = replace(recipe, **fixed)
    return StartingPoint(
        model=earlier.model,
        tokenizer=open_tokenizer(earlier.tokenizer.folder, recipe, corpus.languages),
        recipe=recipe,
        tagged_languages=earlier.manifest.tags,
        seen=seen,
        ordinary_words=read_checksums(previous, earlier.manifest),
        continued_from=_describe_earlier(previous, earlier.manifest),
    )


def _describe_earlier(folder: Path, manifest: ModelManifest) -> EarlierModel:
    metrics = json.loads((folder / METRICS).read_bytes())
    steps, epochs = metrics["step"], metrics["epoch"]
    if manifest.continued_from:
        steps += manifest.continued_from.steps
        epochs += manifest.continued_from.epochs
    return EarlierModel(
        corpus_version=manifest.corpus_version,
        weights=hash_file(folder / WEIGHTS),
        steps=steps,
        epochs=round(epochs, 2),
        sample=manifest.sample,
    )
