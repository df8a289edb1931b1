import pytest

from jodi_formats.recipe import Recipe
from jodi_trainer.training import forecast


def said(monkeypatch, recipe, seconds_a_step, doubled_later=False):
    """Run 200 steps of 10,000 by a made-up clock, and return what was printed at which second."""
    clock, lines = [0.0], []
    monkeypatch.setattr(forecast.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(forecast.console, "print", lambda line: lines.append((clock[0], line)))
    run = forecast.Forecast(recipe)
    for step in range(1, 201):
        clock[0] += 1 if step == 1 else seconds_a_step
        run.note(step / 10_000, doubled_later)
    return lines


@pytest.mark.parametrize(
    ("seconds_a_step", "doubled_later", "expected"),
    [(0.08, False, "14 minutes"), (0.08, True, "24 minutes"), (0.9, False, "2.6 hours")],
)
def test_the_time_is_told_once_and_at_the_start(
    monkeypatch, seconds_a_step, doubled_later, expected
):
    ((when, line),) = said(monkeypatch, Recipe(steps=10_000), seconds_a_step, doubled_later)
    assert line == f"Expect this to take about {expected}." and when < 10


def test_a_budget_in_minutes_needs_no_forecast(monkeypatch):
    assert not said(monkeypatch, Recipe(minutes=3), 0.08)
