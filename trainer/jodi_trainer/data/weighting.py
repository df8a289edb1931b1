"""Decide how often an epoch reads each pair, so that the steps go to the pairs that teach most.

A pair's weight is measured on its text alone, since one source can hold text of every kind. Three
things lower it: English that the corpus has often already, as verses and software strings have;
being a word or a label and no sentence; and sides whose lengths do not suit each other.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from jodi_formats.corpus import MOST_SAMPLED, Bitext
from jodi_formats.errors import JodiError
from jodi_formats.recipe import Recipe
from jodi_trainer.data.batches import Indices

Floats = NDArray[np.float64]

_BIGRAM_SLOTS = 8_388_593  # a prime, and several times the sample's number of distinct bigrams
_ASSUMED_BIGRAMS = 6  # ordinary ones, added to each row: a few words are no evidence
_LEAST_FOR_NOVELTY, _MOST_FOR_NOVELTY = 0.25, 2.0
_FEWEST_WORDS_WITHOUT_A_STOP = 5
_FOR_A_FRAGMENT = 0.5
_DEVIATIONS_THAT_HALVE = 4  # median ones, of the difference in length


class RowWeights:
    """The weights of one bitext's rows. Each is measured when the row is first drawn."""

    def __init__(self, bitext: Bitext, recipe: Recipe) -> None:
        self._bitext = bitext
        self._strength = recipe.weighting
        self._given = cache(lambda origin: given_weight(origin, recipe.weights or {}))
        self._has_given = bool(recipe.weights)
        self._weights = np.full(len(bitext.sources), np.nan, np.float32)

    def of(self, rows: Indices) -> NDArray[np.float32]:
        """Return how many times an epoch should read each of these rows, on average."""
        new = np.unique(rows[np.isnan(self._weights[rows])]).tolist()
        if new:
            weights = self._scale.weigh(new) if self._strength else np.ones(len(new))
            if self._has_given:
                given = np.array([self._given(self._bitext.origins[row]) for row in new], float)
                weights = np.where(np.isnan(given), weights, given)
            self._weights[new] = weights
        return self._weights[rows]

    @cached_property
    def _scale(self) -> "_Scale":
        return _Scale(self._bitext, self._strength)


class _Scale:
    """Weighs a bitext's rows against its first ones, whose mean weight is 1."""

    def __init__(self, bitext: Bitext, strength: float) -> None:
        sides = (bitext.sources, bitext.targets)
        self._english, self._other = sides if bitext.source == "en" else reversed(sides)
        self._strength = strength
        self._sampled = min(len(self._english), MOST_SAMPLED)

        english, other = self._read(range(self._sampled))
        words = _words(english)
        self._vocabulary = pc.unique(words.flatten())
        bigrams = self._bigrams(words)
        self._counts = np.bincount(bigrams, minlength=_BIGRAM_SLOTS).astype(np.int32)
        self._usual_novelty = float((self._counts[bigrams] ** -0.5).mean())
        self._length_ratio = float(np.median(_lengths(other) / _lengths(english)))
        self._usual_mismatch = max(0.1, float(np.median(self._mismatch(english, other))))
        self._mean = float(self._measure(range(0, self._sampled, 5)).mean())

    def weigh(self, rows: Sequence[int]) -> Floats:
        """Return the weights of these rows."""
        return self._measure(rows) / self._mean

    def _measure(self, rows: Sequence[int]) -> Floats:
        english, other = self._read(rows)
        words = _words(english)
        word_counts = pc.list_value_length(words).to_numpy()

        # The nth example of a bigram teaches about 1/√n as much as the first.
        row_of = np.arange(len(rows)).repeat(word_counts)  # (word,)
        is_uncounted = np.asarray(rows) >= self._sampled
        times_seen = self._counts[self._bigrams(words)] + is_uncounted[row_of]
        novelty = np.bincount(row_of, times_seen**-0.5, len(rows)) / self._usual_novelty
        novelty = (novelty + _ASSUMED_BIGRAMS) / (word_counts + _ASSUMED_BIGRAMS)
        weights = np.clip(novelty**2, _LEAST_FOR_NOVELTY, _MOST_FOR_NOVELTY)

        has_stop = pc.match_substring_regex(english, r"""[a-z][?!]|[a-z]\.["'”’]?$""")
        is_short = word_counts < _FEWEST_WORDS_WITHOUT_A_STOP
        weights[is_short & ~has_stop.to_numpy(zero_copy_only=False)] *= _FOR_A_FRAGMENT

        deviations = self._mismatch(english, other) / self._usual_mismatch
        weights /= 1 + (deviations / _DEVIATIONS_THAT_HALVE) ** 4
        return weights**self._strength

    def _read(self, rows: Sequence[int]) -> tuple[pa.Array, pa.Array]:
        english = pa.array([self._english[row] for row in rows], pa.string())
        return english, pa.array([self._other[row] for row in rows], pa.string())

    def _bigrams(self, words: pa.ListArray) -> Indices:
        """Return the slot of each word with the word before it, or with its sentence's start."""
        known = pc.index_in(words.flatten(), self._vocabulary)
        ids = known.fill_null(len(self._vocabulary)).to_numpy().astype(np.int64)
        before = np.roll(ids, 1)
        before[words.offsets.to_numpy()[:-1]] = -1
        return (before * 1_000_003 + ids) % _BIGRAM_SLOTS

    def _mismatch(self, english: pa.Array, other: pa.Array) -> Floats:
        """Return how far each pair's lengths are apart, as Gale and Church measure that."""
        expected = _lengths(english) * self._length_ratio
        return np.abs(_lengths(other) - expected) / np.sqrt(expected + _lengths(other))


def _words(sentences: pa.Array) -> pa.ListArray:
    """Return each sentence's words in lower case. Even an empty sentence has one."""
    return pc.ascii_split_whitespace(pc.ascii_lower(sentences))


def _lengths(sentences: pa.Array) -> Floats:
    return pc.utf8_length(sentences).to_numpy() + 1.0


def given_weight(origin: str, weights: Mapping[str, float]) -> float | None:
    """Return the weight of the file that a row is from, or else of its folder or its source."""
    names = [name for name in weights if f"{origin}/".startswith(f"{name.rstrip('/')}/")]
    return weights[max(names, key=len)] if names else None


def check_given_weights(weights: Mapping[str, float], origins: Sequence[str]) -> None:
    """Refuse a name that no row has, and weights that leave no row to train on."""
    for name, weight in weights.items():
        if all(given_weight(origin, {name: weight}) is None for origin in origins):
            sources = ", ".join(sorted({origin.partition("/")[0] for origin in origins}))
            raise JodiError(f"No training row is from {name!r}. Give weights to: {sources}.")
    if all(given_weight(origin, weights) == 0 for origin in origins):
        raise JodiError("Every row has a weight of 0, so there is nothing to train on.")
