"""The training loop: a corpus folder and a tokenizer folder in, a model folder out."""

import csv
import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress

from jodi_trainer.artifacts import check_replaceable, replacing, write_json, write_manifest
from jodi_trainer.batches import Examples
from jodi_trainer.checkpoint import save_checkpoint
from jodi_trainer.corpus import Corpus
from jodi_trainer.device import best_device, product_dtype
from jodi_trainer.errors import JodiError
from jodi_trainer.loss import batch_loss
from jodi_trainer.optimiser import Optimiser
from jodi_trainer.recipe import Recipe
from jodi_trainer.schedule import Schedule
from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.transformer import Architecture, Transformer
from jodi_trainer.validation import Validation

_console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


def train(
    corpus_folder: Path, tokenizer_folder: Path, direction: str, out: Path, recipe: Recipe
) -> dict[str, Any]:
    """Train from scratch, save the checkpoint that validated best, and return its metrics."""
    check_replaceable(out, "model")
    corpus, tokenizer = Corpus(corpus_folder, direction), Tokenizer(tokenizer_folder)
    examples = Examples(*corpus.read("train"), tokenizer)
    sources, targets = corpus.read("validation")
    validation = Validation(sources, targets, tokenizer) if sources else None

    torch.manual_seed(recipe.seed)
    device = best_device()
    settings = {"vocab_size": len(tokenizer), **asdict(recipe)}
    architecture = Architecture(*(settings[field.name] for field in fields(Architecture)))
    model = Transformer(architecture).to(device)
    precision = str(product_dtype(device)).removeprefix("torch.")
    _console.print(
        f"Training {direction} on {len(examples.source.lengths):,} pairs ({device}, {precision})"
    )
    if validation is None:
        _console.print("The validation split is empty, so the last checkpoint is kept.")

    curve, best_weights = [], {}
    best: dict[str, float] = {}
    for point in _run(model, examples, validation, recipe):
        curve.append(point)
        if point.get("validation_chrf++", 0) >= best.get("validation_chrf++", 0):
            best, best_weights = point, deepcopy(model.state_dict())
    model.load_state_dict(best_weights)

    with replacing(out, "model") as folder:
        save_checkpoint(folder, model, tokenizer)
        write_json(folder / "metrics.json", best)
        with (folder / "curve.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(best), lineterminator="\n")
            writer.writeheader()
            writer.writerows(curve)
        manifest = {
            "direction": direction,
            "corpus_version": corpus.manifest["version"],
            "tokenizer_version": tokenizer.manifest["version"],
            "sample": corpus.manifest["sample"],
            "recipe": asdict(recipe),
            "seed": recipe.seed,
            "device": device.type,
            "precision": precision,
            "torch": str(torch.__version__),
            "languages": corpus.manifest["languages"],
        }
        write_manifest(folder, "model", manifest)
    return best


def _run(
    model: Transformer, examples: Examples, validation: Validation | None, recipe: Recipe
) -> Iterator[dict[str, float]]:
    """Spend the budget, pausing at even intervals to yield a point of the curve."""
    device = model.embedding.weight.device
    random = np.random.default_rng(recipe.seed)
    optimiser = Optimiser(model, recipe)
    epoch = examples.epoch(recipe.batch_tokens, random)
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
                    epoch = examples.epoch(recipe.batch_tokens, random)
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
