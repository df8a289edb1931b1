"""Tell the user how long a run will take, as soon as its first steps show the machine's speed."""

import time

from jodi_formats.recipe import Recipe
from jodi_trainer.training import console

_WARM_UP_STEPS = 5  # they are slow, because kernels are compiled and memory is claimed
_SECONDS_TO_MEASURE = 2.0
_FOR_VALIDATION = 1.05
_FOR_R_DROP = 1.7  # it doubles a step's forward and backward pass, but not its update


class Forecast:
    """Times a run's first steps, and then says once how long the rest will take."""

    def __init__(self, recipe: Recipe) -> None:
        self._is_due = recipe.minutes is None
        self._steps = 0
        self._started = 0.0
        self._spent_at_start = 0.0

    def note(self, spent: float, doubled_later: bool) -> None:
        """Count a step, after which this share of the budget is `spent`.

        `doubled_later` says that R-Drop has not started yet, and will.
        """
        self._steps += 1
        if self._steps <= _WARM_UP_STEPS:
            self._started, self._spent_at_start = time.monotonic(), spent
            return
        seconds = time.monotonic() - self._started
        if self._is_due and seconds >= _SECONDS_TO_MEASURE and self._spent_at_start < spent < 1:
            self._is_due = False
            left = seconds / (spent - self._spent_at_start) * (1 - spent) * _FOR_VALIDATION
            left *= _FOR_R_DROP if doubled_later else 1
            console.print(f"Expect this to take about {in_words(left)}.")


def in_words(seconds: float) -> str:
    """Write a length of time in the unit that suits it."""
    if seconds < 120:
        return f"{seconds:.0f} seconds"
    if seconds < 2 * 3600:
        return f"{seconds / 60:.0f} minutes"
    return f"{seconds / 3600:.1f} hours"
