"""Find which words of a translation belong to a stretch of its source.

A word belongs to the stretch as far as the model finds it likelier from the whole sentence, and
from that stretch alone, than from the rest of the sentence. Any model can tell that, with or
without attention.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jodi.models.translate.engines.base import Engine, Pause, pieces_by_word
from jodi.models.translate.finishing.draft import Draft

_SCORED_AT_ONCE = 64  # pairs between two pauses
_LEAST_DEPENDENCE = 1.0  # in log odds; below it, the stretch was probably not translated
_SAY_OF_A_STRETCH = 0.7  # as a share of the strongest dependence


@dataclass(frozen=True)
class Scorer:
    """Asks a model how likely given translations are."""

    engine: Engine
    pause: Pause | None = None

    def piece_scores(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """Return the log probability of each piece of each (source, translation) pair."""
        distinct = list(dict.fromkeys(pairs))
        scores: dict[tuple[str, str], list[float]] = {}
        for start in range(0, len(distinct), _SCORED_AT_ONCE):
            if self.pause:
                self.pause()
            batch = distinct[start : start + _SCORED_AT_ONCE]
            sources, targets = zip(*batch, strict=True)
            scores.update(zip(batch, self.engine.piece_scores(sources, targets), strict=True))
        return [scores[pair] for pair in pairs]

    def dependence(self, stretches: Sequence[tuple[Draft, range]]) -> list[list[float]]:
        """Return for each word of each draft how much it depends on those words of the source."""
        pairs = [
            (source, draft.segment.for_model(draft.text))
            for draft, stretch in stretches
            for source in _three_sources(draft, stretch)
        ]
        scores = iter(self.piece_scores(pairs))
        results = []
        for draft, stretch in stretches:
            words = [draft.segment.for_model(word) for word in draft.text.split()]
            pieces = pieces_by_word(words, self.engine.info.tokenizer.target)[:-1]
            whole, alone, without = (_log_odds(next(scores), pieces) for _ in range(3))  # (word,)
            lost_without = whole - without
            peak = lost_without.max(initial=0)
            if peak < _LEAST_DEPENDENCE or stretch.start not in range(len(draft.segment.words)):
                results.append([0.0] * len(words))
                continue
            # A stretch alone is odd input, so what the model makes of it has a limited say.
            limit = _SAY_OF_A_STRETCH * peak
            results.append((lost_without + (alone - without).clip(-limit, limit)).tolist())
        return results


def _three_sources(draft: Draft, stretch: range) -> list[str]:
    """Return the whole source, the stretch alone, and the source without the stretch."""
    segment = draft.segment
    alone = [word for index, word in enumerate(segment.words) if index in stretch]
    without = [word for index, word in enumerate(segment.words) if index not in stretch]
    return [segment.source, *(segment.for_model(" ".join(words)) for words in (alone, without))]


def _log_odds(scores: list[float], words: list[slice]) -> NDArray[np.float64]:
    """Return each word's log odds, which still differ where a model is nearly sure of it."""
    logs = np.array([sum(scores[pieces]) for pieces in words], np.float64)
    return logs - np.log(np.maximum(-np.expm1(logs), 1e-4))
