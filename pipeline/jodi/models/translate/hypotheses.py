"""A text's best translations, from those of its sentences."""

from typing import NamedTuple

from jodi.models.translate.engines.base import Pause
from jodi_formats.search_options import ScoredTexts


class Hypothesis(NamedTuple):
    """One translation of a text."""

    text: str
    score: float  # higher is better


def best_joins(choices: list[ScoredTexts], n: int, pause: Pause | None = None) -> list[Hypothesis]:
    """Return the `n` best texts that are made of one choice from each list, in turn.

    Halves are joined first, so that a long text is seldom copied.
    """
    return [Hypothesis(text, round(score, 4)) for score, text in _joined(choices, n, pause)]


def _joined(choices: list[ScoredTexts], n: int, pause: Pause | None) -> ScoredTexts:
    if pause:
        pause()
    if len(choices) == 1:
        found = choices[0]
    else:
        middle = len(choices) // 2
        left, right = _joined(choices[:middle], n, pause), _joined(choices[middle:], n, pause)
        found = [(first + second, start + end) for first, start in left for second, end in right]
    scores: dict[str, float] = {}
    for score, text in sorted(found, key=lambda choice: -choice[0]):
        scores.setdefault(text, score)
    return [(score, text) for text, score in scores.items()][:n]
