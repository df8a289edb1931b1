"""Put pairs of tags and Markdown marks round the translations of the words that they enclosed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jodi.models.translate.finishing.dependence import Scorer
from jodi.models.translate.finishing.draft import Draft
from jodi.models.translate.preparing.carried import PLACEHOLDER, Kind
from jodi.models.translate.preparing.segments import Segment

_SHARE_OF_PEAK = 0.25  # the least dependence of a word that goes inside a pair of marks
_CERTAIN = 100  # a gain that outweighs any dependence
_PUNCTUATED = re.compile(r"([\"“‘(]*)(.*?)([\"”’).,;:!?।॥]*)")


@dataclass
class _Span:
    """A pair of marks, and the source words that it encloses."""

    opening: str  # the placeholder of its first mark
    words: range
    inner: list["_Span"] = field(default_factory=list)
    dependence: list[float] = field(default_factory=list)  # of each word of the translation
    place: range = range(0)  # the words of the translation that it gets

    def descendants(self) -> Iterator["_Span"]:
        """Yield the spans inside it, each before its own inner ones."""
        for span in self.inner:
            yield span
            yield from span.descendants()


@dataclass
class _Word:
    """A word of the translation, with the punctuation that stays outside any marks round it."""

    before: str
    core: str
    after: str

    @classmethod
    def parse(cls, text: str) -> "_Word":
        parts = _PUNCTUATED.fullmatch(text)
        assert parts  # it matches any line
        return cls(*parts.groups())


def place_marks(drafts: Sequence[Draft], scorer: Scorer) -> list[bool]:
    """Put the source's pairs of marks into each draft. Return for each whether all had a place."""
    roots = [_spans(draft.segment) for draft in drafts]
    spans = [
        (draft, span)
        for draft, root in zip(drafts, roots, strict=True)
        for span in root.descendants()
    ]
    dependences = scorer.dependence([(draft, span.words) for draft, span in spans])
    for (_, span), dependence in zip(spans, dependences, strict=True):
        span.dependence = dependence
    return [_place(draft, root) for draft, root in zip(drafts, roots, strict=True)]


def _spans(segment: Segment) -> _Span:
    """Return the whole sentence as a span, with its pairs of marks inside."""
    open_spans = [_Span("", range(len(segment.words)))]
    for index, word in enumerate(segment.words):
        for mark in segment.carried.find(word, Kind.OPENING, Kind.CLOSING):
            # A mark that stands apart from its words, as in "<b> bold </b>", takes in no neighbour.
            before, _, after = map(segment.for_model, word.partition(mark))
            if segment.carried[mark].kind is Kind.OPENING:
                start = index if after else index + 1
                span = _Span(mark, range(start, start))
                open_spans[-1].inner.append(span)
                open_spans.append(span)
            else:
                span = open_spans.pop()
                span.words = range(span.words.start, index + 1 if before else index)
    return open_spans[0]


def _place(draft: Draft, root: _Span) -> bool:
    if not root.inner:
        return True
    root.place = range(len(draft.text.split()))
    if not root.place or not _share_out(draft, root):
        return False
    words = [_Word.parse(word) for word in draft.text.split()]
    for span in reversed(list(root.descendants())):  # inner ones first
        _enclose(draft.segment, span, words[span.place[0]], words[span.place[-1]])
    draft.text = " ".join(word.before + word.core + word.after for word in words)
    return True


def _share_out(draft: Draft, outer: _Span) -> bool:
    """Give each span inside `outer` a stretch of its place, the surest first."""
    free = set(outer.place)
    for span in sorted(outer.inner, key=lambda span: -max(span.dependence)):
        if _fills(draft.segment, span, outer):
            span.place = outer.place
        else:
            gains = _gains(draft, span, free)
            if max(gains.values(), default=0) <= 0:
                return False
            span.place = _best_stretch(gains)
        free -= set(span.place)
        if not _share_out(draft, span):
            return False
    return True


def _fills(segment: Segment, span: _Span, outer: _Span) -> bool:
    """Tell whether a span has all the words of the one round it."""
    rest = " ".join(segment.words[index] for index in outer.words if index not in span.words)
    return len(outer.inner) == 1 and not segment.for_model(rest).strip(".!?। ")


def _gains(draft: Draft, span: _Span, free: set[int]) -> dict[int, float]:
    """Return how much speaks for putting each free word of the translation inside a span."""
    words = draft.text.split()
    enclosed = "".join(draft.segment.words[index] for index in span.words)
    peak = max([0.0, *(span.dependence[index] for index in free)])
    gains = {}
    for index in free:
        if placeholders := PLACEHOLDER.findall(words[index]):
            is_inside = all(placeholder in enclosed for placeholder in placeholders)
            gains[index] = float(_CERTAIN if is_inside else -_CERTAIN)
        else:
            gains[index] = span.dependence[index] - peak * _SHARE_OF_PEAK
    return gains


def _best_stretch(gains: dict[int, float]) -> range:
    """Return the run of neighbouring words whose gains add up to the most (Kadane's method)."""
    best, best_total = range(0), float("-inf")
    start, total = 0, 0.0
    for index in sorted(gains):
        if total <= 0 or index - 1 not in gains:
            start, total = index, 0.0
        total += gains[index]
        if total > best_total:
            best, best_total = range(start, index + 1), total
    return best


def _enclose(segment: Segment, span: _Span, first: _Word, last: _Word) -> None:
    """Add a span's marks. Punctuation goes inside them only if it is inside in the source."""
    closing = segment.carried[span.opening].partner
    enclosed = segment.sentence.partition(span.opening)[2].partition(closing)[0]
    source = _Word.parse(segment.for_model(enclosed))
    if source.before:
        first.core = first.before + first.core
        first.before = ""
    if source.after:
        last.core += last.after
        last.after = ""
    first.core = span.opening + first.core
    last.core += closing
