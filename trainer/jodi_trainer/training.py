"""The training loop: a corpus folder and a tokenizer folder in, a model folder out."""

import csv
import math
import shutil
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress

from jodi_trainer.artifacts import replacing, write_json, write_manifest
from jodi_trainer.batches import Examples
from jodi_trainer.checkpoint import SNAPSHOT, new_model, save_checkpoint
from jodi_trainer.corpus import Corpus
from jodi_trainer.device import product_dtype, reuse_freed_memory
from jodi_trainer.errors import JodiError
from jodi_trainer.loss import batch_loss
from jodi_trainer.model import Model
from jodi_trainer.optimiser import Optimiser
from jodi_trainer.recipe import Recipe
from jodi_trainer.schedule import Schedule
from jodi_trainer.seen import SEEN, fingerprint_file
from jodi_trainer.text import simplify_pairs
from jodi_trainer.tokenizer import Tokenizer, write_words
from jodi_trainer.validation import Validation

_console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


def train(
    corpus_folder: Path, tokenizer_folder: Path | None, direction: str, out: Path, recipe: Recipe
) -> dict[str, Any]:
    """Train from scratch, save the checkpoint that validated best, and return its metrics.

    A recipe with a word vocabulary makes its own, and takes no tokenizer folder.
    """
    corpus = Corpus(corpus_folder, direction)
    if (tokenizer_folder is None) != bool(recipe.words):
        need = "makes its own word vocabulary, so give no" if recipe.words else "needs a"
        raise JodiError(f"This recipe {need} tokenizer.")
    with replacing(out, "model") as folder, TemporaryDirectory() as scratch:
        training = corpus.read("train")
        seen = fingerprint_file(*training)
        training = simplify_pairs(*training, recipe.text)
        if recipe.words:
            write_words(Path(scratch), training, recipe.words, corpus.manifest["version"])
        tokenizer = Tokenizer(tokenizer_folder or Path(scratch), recipe.text)
        examples, held_out = Examples(*training, tokenizer), corpus.read("validation")
        validation = Validation(held_out, training, tokenizer) if held_out[0] else None
        del training

        reuse_freed_memory()
        torch.manual_seed(recipe.seed)
        model = new_model(recipe, tokenizer)
        about = _describe(corpus, tokenizer, model, recipe)
        _console.print(
            f"Training {direction} on {len(examples.source.lengths):,} pairs "
            f"({model.device}, {about['precision']})"
        )
        if validation is None:
            _console.print("The validation split is empty, so the last checkpoint is kept.")

        curve: list[dict[str, float]] = []
        best: dict[str, float] = {}
        snapshot = recipe.snapshot_epoch
        for point in _run(model, examples, validation, recipe):
            curve.append(point)
            if point.get("validation_chrf++", 0) >= best.get("validation_chrf++", 0):
                best, weights = point, deepcopy(model.state_dict())
            if snapshot and point["epoch"] >= snapshot:
                stopped = {**about, "recipe": {**about["recipe"], "epochs": snapshot}}
                save_checkpoint(folder / SNAPSHOT, model, weights, tokenizer)
                _write_record(folder / SNAPSHOT, best, curve, seen, stopped)
                snapshot = None
        save_checkpoint(folder, model, weights, tokenizer)
        _write_record(folder, best, curve, seen, about)
        has_snapshot = (folder / SNAPSHOT).exists()
    if not has_snapshot and (out / SNAPSHOT / SEEN).exists():  # an earlier run's
        shutil.rmtree(out / SNAPSHOT)
    return best


def _describe(corpus: Corpus, tokenizer: Tokenizer, model: Model, recipe: Recipe) -> dict[str, Any]:
    return {
        "direction": f"{corpus.source}-{corpus.target}",
        "corpus_version": corpus.manifest["version"],
        "tokenizer_version": tokenizer.manifest["version"],
        "sample": corpus.manifest["sample"],
        "recipe": asdict(recipe),
        "seed": recipe.seed,
        "device": model.device.type,
        "precision": str(product_dtype(model.device)).removeprefix("torch."),
        "torch": str(torch.__version__),
        "languages": corpus.manifest["languages"],
    }


def _write_record(
    folder: Path,
    best: dict[str, float],
    curve: list[dict[str, float]],
    seen: bytes,
    about: dict[str, Any],
) -> None:
    write_json(folder / "metrics.json", best)
    with (folder / "curve.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(best), lineterminator="\n")
        writer.writeheader()
        writer.writerows(curve)
    (folder / SEEN).write_bytes(seen)
    write_manifest(folder, "model", about)


def _run(
    model: Model, examples: Examples, validation: Validation | None, recipe: Recipe
) -> Iterator[dict[str, float]]:
    """Spend the budget, pausing at even intervals to yield a point of the curve."""
    device = model.device
    random = np.random.default_rng(recipe.seed)
    optimiser = Optimiser(model, recipe)
    epoch = examples.epoch(recipe.batch_tokens, random, recipe.batch_sentences)
    steps_per_epoch = len(epoch)
    schedule = Schedule(recipe, steps_per_epoch)
    step, spent = 0, 0.0
    with Progress(console=_console, transient=True, disable=not _console.is_terminal) as progress:
        bar = progress.add_task("Training", total=1)
        while spent < 1:
            pause = (math.floor(spent * recipe.validations + 1e-9) + 1) / recipe.validations
            total, tokens = torch.zeros((), device=device), 0
            model.train()
            while spent < pause:
                if not epoch:
                    epoch = examples.epoch(recipe.batch_tokens, random, recipe.batch_sentences)
                    model.drop.set_rate(schedule.dropout(step // steps_per_epoch))
                batch = examples.batch(epoch.pop(), device)
                loss = batch_loss(model, batch, recipe.label_smoothing)
                (loss / recipe.batch_tokens).backward()
                optimiser.step(schedule.rate(step))
                step, total, tokens = step + 1, total + loss.detach(), tokens + len(batch.labels)
                spent = schedule.spent(step)
                progress.update(bar, completed=spent)
            if not total.isfinite():
                raise JodiError(f"The loss is not a number at step {step}. Lower learning_rate.")
            point = {
                "step": step,
                "epoch": round(step / steps_per_epoch, 2),
                "train_loss": round(float(total) / tokens, 4),
                **(validation.measure(model) if validation else {}),
            }
            figures = "  ".join(f"{name} {value}" for name, value in point.items())
            _console.print(f"{spent:4.0%}  {figures}  ({schedule.seconds_left(spent):.0f} s left)")
            yield point
