"""How much of the budget is spent, and the learning rate at that point."""

import time

from jodi_formats.recipe import Recipe


class Schedule:
    """A run's clock. It measures progress as a share of the budget, from 0 to 1."""

    def __init__(self, recipe: Recipe, seconds_used: float = 0.0) -> None:
        self._recipe = recipe
        self._started = time.monotonic() - seconds_used

    def seconds(self) -> float:
        """Return the training time so far, with the time before an interruption."""
        return time.monotonic() - self._started

    def spent(self, steps: float, epochs: float, seconds: float) -> float:
        """Return the share that is spent of whichever budget will run out first."""
        recipe = self._recipe
        budgets = ((steps, recipe.steps), (epochs, recipe.epochs), (seconds / 60, recipe.minutes))
        return min(1.0, max(used / budget for used, budget in budgets if budget))

    def validates_between(self, before: float, after: float) -> bool:
        """Tell whether a validation is due in a step. They are evenly spaced, and end the run."""
        return self._validations_by(before) < self._validations_by(after) or after == 1

    def _validations_by(self, spent: float) -> int:
        return int(spent * self._recipe.validations + 1e-9)  # 1e-9 makes up for rounding

    def learning_rate(self, spent: float) -> float:
        """Return a rate that rises in a line during the warm-up, then falls in a line to zero."""
        recipe = self._recipe
        if recipe.optimiser == "adam":  # as in the papers, it keeps one rate
            return recipe.learning_rate
        if spent < recipe.warmup:
            return recipe.learning_rate * (spent / recipe.warmup)
        return recipe.learning_rate * ((1 - spent) / (1 - recipe.warmup))
