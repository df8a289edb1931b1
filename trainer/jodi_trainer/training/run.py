"""A training run.

in:  a corpus folder, a tokenizer folder and a recipe
out: a model folder
"""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from jodi_formats.artifacts import replacing, resume_file
from jodi_formats.corpus import Bitext, Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import ModelManifest, read_model_manifest
from jodi_formats.model_folder import ORDINARY_WORDS, RETRAIN, SNAPSHOT
from jodi_formats.ordinary_words import record_ordinary_words
from jodi_formats.recipe import Recipe
from jodi_formats.seen import SEEN, add_seen
from jodi_formats.simple_text import simplify_pairs
from jodi_trainer.data.feed import Feed
from jodi_trainer.data.weighting import check_given_weights
from jodi_trainer.device import explaining_full_memory
from jodi_trainer.memory import reuse_freed_memory
from jodi_trainer.processes import ONE_PROCESS, ProcessGroup
from jodi_trainer.training import console
from jodi_trainer.training.loop import run_loop
from jodi_trainer.training.resuming import ResumeFile
from jodi_trainer.training.saving import CurvePoint, make_manifest, save_model
from jodi_trainer.training.sizing import fit_recipe
from jodi_trainer.training.starting import give_lexicon, start_afresh, start_from
from jodi_trainer.training.validation import prepare_validation


def train(
    corpus: Corpus,
    tokenizer_folder: Path | None,
    out: Path,
    recipe: Recipe,
    previous: Path | None = None,
    processes: ProcessGroup = ONE_PROCESS,
) -> CurvePoint:
    """Train a model, save the weights that validated best in `out`, and return their metrics.

    With `previous`, training continues from that model. Such a run needs no `tokenizer_folder`,
    and nor does one with a word vocabulary or a pretrained base.
    """
    _check_vocabulary(corpus, tokenizer_folder, recipe, previous)
    if recipe.weights:
        origins = corpus.manifest.origins
        check_given_weights(recipe.weights, [n for n in origins if origins[n].sizes["train"]])
    console.quiet = not processes.is_leader
    output = replacing(out, ModelManifest, optional_files=_stale_files(out))
    with (
        output if processes.is_leader else nullcontext() as folder,
        TemporaryDirectory() as scratch,
        explaining_full_memory("Lower batch_tokens, or choose a smaller model."),
    ):
        # Read the training pairs, and choose the settings that the recipe leaves open.
        bitexts = [_simplified(bitext, recipe) for bitext in corpus.bitexts]
        earlier_recipe = read_model_manifest(previous).recipe if previous else None
        recipe = fit_recipe(recipe, bitexts, processes, earlier_recipe)

        # Make the model.
        reuse_freed_memory()
        torch.manual_seed(recipe.seed)
        if previous:
            start = start_from(previous, corpus, recipe)
        else:
            start = start_afresh(corpus, bitexts, tokenizer_folder, recipe, Path(scratch))
        manifest = make_manifest(corpus, bitexts, start)
        _announce(manifest, bitexts)
        give_lexicon(start, bitexts)

        # Train it.
        validation = prepare_validation(corpus, bitexts[0], start, manifest)
        feed = Feed(bitexts, start.tokenizer, manifest)
        resume = ResumeFile(resume_file(out), manifest)
        state = run_loop(start.model, start.recipe, feed, validation, resume, processes)
        if folder is None:  # only the leader saves
            return {}

        # Save it, with a record of the sentences that it must never be scored on.
        trained_on: Sequence[Bitext] = corpus.bitexts
        if recipe.text == "full":  # the record needs the text as it was before simplifying
            trained_on = feed.pairs_reached(state.progress.position)
        seen = add_seen(start.seen, trained_on, manifest.languages)
        words = None
        if recipe.checks_names:
            # An earlier release's model has no record, and may have learnt any of these pairs.
            learnt = bitexts if previous else trained_on
            words = record_ordinary_words(learnt, manifest.languages, start.ordinary_words)
        save_model(folder, start, state.history, seen, words, manifest)
        if state.snapshot.curve:
            stopped = replace(manifest, recipe=replace(start.recipe, epochs=recipe.snapshot_epoch))
            save_model(folder / SNAPSHOT, start, state.snapshot, seen, words, stopped)
    return state.history.best


def _check_vocabulary(
    corpus: Corpus, tokenizer_folder: Path | None, recipe: Recipe, previous: Path | None
) -> None:
    brings_vocabulary = recipe.has_own_vocabulary or previous is not None
    if brings_vocabulary and tokenizer_folder:
        raise JodiError("This run has its own vocabulary, so give no tokenizer.")
    if not brings_vocabulary and not tokenizer_folder:
        raise JodiError("This run needs a tokenizer.")
    if recipe.has_own_vocabulary and len(corpus.directions) > 1:
        raise JodiError(
            "A model with a base or a word vocabulary serves one direction of one pair."
        )


def _stale_files(out: Path) -> list[str]:
    """Name what an earlier run may have left in `out`, which must not pass for this run's."""
    names = [RETRAIN, ORDINARY_WORDS]
    if (out / SNAPSHOT / SEEN).exists():  # or else the folder is the user's
        names.append(SNAPSHOT)
    return names


def _simplified(bitext: Bitext, recipe: Recipe) -> Bitext:
    sources, targets = simplify_pairs(bitext.sources, bitext.targets, recipe.text)
    return replace(bitext, sources=sources, targets=targets)


def _announce(manifest: ModelManifest, bitexts: Sequence[Bitext]) -> None:
    recipe = manifest.recipe
    verb = "Continuing" if manifest.continued_from else "Training"
    pairs = sum(len(bitext.sources) for bitext in bitexts)
    console.print(
        f"{verb} {', '.join(manifest.directions)} on {pairs:,} pairs "
        f"({manifest.device}, {manifest.precision})"
    )
    if recipe.base and manifest.base_revision:
        console.print(f"The base is {recipe.base.partition('@')[0]}@{manifest.base_revision}")
    if recipe.automatic:
        chosen = (f"{name} {getattr(recipe, name)}" for name in recipe.automatic)
        console.print(f"Chose {', '.join(chosen)}")
