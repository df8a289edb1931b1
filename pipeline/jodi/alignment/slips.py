"""Find the stretches of a file whose sides have slipped apart, or never belonged together.

Translations are alike in length, and in whether they ask, exclaim or hold a number. Each row gets
the log odds that it matches the row `shift` below it rather than any row nearby. A stretch needs
evidence against it: where rows are all alike, as in a word list, the odds are even and it passes.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.alignment.score import score_pairs
from jodi.text.languages import SIDES

Odds = NDArray[np.float32]

_SURE = 22.0  # log odds that a stretch needs
_MARGIN = 5.0, 20  # its ends are uncertain, so they grow by these log odds, up to so many rows
_ODD_ROWS = 0.08  # the share of good rows whose sides look nothing alike
_NEARBY = 101
_SMALL_SHIFTS = (1, -1, 2, -2)
_LARGEST_SHIFT = 200
_LEARN_FROM = 4000
_MARKS = (r"\?", "!", r"\d")


@dataclass(frozen=True)
class Stretch:
    start: int
    stop: int
    shift: int | None  # how many rows further down the translations are; None if unrelated


class _Likeness:
    def __init__(self, rows: pl.DataFrame) -> None:
        def nearby(values: pl.Expr) -> pl.Expr:
            return values.rolling_mean(_NEARBY, min_samples=1, center=True)

        def features(side: str) -> dict[str, pl.Expr]:
            text = pl.col(side)
            length = pl.when(text != "").then(text.str.len_chars().cast(pl.Float64) + 4)
            marks = {mark: text.str.contains(mark) for mark in _MARKS}
            return {"length": length.log(), "phrase": text.str.contains(" [^ ]* "), **marks}

        length = pl.col("length")
        spread = nearby(length**2) - nearby(length) ** 2
        self.english, self.other = (
            {column.name: column.to_numpy() for column in side}
            for side in pl.collect_all(
                rows.lazy()
                .select(**features(side))
                .with_columns(deviation=length - nearby(length), spread=spread)
                .with_columns(pl.col(pl.Float64).cast(pl.Float32))
                for side in SIDES
            )
        )
        self.count = rows.height
        # Short sentences vary more in translation. Unrelated ones also vary as their neighbours do.
        self.noise = 0.025 + 0.9 * np.exp(-self.english["length"])
        self.chance = self.noise + 2 * np.minimum(self.english["spread"], self.other["spread"])
        # A mark says nothing where one side's writer leaves it out.
        self.marks = {}
        for mark in _MARKS:
            rarer, commoner = sorted((self.english[mark].mean(), self.other[mark].mean()))
            if 0 < commoner < 1.5 * rarer:
                self.marks[mark] = self._mark_odds(float(self.other[mark].mean()), mark)

    @staticmethod
    def _mark_odds(rate: float, mark: str) -> Odds:
        """By 2 * (English has it) + (the other has it). It is copied, or else falls by chance."""
        copied, rate = (0.8 if mark == r"\?" else 0.5), min(max(rate, 0.02), 0.98)
        same = copied / np.array([1 - rate, np.inf, np.inf, rate])
        return np.log(same + 1 - copied).astype(np.float32)

    def odds(self, shift: int, start: int = 0, stop: int | None = None) -> Odds:
        stop = self.count if stop is None else stop
        found = np.zeros(stop - start, np.float32)
        first, last = max(start, -shift), min(stop, self.count - shift)
        if first >= last:
            return found
        here, there = slice(first, last), slice(first + shift, last + shift)
        gap = (self.english["deviation"][here] - self.other["deviation"][there]) ** 2
        noise, chance = self.noise[here], self.chance[here]
        odds = (np.log(chance / noise) + gap * (1 / chance - 1 / noise)) / 2
        odds *= self.english["phrase"][here]  # one word may take many to translate
        for mark, table in self.marks.items():
            odds += table[2 * self.english[mark][here].view(np.uint8) + self.other[mark][there]]
        odds = np.log(_ODD_ROWS + (1 - _ODD_ROWS) * np.exp(odds))
        # Rounded, since logarithms differ in their last digits between machines.
        found[first - start : last - start] = np.nan_to_num(odds).round(2)
        return found


def find_stretches(rows: pl.DataFrame) -> list[Stretch]:
    """`rows` holds one file's normalised sides, in the file's order."""
    if rows.height < 10:
        return []
    likeness = _Likeness(rows)
    aligned = likeness.odds(0)
    bad = np.zeros(rows.height, bool)
    for odds in map(likeness.odds, _SMALL_SHIFTS):
        for start, stop in _spans(_runs(odds - aligned)):
            bad[start:stop] |= odds[start:stop].sum() > 0  # a fit, and not just less of a misfit
    unlike = _runs(-aligned)
    for start, stop in _spans(unlike & ~bad):
        is_an_end = stop - start <= _MARGIN[1] and bad[max(start - 1, 0) : stop + 1].any()
        if is_an_end or _shift(likeness, start, stop) or not _words_agree(rows, start, stop):
            bad[start:stop] = True
    return [Stretch(start, stop, _shift(likeness, start, stop)) for start, stop in _spans(bad)]


def _spans(chosen: NDArray[np.bool_]) -> list[list[int]]:
    return np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2).tolist()


def _runs(gain: Odds) -> NDArray[np.bool_]:
    """The rows where `gain` adds up to more than the cost of a stretch, by Viterbi's method."""
    total = np.cumsum(gain, dtype=np.float64)
    inside = np.zeros(len(gain), bool)
    if (total - np.minimum.accumulate(np.minimum(total, 0))).max() <= _SURE:
        return inside
    start, lead, is_open = 0, 0.0, False
    runs: list[list[int]] = []
    for index, value in enumerate(gain.tolist()):
        lead += value
        if lead <= 0:
            start, lead, is_open = index + 1, 0.0, False
        elif lead >= _SURE:
            if not is_open:
                runs.append([start, start])
            runs[-1][1], lead, is_open = index + 1, _SURE, True
    for start, stop in runs:
        inside[start - _margin(gain[:start][::-1]) : stop + _margin(gain[stop:])] = True
    return inside


def _margin(beyond: Odds) -> int:
    plausible = np.flatnonzero(np.cumsum(beyond[: _MARGIN[1]]) > -_MARGIN[0])
    return int(plausible[-1]) + 1 if len(plausible) else 0


def _shift(likeness: _Likeness, start: int, stop: int) -> int | None:
    """The shift that explains how the stretch begins, which is where a line was lost or added."""
    stop = min(stop, start + 300)
    shifts = sorted(range(-_LARGEST_SHIFT, _LARGEST_SHIFT + 1), key=abs)[1:]
    best = {shift: np.cumsum(likeness.odds(shift, start, stop)).max() for shift in shifts}
    shift = max(best, key=best.__getitem__)
    return shift if best[shift] > 0.8 * _SURE else None


def _words_agree(rows: pl.DataFrame, start: int, stop: int) -> bool:
    """A free translation is unlike in length too, but its words still go together."""
    nearby = rows.with_row_index().slice(max(0, start - _LEARN_FROM // 2), _LEARN_FROM)
    nearby = nearby.filter(pl.col(side).is_first_distinct() for side in SIDES)
    inside = nearby["index"].is_between(start, stop - 1).to_numpy()
    if inside.sum() < 10:
        return False
    english, other = nearby.select(SIDES)
    at = np.flatnonzero(inside)
    spoilt = other.clone().scatter(at, other.gather(np.roll(at, len(at) // 2)))
    doubt, by_chance = (score_pairs(english, side)[inside] for side in (other, spoilt))
    return bool(np.quantile(doubt, 0.7) < np.quantile(by_chance, 0.2))
