"""How much of the budget is spent, and the learning rate and dropout at that point."""

import time

from jodi_trainer.recipe import Recipe

_EPOCHS_TO_FULL_DROPOUT = 5


class Schedule:
    def __init__(self, recipe: Recipe, steps_per_epoch: int) -> None:
        self.recipe = recipe
        limits = [recipe.steps, recipe.epochs and recipe.epochs * steps_per_epoch]
        self.steps = min(filter(None, limits), default=None)
        self.started = time.monotonic()

    def spent(self, step: float) -> float:
        """From 0 to 1, by steps or by the clock, whichever is further on."""
        by_steps = step / self.steps if self.steps else 0.0
        minutes = self.recipe.minutes
        by_clock = (time.monotonic() - self.started) / (60 * minutes) if minutes else 0.0
        return min(1.0, max(by_steps, by_clock))

    def rate(self, step: int) -> float:
        """A linear warm-up, then a linear decay to zero. The papers' Adam keeps one rate."""
        if self.recipe.optimiser == "adam":
            return self.recipe.learning_rate
        spent, warmup = self.spent(step + 0.5), self.recipe.warmup
        share = spent / warmup if spent < warmup else (1 - spent) / (1 - warmup)
        return self.recipe.learning_rate * share

    def dropout(self, epochs_done: int) -> float:
        """None in the first pass, when nothing can be memorised yet, and more with each repeat."""
        return self.recipe.dropout * min(1.0, epochs_done / _EPOCHS_TO_FULL_DROPOUT)

    def seconds_left(self, spent: float) -> float:
        return (time.monotonic() - self.started) * (1 - spent) / spent
