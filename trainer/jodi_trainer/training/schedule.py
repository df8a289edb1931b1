"""How much of the budget is spent, and the learning rate at that point."""

import time

from jodi_formats.recipe import Recipe


class Schedule:
    def __init__(self, recipe: Recipe, seconds_used: float = 0.0) -> None:
        self.recipe = recipe
        self._started = time.monotonic() - seconds_used

    def seconds(self) -> float:
        return time.monotonic() - self._started

    def spent(self, steps: float, epochs: float, seconds: float) -> float:
        """From 0 to 1, by whichever budget is furthest on."""
        recipe = self.recipe
        budgets = ((steps, recipe.steps), (epochs, recipe.epochs), (seconds / 60, recipe.minutes))
        return min(1.0, max(used / budget for used, budget in budgets if budget))

    def pauses_between(self, before: float, spent: float) -> bool:
        first, second = (int(share * self.recipe.validations + 1e-9) for share in (before, spent))
        return first < second or spent == 1

    def rate(self, spent: float) -> float:
        """A linear warm-up, then a linear decay to zero. The papers' Adam keeps one rate."""
        if self.recipe.optimiser == "adam":
            return self.recipe.learning_rate
        warmup = self.recipe.warmup
        share = spent / warmup if spent < warmup else (1 - spent) / (1 - warmup)
        return self.recipe.learning_rate * share
