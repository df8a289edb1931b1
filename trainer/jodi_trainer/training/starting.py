"""Where a run starts: from random weights, from a pretrained base, or from an earlier model."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from jodi_formats.artifacts import hash_file
from jodi_formats.corpus import Bitext, Corpus
from jodi_formats.errors import JodiError
from jodi_formats.hub import Base
from jodi_formats.manifests.model import EarlierModel
from jodi_formats.model_folder import METRICS, WEIGHTS, open_tokenizer
from jodi_formats.recipe import FIXED_BY_WEIGHTS, Recipe
from jodi_formats.seen import Seen, read_seen
from jodi_formats.tokenizer.folder import Tokenizer, write_words
from jodi_formats.tokenizer.pretrained import check_spelling, write_base_tokenizer
from jodi_trainer.models.base import Model
from jodi_trainer.models.checkpoint import load_checkpoint, new_model

# All but T5 translate already.
_BASE_RATES = {"T5": 1e-2, "Marian": 2e-3, "NLLB": 2e-3, "M2M100": 2e-3}


@dataclass(frozen=True)
class Start:
    model: Model
    tokenizer: Tokenizer
    recipe: Recipe
    tagged: list[str] = field(default_factory=list)  # the languages that have a tag already
    seen: Seen = field(default_factory=dict)
    earlier: EarlierModel | None = None  # the manifest's `continued_from`


def start_afresh(
    corpus: Corpus, groups: Sequence[Bitext], folder: Path | None, recipe: Recipe, scratch: Path
) -> Start:
    languages = corpus.languages
    own = groups if recipe.has_own_vocabulary else []
    sides = [s for g in own for s in g.sources], [t for g in own for t in g.targets]
    if recipe.words:
        write_words(scratch, sides, recipe.words, corpus.manifest.version)
    if recipe.base:
        write_base_tokenizer(
            scratch, Base.pin(recipe.base), languages[corpus.source], languages[corpus.target]
        )
    tokenizer = open_tokenizer(folder or scratch, recipe, languages)
    if recipe.base and tokenizer.manifest.base:
        check_spelling(recipe.base, tokenizer.source, languages[corpus.source].name, sides[0])
        check_spelling(recipe.base, tokenizer.target, languages[corpus.target].name, sides[1])
        if "learning_rate" in recipe.automatic:
            recipe = replace(recipe, learning_rate=_BASE_RATES[tokenizer.manifest.base.family])
    elif (tokenizer.manifest.base or tokenizer.manifest.words) and folder:
        raise JodiError(f"{folder} is not a BPE tokenizer of Jodi's own. Name another, or none.")
    return Start(new_model(recipe, tokenizer), tokenizer, recipe)


def start_from(previous: Path, corpus: Corpus, recipe: Recipe) -> Start:
    """The earlier model's shape and tokenizer stand."""
    earlier = load_checkpoint(previous, corpus.directions[0])
    kept = {name: getattr(earlier.manifest.recipe, name) for name in FIXED_BY_WEIGHTS}
    for name, value in kept.items():
        if name not in recipe.automatic and asdict(recipe)[name] != value:
            raise JodiError(
                f"{previous} has {name} {value}, and this run asks for {asdict(recipe)[name]}. "
                "Give the same settings, or train from scratch."
            )
    seen = read_seen(previous)
    if seen is None:
        raise JodiError(
            f"{previous} keeps no record of its training text. Train from scratch instead."
        )
    metrics, about = json.loads((previous / METRICS).read_bytes()), earlier.manifest
    before = about.continued_from
    record = EarlierModel(
        corpus_version=about.corpus_version,
        weights=hash_file(previous / WEIGHTS),
        steps=metrics["step"] + (before.steps if before else 0),
        epochs=round(metrics["epoch"] + (before.epochs if before else 0), 2),
        sample=about.sample,
    )
    recipe = replace(recipe, **kept)
    tokenizer = open_tokenizer(earlier.tokenizer.folder, recipe, corpus.languages)
    return Start(earlier.model, tokenizer, recipe, about.tags, seen, record)
