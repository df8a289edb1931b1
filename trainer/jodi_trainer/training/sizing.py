"""The rules by which a recipe's automatic settings follow the corpus, the budget and the device."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import torch

from jodi_formats.corpus import Bitext
from jodi_formats.recipe import Recipe
from jodi_trainer.data.feed import draws_per_epoch
from jodi_trainer.device import best_device, product_dtype
from jodi_trainer.processes import ONE_PROCESS, ProcessGroup

_PIECES_PER_WORD = 1.6


@dataclass(frozen=True)
class _Size:
    layers: int
    width: int
    feed_forward: int
    heads: int
    learning_rate: float
    batch_tokens: int
    least_pairs: int
    least_tokens: float  # the training that it needs to pass the size below
    tokens_a_minute: float  # on two CPU cores with bf16


_SIZES = (
    _Size(2, 128, 384, 4, 6e-3, 512, 0, 0, 1.6e6),
    _Size(2, 192, 512, 4, 6e-3, 1024, 0, 2e6, 1e6),
    _Size(3, 256, 1024, 4, 3e-3, 2048, 30_000, 2e7, 4e5),
    _Size(6, 512, 2048, 8, 1.5e-3, 8192, 500_000, 3e8, 6e4),
)


def _shape_of(size: _Size) -> dict[str, int]:
    layers = {"encoder_layers": size.layers, "decoder_layers": size.layers}
    return layers | {"width": size.width, "feed_forward": size.feed_forward, "heads": size.heads}


def _weights_in(shape: Mapping[str, int]) -> int:
    """About how many a Transformer's layers have."""
    layers = shape["encoder_layers"] + shape["decoder_layers"]
    return layers * shape["width"] * (5 * shape["width"] + 2 * shape["feed_forward"])


def _size_of(trained: Recipe) -> _Size:
    """The row for a model that exists. One of another shape has the nearest, at its own rate."""
    shape = asdict(trained)
    nearest = min(
        _SIZES, key=lambda size: abs(math.log(_weights_in(_shape_of(size)) / _weights_in(shape)))
    )
    if trained.base or any(shape[name] != value for name, value in _shape_of(nearest).items()):
        return replace(nearest, learning_rate=trained.learning_rate)
    return nearest


def _speed() -> float:
    """Nominal, so that the choice does not change with a machine's load."""
    device = best_device()
    if device.type == "cuda":
        return 30
    return (torch.get_num_threads() / 2) ** 0.5 / (1 if product_dtype(device).itemsize == 2 else 2)


def _tokens_an_epoch(groups: Sequence[Bitext]) -> float:
    total = 0.0
    for group, draws in zip(groups, draws_per_epoch(groups), strict=True):
        pairs = list(zip(group.sources[:1000], group.targets[:1000], strict=True))
        words = sum(max(side.count(" ") for side in pair) + 2 for pair in pairs) / len(pairs)
        total += draws * words * _PIECES_PER_WORD
    return total


def _batch_tokens(recipe: Recipe, size: _Size) -> int:
    """Small batches give more updates for the time, but less training for a count of steps."""
    if "batch_tokens" not in recipe.automatic:
        return recipe.batch_tokens
    counted = recipe.steps and "steps" not in recipe.automatic
    return max(size.batch_tokens, recipe.batch_tokens) if counted else size.batch_tokens


def _tokens_in_budget(recipe: Recipe, size: _Size, an_epoch: float, speed: float) -> float:
    budgets = (
        (recipe.steps, _batch_tokens(recipe, size)),
        (recipe.epochs, an_epoch),
        (recipe.minutes, size.tokens_a_minute * speed),
    )
    return min(budget * tokens for budget, tokens in budgets if budget)


def _only_automatic(recipe: Recipe, **chosen: Any) -> Recipe:
    return replace(recipe, **{name: v for name, v in chosen.items() if name in recipe.automatic})


def fit_recipe(
    recipe: Recipe,
    groups: Sequence[Bitext],
    processes: ProcessGroup = ONE_PROCESS,
    earlier: Recipe | None = None,
) -> Recipe:
    """Choose the automatic settings, to suit the shape of an `earlier` model if one continues."""
    return _fit(recipe, groups, processes.sum(_speed()), earlier)[0]


def words_in_budget(recipe: Recipe, groups: Sequence[Bitext]) -> float:
    """About how many words, of both sides, the run will read."""
    return 2 * _fit(recipe, groups, _speed())[1] / _PIECES_PER_WORD


def _fit(
    recipe: Recipe, groups: Sequence[Bitext], speed: float, earlier: Recipe | None = None
) -> tuple[Recipe, float]:
    pairs, an_epoch = sum(len(group.sources) for group in groups), _tokens_an_epoch(groups)
    steps = 4000 if best_device().type == "cpu" else 100_000
    epochs = round((150 if recipe.base else 1500) / max(pairs, 1000) ** (1 / 3))
    recipe = _only_automatic(recipe, steps=steps, epochs=epochs)
    affordable = [
        size
        for size in _SIZES
        if pairs >= size.least_pairs
        and _tokens_in_budget(recipe, size, an_epoch, speed) >= size.least_tokens
    ]
    size = _size_of(earlier) if earlier else affordable[-1]
    tokens = _tokens_in_budget(recipe, size, an_epoch, speed)
    # Memorising is the danger when text is scarce and is read many times.
    passes, scarcity = tokens / an_epoch, min(1.0, (20_000 / pairs) ** 0.5)
    early, late = scarcity * min(1.0, passes / 20), scarcity * min(1.0, (passes / 100) ** 0.5)
    recipe = _only_automatic(
        recipe,
        **_shape_of(size),
        learning_rate=size.learning_rate,
        batch_tokens=_batch_tokens(recipe, size),
        dropout=round(max(0.1, 0.3 * late), 2),
        bpe_dropout=round(0.1 * late, 2),
        swapping=round(0.3 * early, 2),
        reversing=round(0.3 * early, 2),
        consistency=float(late == 1),
    )
    return recipe, tokens
