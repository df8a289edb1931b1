"""Put missing items and pairs of marks near the words that they belong to.

A word of the translation belongs to a stretch of the source as far as the model finds it likelier
from the whole sentence, and from that stretch alone, than from the rest of the sentence. Any model
can tell that, with or without attention.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from jodi.models.translate.carried import PLACEHOLDER, Kind
from jodi.models.translate.draft import Draft
from jodi.models.translate.engine import Engine, Pause, pieces_by_word
from jodi.models.translate.mending import Lost
from jodi.models.translate.segments import Segment

_SCORED_AT_ONCE = 64  # sentences between two pauses
_LEAST_DEPENDENCE = 1.0  # in log odds; below it, the words were probably not translated
_SAY_OF_A_STRETCH = 0.7  # as a share of the peak
_SHARE_OF_PEAK = 0.25  # the least dependence of a word that goes inside a pair of marks
_PUNCTUATION = re.compile(r"([\"“‘(]*)(.*?)([\"”’).,;:!?।॥]*)")
_FINAL_PUNCTUATION = re.compile(r"[ \"”’).!?।॥]*$")


@dataclass
class _Span:
    """A pair of marks, and the source words that it encloses."""

    opening: str
    words: range
    inner: list["_Span"] = field(default_factory=list)
    dependence: list[float] = field(default_factory=list)  # of each word of the translation

    def with_inner(self) -> Iterator["_Span"]:
        yield self
        for span in self.inner:
            yield from span.with_inner()


@dataclass(frozen=True)
class Placer:
    engine: Engine
    pause: Pause | None = None

    def insert_missing(self, drafts: Sequence[Draft]) -> None:
        """Put each item where the model likes it best, beside its neighbours' translations."""
        cases = [(draft, item) for draft in drafts for item in draft.missing]
        neighbours = [(draft, near) for draft, item in cases for near in _neighbours(draft, item)]
        dependences = iter(self._dependence(neighbours))
        gaps = [_gaps(*case, next(dependences), next(dependences)) for case in cases]
        trials = [
            (draft.segment.source, draft.segment.for_model(_with_items(draft, {gap: [item]})))
            for (draft, item), near in zip(cases, gaps, strict=True)
            for gap in near
        ]
        totals = map(sum, self._piece_scores(trials))
        in_order = iter(gaps)
        for draft in drafts:
            chosen: dict[int, list[Lost]] = {}
            for item in draft.missing:
                near = next(in_order)
                scores = list(islice(totals, len(near)))
                chosen.setdefault(near[scores.index(max(scores))], []).append(item)
            if chosen:
                draft.text, draft.missing = _with_items(draft, chosen), []

    def place_marks(self, drafts: Sequence[Draft]) -> list[bool]:
        """Put the source's pairs of marks round the right words. Return where that succeeded."""
        roots = [_spans(draft.segment) for draft in drafts]
        cases = [
            (draft, span)
            for draft, root in zip(drafts, roots, strict=True)
            for span in islice(root.with_inner(), 1, None)
        ]
        dependences = self._dependence([(draft, span.words) for draft, span in cases])
        for (_, span), dependence in zip(cases, dependences, strict=True):
            span.dependence = dependence
        return [
            not root.inner or _enclose(draft, root)
            for draft, root in zip(drafts, roots, strict=True)
        ]

    def _dependence(self, cases: Sequence[tuple[Draft, range]]) -> list[list[float]]:
        """Return for each word of a draft how much it depends on those words of the source."""
        trials = []
        for draft, stretch in cases:
            segment, numbered = draft.segment, list(enumerate(draft.segment.words))
            alone = " ".join(word for index, word in numbered if index in stretch)
            rest = " ".join(word for index, word in numbered if index not in stretch)
            target = segment.for_model(draft.text)
            trials += [
                (segment.for_model(text), target) for text in (segment.sentence, alone, rest)
            ]
        scores, vocabulary = iter(self._piece_scores(trials)), self.engine.about.tokenizer.target
        results = []
        for draft, stretch in cases:
            words = list(map(draft.segment.for_model, draft.text.split()))
            pieces = pieces_by_word(words, vocabulary)[:-1]
            whole, by_itself, without = (_log_odds(next(scores), pieces) for _ in range(3))
            lost = whole - without
            peak = lost.max(initial=0)
            if peak < _LEAST_DEPENDENCE or stretch.start not in range(len(draft.segment.words)):
                results.append([0.0] * len(words))
                continue
            # A stretch alone is odd input, so what the model makes of it has a limited say.
            gained = (by_itself - without).clip(-_SAY_OF_A_STRETCH * peak, _SAY_OF_A_STRETCH * peak)
            results.append((lost + gained).tolist())
        return results

    def _piece_scores(self, trials: list[tuple[str, str]]) -> list[list[float]]:
        distinct = list(dict.fromkeys(trials))
        scores: dict[tuple[str, str], list[float]] = {}
        for start in range(0, len(distinct), _SCORED_AT_ONCE):
            if self.pause:
                self.pause()
            batch = distinct[start : start + _SCORED_AT_ONCE]
            scores |= zip(batch, self.engine.piece_scores(*zip(*batch, strict=True)), strict=True)
        return [scores[trial] for trial in trials]


def _log_odds(scores: list[float], words: list[slice]) -> NDArray[np.float64]:
    """Return each word's log odds, which still differ where a model is nearly sure of it."""
    logs = np.array([sum(scores[pieces]) for pieces in words], np.float64)
    return logs - np.log(np.maximum(-np.expm1(logs), 1e-4))


def _word_at(sentence: str, position: int) -> int:
    return len(sentence[: position + 1].split()) - 1


def _neighbours(draft: Draft, item: Lost) -> tuple[range, range]:
    """Return the source word after an item and the one before it. Either may be none."""
    sentence = draft.segment.sentence
    first = _word_at(sentence, item.position)
    last = _word_at(sentence, item.number.end - 1) if item.number else first
    return range(last + 1, last + 2), range(first - 1, first)


def _gaps(draft: Draft, item: Lost, on_next: list[float], on_previous: list[float]) -> list[int]:
    """Return the gaps between a draft's words that are next to the item's neighbours."""
    kinds = draft.segment.carried.find
    is_a_number = item.number or kinds(item.text, Kind.NUMBER)
    # The first gap wins a tie. A number goes with the next word, and a code with the last.
    anchors = [(on_next, 0), (on_previous, 1)]
    gaps = []
    for dependence, side in (
        anchors if is_a_number or kinds(item.text, Kind.AMOUNT) else anchors[::-1]
    ):
        if dependence and max(dependence) > 0:
            word = dependence.index(max(dependence))
            gaps += [word + side, word + 1 - side]
    length = len(_without_ending(draft.text).split())
    if not gaps:
        gaps = [round(length * item.position / len(draft.segment.sentence))]
    # A number after the last word would read as a stray one.
    last = length - 1 if is_a_number and length else length
    return list(dict.fromkeys(min(gap, last) for gap in gaps))


def _without_ending(text: str) -> str:
    return _FINAL_PUNCTUATION.sub("", text, count=1)


def _with_items(draft: Draft, items: dict[int, list[Lost]]) -> str:
    """Return the draft's text with items in the gaps before those words."""
    body = _without_ending(draft.text)
    words = body.split()
    for gap in sorted(items, reverse=True):
        words[gap:gap] = [item.text for item in items[gap]]
    return " ".join(words) + draft.text[len(body) :]


def _spans(segment: Segment) -> _Span:
    """Return the whole sentence as a span, with its pairs of marks inside."""
    open_spans = [_Span("", range(len(segment.words)))]
    for index, word in enumerate(segment.words):
        for mark in segment.carried.find(word, Kind.OPENING, Kind.CLOSING):
            # A mark that stands apart from its words, as in "<b> bold </b>", takes in no neighbour.
            before, _, after = map(segment.for_model, word.partition(mark))
            if segment.carried[mark].kind is Kind.OPENING:
                start = index if after else index + 1
                open_spans[-1].inner.append(span := _Span(mark, range(start, start)))
                open_spans.append(span)
            else:
                span = open_spans.pop()
                span.words = range(span.words.start, index + 1 if before else index)
    return open_spans[0]


def _enclose(draft: Draft, root: _Span) -> bool:
    words = draft.text.split()
    places: list[tuple[_Span, range]] = []
    if not words or not _find_places(draft, root, range(len(words)), places):
        return False
    segment = draft.segment
    parts = [list(_PUNCTUATION.fullmatch(word).groups()) for word in words]  # type: ignore[union-attr]
    for span, place in reversed(places):  # inner ones first
        closing = segment.carried[span.opening].partner
        enclosed = segment.sentence.partition(span.opening)[2].partition(closing)[0]
        quote, _, stop = _PUNCTUATION.fullmatch(segment.for_model(enclosed)).groups()  # type: ignore[union-attr]
        first, last = parts[place[0]], parts[place[-1]]
        # Punctuation goes inside only if it is inside in the source.
        if quote:
            first[:2] = "", first[0] + first[1]
        if stop:
            last[1:] = last[1] + last[2], ""
        first[1] = span.opening + first[1]
        last[1] += closing
    draft.text = " ".join(map("".join, parts))
    return True


def _find_places(
    draft: Draft, outer: _Span, within: range, places: list[tuple[_Span, range]]
) -> bool:
    """Give each span in `outer` a stretch of its own, the surest first."""
    free, words = set(within), draft.text.split()
    source = draft.segment.words
    for span in sorted(outer.inner, key=lambda span: -max(span.dependence)):
        rest = " ".join(source[index] for index in outer.words if index not in span.words)
        if len(outer.inner) == 1 and not draft.segment.for_model(rest).strip(".!?। "):
            place = within
        else:
            # A placeholder is certain evidence, for the span that has it and against the others.
            inside = set(PLACEHOLDER.findall("".join(source[index] for index in span.words)))
            peak = max((span.dependence[index] for index in free), default=0)
            gains = {}
            for index in free:
                gains[index] = span.dependence[index] - max(peak, 0) * _SHARE_OF_PEAK
                if items := set(PLACEHOLDER.findall(words[index])):
                    gains[index] = 100 if items <= inside else -100
            if max(gains.values(), default=0) <= 0:
                return False
            place = _best_stretch(gains)
        free -= set(place)
        places.append((span, place))
        if not _find_places(draft, span, place, places):
            return False
    return True


def _best_stretch(gains: dict[int, float]) -> range:
    """Return the run of neighbouring words whose gains add up to the most."""
    best, best_total = range(0), float("-inf")
    start, total = 0, 0.0
    for index in sorted(gains):
        if total <= 0 or index - 1 not in gains:
            start, total = index, 0.0
        total += gains[index]
        if total > best_total:
            best, best_total = range(start, index + 1), total
    return best
