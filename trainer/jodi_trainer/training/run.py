"""A training run: a corpus folder and a tokenizer folder in, a model folder out."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from jodi_formats.artifacts import replacing, resume_file
from jodi_formats.corpus import Bitext, Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import ModelManifest, read_model_manifest
from jodi_formats.model_folder import RETRAIN, SNAPSHOT, search_options_for
from jodi_formats.recipe import Recipe
from jodi_formats.seen import SEEN, add_seen, find_seen, name_first_pair, pack_seen
from jodi_formats.simple_text import simplify_pairs
from jodi_trainer.data.feed import Feed
from jodi_trainer.device import explaining_full_memory, product_dtype
from jodi_trainer.memory import reuse_freed_memory
from jodi_trainer.processes import ONE_PROCESS, ProcessGroup
from jodi_trainer.training.loop import console, run_training
from jodi_trainer.training.resuming import Resumption
from jodi_trainer.training.sizing import fit_recipe
from jodi_trainer.training.starting import Start, start_afresh, start_from
from jodi_trainer.training.validation import Validation, choose_pairs

_MOST_SAMPLED = 100_000  # a split is stored shuffled, so its head is a fair sample


def train(
    corpus: Corpus,
    tokenizer_folder: Path | None,
    out: Path,
    recipe: Recipe,
    previous: Path | None = None,
    processes: ProcessGroup = ONE_PROCESS,
) -> dict[str, Any]:
    """Train, save the checkpoint that validated best, and return its metrics.

    A word vocabulary, a pretrained base and a `previous` model each bring their own tokenizer.
    """
    if (tokenizer_folder is None) != bool(recipe.has_own_vocabulary or previous):
        need = "has its own vocabulary, so give no" if tokenizer_folder else "needs a"
        raise JodiError(f"This run {need} tokenizer.")
    if recipe.has_own_vocabulary and len(corpus.directions) > 1:
        raise JodiError(
            "A model with a base or a word vocabulary serves one direction of one pair."
        )
    console.quiet = not processes.is_leader
    stale = [RETRAIN]  # an earlier run's
    if (out / SNAPSHOT / SEEN).exists():
        stale.append(SNAPSHOT)
    with (
        replacing(out, ModelManifest, own=stale)
        if processes.is_leader
        else nullcontext() as folder,
        TemporaryDirectory() as scratch,
        explaining_full_memory("Lower batch_tokens, or choose a smaller model."),
    ):
        groups = [_simplified(group, recipe) for group in corpus.bitexts]
        shaped = read_model_manifest(previous).recipe if previous else None
        recipe = fit_recipe(recipe, groups, processes, shaped)
        reuse_freed_memory()
        torch.manual_seed(recipe.seed)
        if previous:
            start = start_from(previous, corpus, recipe)
        else:
            start = start_afresh(corpus, groups, tokenizer_folder, recipe, Path(scratch))
        model, tokenizer, recipe = start.model, start.tokenizer, start.recipe
        about = _describe(corpus, groups, start)
        _announce(about, groups)

        validation = _prepare_validation(corpus, groups[0], start, about)
        tags = dict(zip(about.tags, tokenizer.tags, strict=False))
        head_start = start.earlier.epochs if start.earlier else 0
        feed = Feed(groups, about.languages, tokenizer, tags, recipe, head_start)
        run = run_training(model, feed, validation, Resumption(resume_file(out), about), processes)
        if folder is None:
            return {}
        read = feed.read_by(run.progress.place) if recipe.text == "full" else None
        seen = pack_seen(add_seen(start.seen, read or corpus.bitexts, about.languages))
        run.record.save(folder, model, tokenizer, seen, about)
        if run.snapshot.curve:
            stopped = replace(about, recipe=replace(recipe, epochs=recipe.snapshot_epoch))
            run.snapshot.save(folder / SNAPSHOT, model, tokenizer, seen, stopped)
    return run.record.best


def _prepare_validation(
    corpus: Corpus, training: Bitext, start: Start, about: ModelManifest
) -> Validation | None:
    """Pairs that an earlier model trained on would favour the checkpoint that has changed least."""
    sources, targets = corpus.read("validation", _MOST_SAMPLED)
    sides = {corpus.source: sources, corpus.target: targets}
    seen = find_seen(start.seen, sides, about.languages)
    if seen.any():
        console.print(
            f"Left out: {seen.sum():,} of {len(seen):,} validation pairs, such as "
            f"{name_first_pair(sources, targets, seen)}. A side of each was trained on."
        )
    unseen = [list(compress(side, ~seen)) for side in (sources, targets)]
    pairs = choose_pairs(unseen, start.tokenizer, timed=bool(start.recipe.minutes))
    if not pairs:
        console.print("There is no pair to validate on, so the last checkpoint is kept.")
        return None
    options = search_options_for(about, about.direction, start.tokenizer)
    trained_on = training.sources, training.targets
    return Validation(pairs, trained_on, start.tokenizer, options, start.recipe)


def _simplified(group: Bitext, recipe: Recipe) -> Bitext:
    sources, targets = simplify_pairs(group.sources, group.targets, recipe.text)
    return replace(group, sources=sources, targets=targets)


def _describe(corpus: Corpus, groups: Sequence[Bitext], start: Start) -> ModelManifest:
    recipe, device = start.recipe, start.model.device
    written = [group.target for group in groups] + [g.source for g in groups if recipe.reversing]
    tags, most = list(dict.fromkeys(start.tagged + written)), len(start.tokenizer.tags)
    if len(tags) > most:
        raise JodiError(f"One model can write {most} languages, not {len(tags)}. Mix fewer.")
    base = start.tokenizer.manifest.base
    return ModelManifest(
        direction=corpus.directions[0],
        directions=corpus.directions,
        tags=tags,
        # Reversed, so that real pairs overwrite synthetic ones.
        length_ratios={f"{g.source}-{g.target}": _length_ratio(g) for g in reversed(groups)},
        corpus_version=corpus.manifest.version,
        tokenizer_version=start.tokenizer.manifest.version,
        base_revision=base.revision if base else None,
        continued_from=start.earlier,
        sample=corpus.manifest.sample or bool(start.earlier and start.earlier.sample),
        recipe=recipe,
        max_words=corpus.manifest.max_words,
        seed=recipe.seed,
        device=device.type,
        precision=str(product_dtype(device)).removeprefix("torch."),
        torch=str(torch.__version__),
        languages=corpus.languages,
    )


def _length_ratio(group: Bitext) -> float:
    sample = group.sources[:_MOST_SAMPLED], group.targets[:_MOST_SAMPLED]
    sources, targets = (sum(map(len, side)) + len(side) for side in sample)
    return round(targets / sources, 3)


def _announce(about: ModelManifest, groups: Sequence[Bitext]) -> None:
    pairs, recipe = sum(len(group.sources) for group in groups), about.recipe
    console.print(
        f"{'Continuing' if about.continued_from else 'Training'} "
        f"{', '.join(about.directions)} on {pairs:,} pairs "
        f"({about.device}, {about.precision})"
    )
    if recipe.base and about.base_revision:
        console.print(f"The base is {recipe.base.partition('@')[0]}@{about.base_revision}")
    if recipe.automatic:
        console.print("Chose " + ", ".join(f"{n} {getattr(recipe, n)}" for n in recipe.automatic))
