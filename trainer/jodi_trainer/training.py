"""A training run: a corpus folder and a tokenizer folder in, a model folder out."""

import csv
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from safetensors.numpy import save

from jodi_trainer.artifacts import replacing, write_json, write_manifest
from jodi_trainer.checkpoint import METRICS, RETRAIN, SNAPSHOT, aim_of, save_checkpoint
from jodi_trainer.corpus import Corpus, Group
from jodi_trainer.device import product_dtype, reuse_freed_memory
from jodi_trainer.errors import JodiError
from jodi_trainer.feed import Feed
from jodi_trainer.loop import console, run
from jodi_trainer.recipe import Recipe
from jodi_trainer.seen import SEEN, add_seen
from jodi_trainer.sizing import fit_recipe
from jodi_trainer.starting import Start, start_afresh, start_from
from jodi_trainer.text import simplify_pairs
from jodi_trainer.validation import Validation


def train(
    corpus_folder: Path,
    tokenizer_folder: Path | None,
    direction: str,
    out: Path,
    recipe: Recipe,
    previous: Path | None = None,
) -> dict[str, Any]:
    """Train, save the checkpoint that validated best, and return its metrics.

    A word vocabulary, a pretrained base and a `previous` model each bring their own tokenizer.
    """
    corpus = Corpus(corpus_folder, direction)
    if (tokenizer_folder is None) != bool(recipe.has_own_vocabulary or previous):
        need = "has its own vocabulary, so give no" if tokenizer_folder else "needs a"
        raise JodiError(f"This run {need} tokenizer.")
    if recipe.has_own_vocabulary and len(corpus.directions) > 1:
        raise JodiError(
            "A model with a base or a word vocabulary serves one direction of one pair."
        )
    stale = [RETRAIN, *[SNAPSHOT] * (out / SNAPSHOT / SEEN).exists()]  # an earlier run's
    with (
        replacing(out, "model", own=stale) as folder,
        TemporaryDirectory() as scratch,
    ):
        whole = corpus.groups()
        groups = [_simplified(group, recipe) for group in whole]
        recipe = fit_recipe(recipe, groups)
        reuse_freed_memory()
        torch.manual_seed(recipe.seed)
        if previous:
            start = start_from(previous, corpus, recipe)
        else:
            start = start_afresh(corpus, groups, tokenizer_folder, recipe, Path(scratch))
        model, tokenizer, recipe = start.model, start.tokenizer, start.recipe
        about, seen = _describe(corpus, groups, start), save(add_seen(start.seen, whole))
        _announce(about, groups)

        validation, held_out = None, corpus.read("validation")
        if held_out[0]:
            aim = aim_of(about, about["direction"], tokenizer)
            validation = Validation(
                held_out, (groups[0].sources, groups[0].targets), tokenizer, aim
            )
        else:
            console.print("The validation split is empty, so the last checkpoint is kept.")
        tags = dict(zip(about["tags"], tokenizer.tags, strict=False))
        feed = Feed(groups, about["languages"], tokenizer, tags, recipe)

        curve: list[dict[str, float]] = []
        best: dict[str, float] = {}
        snapshot = recipe.snapshot_epoch
        for point in run(model, feed, validation, start.earlier["epochs"] if start.earlier else 0):
            curve.append(point)
            if point.get("validation_chrf++", 0) >= best.get("validation_chrf++", 0):
                best, weights = point, model.copy_weights()
            if snapshot and point["epoch"] >= snapshot:
                stopped = {**about, "recipe": {**about["recipe"], "epochs": snapshot}}
                save_checkpoint(folder / SNAPSHOT, model, weights, tokenizer)
                _write_record(folder / SNAPSHOT, best, curve, seen, stopped)
                snapshot = None
        save_checkpoint(folder, model, weights, tokenizer)
        _write_record(folder, best, curve, seen, about)
    return best


def _simplified(group: Group, recipe: Recipe) -> Group:
    sources, targets = simplify_pairs(group.sources, group.targets, recipe.text)
    return replace(group, sources=sources, targets=targets)


def _describe(corpus: Corpus, groups: Sequence[Group], start: Start) -> dict[str, Any]:
    recipe, device = start.recipe, start.model.device
    written = [group.target for group in groups] + [g.source for g in groups if recipe.reversing]
    tags, most = list(dict.fromkeys(start.tagged + written)), len(start.tokenizer.tags)
    if len(tags) > most:
        raise JodiError(f"One model can write {most} languages, not {len(tags)}. Mix fewer.")
    return {
        "direction": corpus.directions[0],
        "directions": corpus.directions,
        "tags": tags,
        # Reversed, so that real pairs overwrite synthetic ones.
        "length_ratios": {f"{g.source}-{g.target}": _length_ratio(g) for g in reversed(groups)},
        "corpus_version": corpus.manifest["version"],
        "tokenizer_version": start.tokenizer.manifest["version"],
        "continued_from": start.earlier,
        "sample": corpus.manifest["sample"] or bool(start.earlier and start.earlier["sample"]),
        "recipe": asdict(recipe),
        "seed": recipe.seed,
        "device": device.type,
        "precision": str(product_dtype(device)).removeprefix("torch."),
        "torch": str(torch.__version__),
        "languages": corpus.manifest["languages"],
    }


def _length_ratio(group: Group) -> float:
    sources, targets = (sum(map(len, side)) + len(side) for side in (group.sources, group.targets))
    return round(targets / sources, 3)


def _announce(about: dict[str, Any], groups: Sequence[Group]) -> None:
    pairs, recipe = sum(len(group.sources) for group in groups), about["recipe"]
    console.print(
        f"{'Continuing' if about['continued_from'] else 'Training'} "
        f"{', '.join(about['directions'])} on {pairs:,} pairs "
        f"({about['device']}, {about['precision']})"
    )
    if recipe["automatic"]:
        console.print("Chose " + ", ".join(f"{n} {recipe[n]}" for n in recipe["automatic"]))


def _write_record(
    folder: Path,
    best: dict[str, float],
    curve: list[dict[str, float]],
    seen: bytes,
    about: dict[str, Any],
) -> None:
    write_json(folder / METRICS, best)
    with (folder / "curve.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(best), lineterminator="\n")
        writer.writeheader()
        writer.writerows(curve)
    (folder / SEEN).write_bytes(seen)
    write_manifest(folder, "model", about)
