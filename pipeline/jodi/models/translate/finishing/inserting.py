"""Put the numbers and items that a model dropped beside the words that they belong to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from jodi.models.translate.finishing.dependence import Scorer
from jodi.models.translate.finishing.draft import Draft
from jodi.models.translate.finishing.mending import Lost
from jodi.models.translate.preparing.carried import Kind

_FINAL_PUNCTUATION = re.compile(r"[ \"”’).!?।॥]*$")


def insert_missing(drafts: Sequence[Draft], scorer: Scorer) -> None:
    """Give each draft its missing items, where the model likes them best near their neighbours.

    A gap is known by the index of the word that follows it.
    """
    missing = [(draft, item) for draft in drafts for item in draft.missing]
    neighbours = [(draft, word) for draft, item in missing for word in _neighbours(draft, item)]
    dependences = iter(scorer.dependence(neighbours))
    gaps = [_gaps(draft, item, next(dependences), next(dependences)) for draft, item in missing]

    # The model scores the translation with each item in each of its gaps.
    pairs = [
        (draft.segment.source, draft.segment.for_model(_with_items(draft, {gap: [item]})))
        for (draft, item), candidates in zip(missing, gaps, strict=True)
        for gap in candidates
    ]
    totals = map(sum, scorer.piece_scores(pairs))
    gaps_in_order = iter(gaps)
    for draft in drafts:
        chosen: dict[int, list[Lost]] = defaultdict(list)
        for item in draft.missing:
            candidates = next(gaps_in_order)
            scores = list(islice(totals, len(candidates)))
            chosen[candidates[scores.index(max(scores))]].append(item)
        if chosen:
            draft.text = _with_items(draft, chosen)
            draft.missing = []


def _neighbours(draft: Draft, item: Lost) -> tuple[range, range]:
    """Return the source word after an item, and the one before it. Either may not exist."""
    sentence = draft.segment.sentence
    first = _word_at(sentence, item.position)
    last = _word_at(sentence, item.number.end - 1) if item.number else first
    return range(last + 1, last + 2), range(first - 1, first)


def _word_at(sentence: str, position: int) -> int:
    return len(sentence[: position + 1].split()) - 1


def _gaps(draft: Draft, item: Lost, on_next: list[float], on_previous: list[float]) -> list[int]:
    """Return the gaps beside the translations of an item's neighbours, the likeliest first."""
    carried = draft.segment.carried
    is_a_number = bool(item.number or carried.find(item.text, Kind.NUMBER))
    by_next, by_previous = _beside_peak(on_next), _beside_peak(on_previous)[::-1]
    # A number goes before the next word, as in "7 sons". A code follows, as in "vitamin B12".
    if is_a_number or carried.find(item.text, Kind.AMOUNT):
        gaps = by_next + by_previous
    else:
        gaps = by_previous + by_next
    length = len(_without_ending(draft.text).split())
    if not gaps:  # as far into the translation as it is into the source
        gaps = [round(length * item.position / len(draft.segment.sentence))]
    # A number after the last word would read as a stray one.
    last = length - 1 if is_a_number and length else length
    return list(dict.fromkeys(min(gap, last) for gap in gaps))


def _beside_peak(dependence: list[float]) -> list[int]:
    """Return the gaps before and after the word that depends most, if any word does."""
    if max(dependence, default=0) <= 0:
        return []
    word = dependence.index(max(dependence))
    return [word, word + 1]


def _without_ending(text: str) -> str:
    return _FINAL_PUNCTUATION.sub("", text, count=1)


def _with_items(draft: Draft, items: dict[int, list[Lost]]) -> str:
    """Return the draft's text with items in these gaps."""
    body = _without_ending(draft.text)
    words = body.split()
    for gap in sorted(items, reverse=True):
        words[gap:gap] = [item.text for item in items[gap]]
    return " ".join(words) + draft.text[len(body) :]
