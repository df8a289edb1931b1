"""How much of the budget is spent, and the learning rate and regularisation at that point."""

import time

from jodi_trainer.recipe import Recipe

_EPOCHS_TO_FULL_STRENGTH = 5


def regularisation(epochs: float) -> float:
    """None in the first pass, when nothing can be memorised yet, and more with each repeat."""
    return min(1.0, int(epochs) / _EPOCHS_TO_FULL_STRENGTH)


class Schedule:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.started = time.monotonic()

    def spent(self, steps: float, epochs: float) -> float:
        """From 0 to 1, by whichever budget is furthest on."""
        recipe, minutes = self.recipe, (time.monotonic() - self.started) / 60
        budgets = ((steps, recipe.steps), (epochs, recipe.epochs), (minutes, recipe.minutes))
        return min(1.0, max(used / budget for used, budget in budgets if budget))

    def rate(self, spent: float) -> float:
        """A linear warm-up, then a linear decay to zero. The papers' Adam keeps one rate."""
        if self.recipe.optimiser == "adam":
            return self.recipe.learning_rate
        warmup = self.recipe.warmup
        share = spent / warmup if spent < warmup else (1 - spent) / (1 - warmup)
        return self.recipe.learning_rate * share

    def seconds_left(self, spent: float) -> float:
        return (time.monotonic() - self.started) * (1 - spent) / spent
