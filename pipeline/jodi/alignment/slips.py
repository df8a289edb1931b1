"""Find the stretches of a file whose sides have slipped apart, or never belonged together.

Translations are alike in length, and in whether they ask, exclaim or hold a number. Each row gets
the log odds that it matches the row `shift` below it rather than any row nearby. A stretch needs
evidence against it: where rows are all alike, as in a word list, the odds are even and it passes.
"""

import unicodedata
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.alignment.score import score_pairs
from jodi.text.languages import ENGLISH, SIDES
from jodi.text.utf8 import count_spaces

Odds = NDArray[np.float32]

_SURE = 22.0  # log odds that a stretch needs
# Its ends are uncertain, so they grow by these log odds, up to so many rows.
_MARGIN_ODDS = 5.0
_MARGIN_ROWS = 20
_ODD_ROWS = 0.08  # the share of good rows whose sides look nothing alike
_NEARBY = 101  # rows
_SMALL_SHIFTS = (1, -1, 2, -2)
_LARGEST_SHIFT = 200
_LEARN_FROM = 4000  # rows around a stretch, from which a dictionary is learned
_FEWEST_ROWS = 10
_MARKS = ("?", "!", "digit")
_LEAST_SHARE_OF_PHRASES = 0.4  # among the rows nearby; with fewer, they are a word list
_SAMPLED_FOR_DIGITS = 2000  # rows


@dataclass(frozen=True)
class Stretch:
    """The rows from `start` up to `stop`, whose sides do not translate each other."""

    start: int
    stop: int
    shift: int | None  # how many rows further down the translations are; None if unrelated


def _features(texts: pl.Series) -> pl.DataFrame:
    """Measure each text of one side: its log length, how that compares nearby, and its marks."""
    characters = texts.str.len_chars().cast(pl.Float64)
    length = pl.col("length")
    return (
        pl.select(
            *(texts.str.contains(mark, literal=True).alias(mark) for mark in "?!"),
            length=pl.when(characters > 0).then(characters + 4).log(),
            digit=_has_digit(texts),
        )
        .with_columns(mean=_mean_nearby(length))
        .with_columns(
            deviation=length - pl.col("mean"), spread=_mean_nearby(length**2) - pl.col("mean") ** 2
        )
        .cast({pl.Float64: pl.Float32})
    )


def _mean_nearby(values: pl.Expr) -> pl.Expr:
    return values.rolling_mean(_NEARBY, min_samples=1, center=True)


def _has_digit(texts: pl.Series) -> pl.Series:
    """Look for 0 to 9, and for the digits of the other scripts that a sample of the texts has.

    A search for ten characters is ten times as quick as one for any digit.
    """
    sample = texts.gather_every(len(texts) // _SAMPLED_FOR_DIGITS + 1)
    digits = sample.str.extract(r"([\d--0-9])").drop_nulls().unique()
    found = texts.str.contains("[0-9]")
    for zero in {ord(digit) - unicodedata.digit(digit, 0) for digit in digits}:
        found |= texts.str.contains(f"[{chr(zero)}-{chr(zero + 9)}]")
    return found


def _is_phrase(english: pl.Series) -> NDArray[np.bool_]:
    """Mark the rows whose length says something: they have three words or more, as those nearby do.

    One word may take many to translate, and the long rows of a word list are such translations.
    """
    has_words = pl.when(english != "").then(count_spaces(english) >= 2)
    is_among_phrases = _mean_nearby(has_words.cast(pl.Float64)) >= _LEAST_SHARE_OF_PHRASES
    return pl.select((has_words & is_among_phrases).fill_null(False)).to_series().to_numpy()


class _Likeness:
    """Compares any English row of a file with any row of its other side."""

    def __init__(self, rows: pl.DataFrame) -> None:
        english, other = (_features(rows[side]) for side in SIDES)
        # Each feature is (rows,).
        self.english = {column.name: column.to_numpy() for column in english}
        self.other = {column.name: column.to_numpy() for column in other}
        self.count = rows.height
        # The variance of the gap in length, between translations and between unrelated rows. Short
        # sentences vary more in translation. Unrelated ones also vary as their neighbours do.
        noise = 0.025 + 0.9 * np.exp(-self.english["length"])
        chance = noise + 2 * np.minimum(self.english["spread"], self.other["spread"])
        # The log ratio of those two normal densities is a straight line in the square of the gap.
        weight = _is_phrase(rows[ENGLISH]) / np.float32(2)
        self.peak, self.slope = np.log(chance / noise) * weight, (1 / chance - 1 / noise) * weight
        # A mark says nothing where one side's writer leaves it out.
        self.marks = {}
        for mark in _MARKS:
            rarer, commoner = sorted((self.english[mark].mean(), self.other[mark].mean()))
            if 0 < commoner < 1.5 * rarer:
                self.marks[mark] = self._mark_odds(float(self.other[mark].mean()), mark)

    @staticmethod
    def _mark_odds(rate: float, mark: str) -> Odds:
        """Return a mark's log odds, indexed by 2 * (English has it) + (the other has it).

        A translation copies the mark, or else has it by chance, at this `rate`.
        """
        copied = 0.8 if mark == "?" else 0.5
        rate = min(max(rate, 0.02), 0.98)
        same = copied / np.array([1 - rate, np.inf, np.inf, rate])
        return np.log(same + 1 - copied).astype(np.float32)

    def odds(self, shift: int, start: int = 0, stop: int | None = None) -> Odds:
        """Return the log odds that each row, from `start` to `stop`, fits that `shift` below."""
        stop = self.count if stop is None else stop
        result = np.zeros(stop - start, np.float32)
        first, last = max(start, -shift), min(stop, self.count - shift)
        if first >= last:
            return result
        here, there = slice(first, last), slice(first + shift, last + shift)
        gap = (self.english["deviation"][here] - self.other["deviation"][there]) ** 2
        odds = self.peak[here] + gap * self.slope[here]
        for mark, table in self.marks.items():
            both = 2 * self.english[mark][here].view(np.uint8) + self.other[mark][there]
            odds += table.take(both)
        odds = np.log(_ODD_ROWS + (1 - _ODD_ROWS) * np.exp(odds))
        # Rounded, since logarithms differ in their last digits between machines.
        result[first - start : last - start] = np.nan_to_num(odds).round(2)
        return result


def find_stretches(rows: pl.DataFrame) -> list[Stretch]:
    """Find the misaligned stretches in one file's normalised sides, given in the file's order."""
    if rows.height < _FEWEST_ROWS:
        return []
    likeness = _Likeness(rows)
    aligned = likeness.odds(0)
    bad = np.zeros(rows.height, bool)
    # First the rows that match a row close by better than their own.
    for odds in map(likeness.odds, _SMALL_SHIFTS):
        for start, stop in _spans(_gaining_rows(odds - aligned)):
            if odds[start:stop].sum() > 0:  # a fit, and not just less of a misfit
                bad[start:stop] = True
    # Then those that match nothing close by: they slipped far, or are unrelated, or are free.
    unlike = _gaining_rows(-aligned)
    for start, stop in _spans(unlike & ~bad):
        is_an_end = stop - start <= _MARGIN_ROWS and bad[max(start - 1, 0) : stop + 1].any()
        if is_an_end or _best_shift(likeness, start, stop) or not _words_agree(rows, start, stop):
            bad[start:stop] = True
    return [Stretch(start, stop, _best_shift(likeness, start, stop)) for start, stop in _spans(bad)]


def _spans(chosen: NDArray[np.bool_]) -> list[list[int]]:
    """Return the start and the stop of each run of true values."""
    return np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2).tolist()


def _gaining_rows(gain: Odds) -> NDArray[np.bool_]:
    """Mark the rows where `gain` adds up to more than a stretch costs, by Viterbi's method."""
    total = np.cumsum(gain, dtype=np.float64)
    inside = np.zeros(len(gain), bool)
    # Most files gain that much nowhere, and are spared the loop.
    if (total - np.minimum.accumulate(np.minimum(total, 0))).max() <= _SURE:
        return inside
    start = 0
    lead = 0.0  # how much better it is to be within a run than outside
    is_open = False
    runs: list[list[int]] = []
    for index, value in enumerate(gain.tolist()):
        lead += value
        if lead <= 0:
            start = index + 1
            lead = 0.0
            is_open = False
        elif lead >= _SURE:
            if not is_open:
                runs.append([start, start])
            runs[-1][1] = index + 1
            lead = _SURE
            is_open = True
    for start, stop in runs:
        inside[start - _margin(gain[:start][::-1]) : stop + _margin(gain[stop:])] = True
    return inside


def _margin(beyond: Odds) -> int:
    """Count the rows beyond a stretch's end that may still belong to it."""
    plausible = np.flatnonzero(np.cumsum(beyond[:_MARGIN_ROWS]) > -_MARGIN_ODDS)
    return int(plausible[-1]) + 1 if len(plausible) else 0


def _best_shift(likeness: _Likeness, start: int, stop: int) -> int | None:
    """Find the shift that explains how a stretch begins, where a line was lost or added."""
    stop = min(stop, start + 300)
    shifts = sorted(range(-_LARGEST_SHIFT, _LARGEST_SHIFT + 1), key=abs)[1:]
    best = {shift: np.cumsum(likeness.odds(shift, start, stop)).max() for shift in shifts}
    shift = max(best, key=lambda each: best[each])
    return shift if best[shift] > 0.8 * _SURE else None


def _words_agree(rows: pl.DataFrame, start: int, stop: int) -> bool:
    """Tell whether a stretch's words go together. A free translation is unlike in length too."""
    nearby = rows.with_row_index().slice(max(0, start - _LEARN_FROM // 2), _LEARN_FROM)
    nearby = nearby.filter(pl.col(side).is_first_distinct() for side in SIDES)
    inside = nearby["index"].is_between(start, stop - 1).to_numpy()
    if inside.sum() < _FEWEST_ROWS:
        return False
    english, other = nearby.select(SIDES)
    # Compare the stretch with a copy of itself in which every pair is surely wrong.
    indices = np.flatnonzero(inside)
    mismatched = other.clone().scatter(indices, other.gather(np.roll(indices, len(indices) // 2)))
    doubt, by_chance = (score_pairs(english, side)[inside] for side in (other, mismatched))
    return bool(np.quantile(doubt, 0.7) < np.quantile(by_chance, 0.2))
