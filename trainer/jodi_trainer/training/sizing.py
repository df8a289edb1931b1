"""Choose a recipe's automatic settings to suit the corpus, the budget and the device.

The model is the largest that there are enough pairs and enough budget to train. Regularisation
grows with the danger of memorising, which is greatest when little text is read many times.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import torch

from jodi_formats.corpus import Bitext
from jodi_formats.recipe import Recipe
from jodi_trainer.data.feed import draws_per_epoch
from jodi_trainer.device import best_device, matmul_dtype
from jodi_trainer.processes import ONE_PROCESS, ProcessGroup

_PIECES_PER_WORD = 1.6
_TOKENS_FOR_ONE_MINUTE = 10_000  # on a CPU, a corpus a hundred times this size gets ten minutes
_FEWEST_MINUTES = 4
_LEAST_PAIRS_OF_A_LARGE_CORPUS = 30_000  # there is time to learn all of a smaller one
_TRANSLATIONS_SHOWN = 3


@dataclass(frozen=True)
class _Shape:
    encoder_layers: int
    decoder_layers: int
    width: int
    feed_forward: int
    heads: int

    @property
    def weights(self) -> int:
        """About how many weights its layers have."""
        layers = self.encoder_layers + self.decoder_layers
        return layers * self.width * (5 * self.width + 2 * self.feed_forward)


@dataclass(frozen=True)
class _Size:
    shape: _Shape
    learning_rate: float
    batch_tokens: int
    least_pairs: int
    least_tokens: float  # the training that it needs to do better than the size below
    tokens_a_minute: float  # on two CPU cores with bf16


_SIZES = (
    _Size(_Shape(2, 2, 128, 384, 4), 6e-3, 512, 0, 0, 1.6e6),
    _Size(_Shape(2, 2, 192, 512, 4), 6e-3, 1024, 0, 2e6, 1e6),
    _Size(_Shape(2, 2, 192, 512, 4), 6e-3, 2048, 30_000, 1e7, 1.1e6),
    _Size(_Shape(3, 3, 256, 1024, 4), 3e-3, 2048, 30_000, 4e7, 4e5),
    _Size(_Shape(6, 6, 512, 2048, 8), 1.5e-3, 8192, 500_000, 3e8, 6e4),
)


def fit_recipe(
    recipe: Recipe,
    bitexts: Sequence[Bitext],
    processes: ProcessGroup = ONE_PROCESS,
    earlier: Recipe | None = None,
) -> Recipe:
    """Return the recipe with its automatic settings chosen.

    `earlier` is the recipe of a model that is being continued, whose shape is already fixed.
    """
    fitted, _ = _fit(recipe, bitexts, processes.sum(_speed()), earlier)
    return fitted


def words_in_budget(recipe: Recipe, bitexts: Sequence[Bitext]) -> float:
    """Estimate how many words, of both sides, the run will read."""
    _, tokens = _fit(recipe, bitexts, _speed())
    return 2 * tokens / _PIECES_PER_WORD


def _fit(
    recipe: Recipe, bitexts: Sequence[Bitext], speed: float, earlier: Recipe | None = None
) -> tuple[Recipe, float]:
    """Return the fitted recipe, and about how many tokens a side it will train on."""
    pairs = sum(len(bitext.sources) for bitext in bitexts)
    epoch_tokens = _tokens_in_epoch(bitexts)

    def with_budget(size: _Size) -> tuple[Recipe, float]:
        budgeted = _spend_effort(recipe, earlier or recipe, size, pairs, epoch_tokens)
        return budgeted, _tokens_in_budget(budgeted, size, epoch_tokens, speed)

    # The model's size, and the budget if the user gave none.
    affordable = [
        size
        for size in _SIZES
        if pairs >= size.least_pairs and with_budget(size)[1] >= size.least_tokens
    ]
    size = _nearest_size(earlier) if earlier else affordable[-1]
    recipe, tokens = with_budget(size)

    # Regularisation. Each strength is from 0 to 1. New pairs help sooner than dropout does.
    is_large = pairs >= _LEAST_PAIRS_OF_A_LARGE_CORPUS
    passes = tokens / epoch_tokens
    scarcity = min(1.0, (20_000 / pairs) ** 0.5)
    augmenting = scarcity * min(1.0, passes / 20)
    dropping = scarcity * min(1.0, (passes / 100) ** 0.5)
    recipe = _set_if_automatic(
        recipe,
        **asdict(size.shape),
        learning_rate=size.learning_rate,
        batch_tokens=_batch_tokens(recipe, size),
        dropout=round(max(0.1, 0.3 * dropping), 2),
        bpe_dropout=round(0.1 * dropping, 2),
        swapping=round(0.3 * augmenting, 2),
        reversing=round(0.3 * augmenting, 2),
        consistency=1.0 if dropping == 1 else 0.0,
        weighting=1.0 if is_large else 0.0,
        lexicon=_TRANSLATIONS_SHOWN if is_large else 0,
        composed_pieces=is_large,
    )
    return recipe, tokens


def _spend_effort(
    recipe: Recipe, shaped: Recipe, size: _Size, pairs: int, epoch_tokens: float
) -> Recipe:
    """Turn the effort into steps and epochs, of which the first to run out ends the training.

    They are the same on every CPU, so a slower one takes longer to train an equally good model.
    `shaped` is the recipe that has the model's shape, if that is not left to `size`.
    """
    if best_device().type != "cpu":
        steps = 100_000.0
    elif not recipe.packs_batches:
        steps = 4000.0
    else:
        has_shape = shaped is not recipe or "width" not in recipe.automatic
        tokens_a_minute = (_nearest_size(shaped) if has_shape else size).tokens_a_minute
        minutes = max(_FEWEST_MINUTES, (epoch_tokens / _TOKENS_FOR_ONE_MINUTE) ** 0.5)
        steps = minutes * tokens_a_minute / _batch_tokens(recipe, size)
    # A small corpus is read more often than a large one.
    epochs = (150 if recipe.base else 1500) / max(pairs, 1000) ** (1 / 3)
    return _set_if_automatic(
        recipe,
        steps=max(1, round(recipe.effort * steps)),
        epochs=max(1, round(recipe.effort * epochs)),
    )


def _set_if_automatic(recipe: Recipe, **chosen: Any) -> Recipe:
    automatic = {name: value for name, value in chosen.items() if name in recipe.automatic}
    return replace(recipe, **automatic)


def _nearest_size(trained: Recipe) -> _Size:
    """Return the size of a model that exists. One of another shape keeps its own learning rate."""
    shape = _Shape(
        trained.encoder_layers,
        trained.decoder_layers,
        trained.width,
        trained.feed_forward,
        trained.heads,
    )

    def distance(size: _Size) -> tuple[float, bool]:
        has_other_batches = size.batch_tokens != trained.batch_tokens
        return abs(math.log(size.shape.weights / shape.weights)), has_other_batches

    nearest = min(_SIZES, key=distance)
    if trained.base or shape != nearest.shape:
        return replace(nearest, learning_rate=trained.learning_rate)
    return nearest


def _speed() -> float:
    """Estimate this process's speed, where two CPU cores with bf16 are 1.

    It is not measured, so that the choice does not change with a machine's load.
    """
    device = best_device()
    if device.type == "cuda":
        return 30
    speed = (torch.get_num_threads() / 2) ** 0.5
    return speed if matmul_dtype(device) == torch.bfloat16 else speed / 2


def _tokens_in_epoch(bitexts: Sequence[Bitext]) -> float:
    """Estimate an epoch's tokens on the longer side of each pair, from the first pairs."""
    total = 0.0
    for bitext, draws in zip(bitexts, draws_per_epoch(bitexts), strict=True):
        pairs = zip(bitext.sources[:1000], bitext.targets[:1000], strict=True)
        # A sentence has one more word than it has spaces, and then its end token.
        words = [max(source.count(" "), target.count(" ")) + 2 for source, target in pairs]
        mean_words = sum(words) / len(words)
        total += draws * mean_words * _PIECES_PER_WORD
    return total


def _batch_tokens(recipe: Recipe, size: _Size) -> int:
    if "batch_tokens" not in recipe.automatic:
        return recipe.batch_tokens
    # Small batches give more updates in a given time, but less training in a given count of steps.
    if recipe.steps and "steps" not in recipe.automatic:
        return max(size.batch_tokens, recipe.batch_tokens)
    return size.batch_tokens


def _tokens_in_budget(recipe: Recipe, size: _Size, epoch_tokens: float, speed: float) -> float:
    budgets = (
        (recipe.steps, _batch_tokens(recipe, size)),
        (recipe.epochs, epoch_tokens),
        (recipe.minutes, size.tokens_a_minute * speed),
    )
    return min(budget * tokens for budget, tokens in budgets if budget)
