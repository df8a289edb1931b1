"""Helpers that the trainer's test files share."""

import csv
from pathlib import Path

from jodi_formats.recipe import Recipe

TINY = Recipe(width=64, feed_forward=128, batch_tokens=512, steps=6, validations=3)


def losses(folder):
    """Every training and validation loss in a model's curve."""
    curve = csv.DictReader(Path(folder, "curve.csv").read_text().splitlines())
    return [float(row[name]) for row in curve for name in ("train_loss", "validation_loss")]
