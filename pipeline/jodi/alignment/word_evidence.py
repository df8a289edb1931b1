"""What the words of two runs of sentences say about whether they translate each other.

Each word expects its partners from the word list on the other side. A partner that is there counts
for the link, the more so the rarer it is nearby, and a missing one counts against it. What a
sentence itself taught the list is left out, or the list would only confirm the pass before.
"""

from dataclasses import dataclass

import numpy as np

from jodi.alignment.arrays import (
    Floats,
    Indices,
    LogOdds,
    add_up,
    add_up_by_key,
    expand_ranges,
    list_members,
    sort_keys,
)
from jodi.alignment.band import Band
from jodi.alignment.lexicon import UNSEEN, Lexicon
from jodi.alignment.links import LONGEST_RUN, PAIR_SHAPES
from jodi.alignment.sides import Sides
from jodi.alignment.words import Words

_WEIGHT = 0.5  # each side tells much the same
_MOST_EXPECTED = 0.85  # even a well-known word is sometimes left out
_NUMBER_EXPECTED = 0.6  # the chance that a number is kept, even if no sentence has it
_NEARBY = 30  # sentences to either side
_BACKGROUND = 300  # words' worth of the whole collection in a word's frequency nearby
_RARE = 6  # the most times that a word which anchors the band is in its document
# A run of sentences keeps much of its order, so a partner has fewer places to be in than the run
# has words. A run of clauses does not.
_ORDER = 0.2
_RARE_IN_A_BOOK = 600  # or once in so many sentences
_NEVER_RARE = 20  # times; the matches of a word grow with the square of this
_ANCHOR_ODDS = 4.0


@dataclass(frozen=True)
class _Offers:
    """One side's words, each listed with every entry of the word list that has its stem."""

    # For each offer, in the order of `key`:
    key: Indices  # the entry and the place as one number
    entry: Indices
    word: Indices
    taught: Floats  # how much of the entry's count is from the word's own link
    # For each word:
    place: Indices
    link: Indices  # that link
    scale: Floats  # turns a count into the word's odds of having that partner
    rarity: Floats  # one over its stem's frequency nearby
    # For each place, the log odds of its sentence if no partner is found:
    missing: Floats


class WordEvidence:
    """Weighs the links of some documents by a word list."""

    def __init__(
        self,
        sides: Sides,
        words: tuple[Words, Words],
        lexicon: Lexicon,
        documents: range,
        are_clauses: bool,
    ) -> None:
        self._order = 0 if are_clauses else _ORDER
        self.sides, self.words, self.lexicon = sides, words, lexicon
        self.offers = [self._offer(side, documents) for side in range(2)]

    def _offer(self, side: int, documents: range) -> _Offers:
        lexicon, words, places = self.lexicon, self.words[side], self.sides[side].places(documents)
        chosen = slice(words.before[places.start], words.before[places.stop])
        stem, place, link = words.stem[chosen], words.place[chosen], lexicon.link[side][chosen]
        sorted_stems, by_stem = sort_keys(stem)
        entry, rank = list_members(sorted_stems, lexicon.stem[side])
        word = by_stem[rank]

        taught = lexicon.taught(entry, link[word])
        count = np.maximum(lexicon.count[entry] - taught, 0) + lexicon.alike[side][entry]
        is_number = words.is_number[stem]
        support = np.maximum(add_up(word, count, len(stem)), is_number * _NUMBER_EXPECTED * UNSEEN)
        sightings = np.maximum(lexicon.seen[side][stem] - (link >= 0), 0) + UNSEEN
        sightings = np.maximum(sightings, support) / _MOST_EXPECTED
        # Only a word with an offer can be found as a partner.
        is_offered = np.zeros(len(words.stems), bool)
        is_offered[lexicon.stem[side]] = True
        offered = by_stem[is_offered[sorted_stems]]
        rarity = np.zeros(len(stem))
        rarity[offered] = self._rarity(side, stem[offered], place[offered])
        return _Offers(
            key=entry * len(self.sides[side]) + place[word],
            entry=entry,
            word=word,
            taught=taught,
            place=place,
            link=link,
            scale=1 / (sightings - support),
            rarity=rarity,
            missing=add_up(place, np.log1p(-support / sightings), places.stop),
        )

    def _rarity(self, side: int, stem: Indices, place: Indices) -> Floats:
        """Return one over each word's frequency nearby. The words are sorted by their stems.

        The words of a subject are common in its document, so they say little about any one link.
        """
        sentences, words = self.sides[side], self.words[side]
        document = sentences.document[place]
        low = np.maximum(place - _NEARBY, sentences.first[document])
        high = np.minimum(place + _NEARBY, sentences.last[document]) + 1
        base = stem * (len(sentences) + 1)
        keys, first, stop = base + place, base + low, base + high
        # Most words are alone there, and need no search.
        has_company = np.append(keys[1:] < stop[:-1], False)[: len(keys)]
        has_company[1:] |= keys[:-1] >= first[1:]
        some = np.flatnonzero(has_company)
        times = np.ones(len(keys))
        times[some] = np.searchsorted(keys, stop[some]) - np.searchsorted(keys, first[some])
        background = words.times[stem] * (_BACKGROUND / max(len(words), 1))
        return (words.before[high] - words.before[low] + _BACKGROUND) / (times + background)

    def _match(
        self, low: Indices, high: Indices, most: Indices | None = None
    ) -> tuple[list[Indices], list[Floats]]:
        """Find each English word's partners from its `low` to its `high` place, unless over `most`.

        Return the two words of each match, and what it says for each if its sentence had one word.
        """
        english, other = self.offers
        base = english.entry * len(self.sides[1])
        first = np.searchsorted(other.key, base + low[english.word])
        found = np.searchsorted(other.key, base + high[english.word] + 1) - first
        if most is not None:
            found[found > most[english.word]] = 0
        left, right = expand_ranges(first, found)
        entry = english.entry[left]
        word = [english.word[left], other.word[right]]
        in_other_links = english.link[word[0]] != other.link[word[1]]
        taught = english.taught[left] + np.where(in_other_links, other.taught[right], 0)
        count = np.maximum(self.lexicon.count[entry] - taught, 0)
        lift = []
        for side, (offers, across) in enumerate(((english, other), (other, english))):
            expected = (count + self.lexicon.alike[side][entry]) * offers.scale[word[side]]
            lift.append(expected * across.rarity[word[1 - side]])
        return word, lift

    def anchors(self) -> Indices:
        """Return the pairs of places (2, anchors) that share rare words, anywhere in a document."""
        english, other = self.sides
        document = english.document[self.offers[0].place]
        most = np.clip(other.sentences // _RARE_IN_A_BOOK, _RARE, _NEVER_RARE)[document]
        word, lift = self._match(other.first[document], other.last[document], most)
        place = [self.offers[side].place[word[side]] for side in range(2)]
        odds = np.zeros(len(word[0]))
        for side in range(2):
            odds += np.log1p(lift[1 - side] / np.diff(self.words[side].before)[place[side]])
        cells, odds = add_up_by_key(place[0] * len(other) + place[1], odds)
        anchors = np.stack(np.divmod(cells, len(other)))
        # Each sentence of an anchor has no better partner than the other one.
        is_best = odds > _ANCHOR_ODDS
        for places in anchors:
            best = np.zeros(places.max(initial=0) + 1)
            np.maximum.at(best, places, odds)
            is_best &= odds == best[places]
        return anchors[:, is_best]

    def add_to(self, odds: LogOdds, band: Band) -> None:
        """Add the words' evidence to the log `odds` (shapes, cells) of each link."""
        row = self.offers[0].place - band.top
        word, lift = self._match(band.low[row], band.high[row])
        for side in range(2):
            across = self.offers[1 - side].place[word[1 - side]]
            by_run = self._explain(side, band, word[side], across, lift[side])
            for run, one_sentence in enumerate(by_run, start=1):
                # The shapes that have this run across, from the smallest on this side.
                shapes = sorted(
                    (sizes[side], shape) for shape, *sizes in PAIR_SHAPES if sizes[1 - side] == run
                )
                total = one_sentence
                for size, shape in shapes:
                    if size > 1:
                        total = one_sentence + total[band.back[side]]
                    odds[shape] += total[:-1]

    def _explain(
        self, side: int, band: Band, word: Indices, across: Indices, lift: Floats
    ) -> LogOdds:
        """Weigh each cell's sentence of one side against each run that ends there on the other.

        Each match has its `word`, the place `across` where its partner is, and its `lift`.
        The result is (LONGEST_RUN, cells + 1).
        """
        before = self.words[1 - side].before
        stride = len(before) + LONGEST_RUN
        useful = np.flatnonzero(lift > 0)
        keys, lift = add_up_by_key(word[useful] * stride + across[useful], lift[useful])
        word, across = np.divmod(keys, stride)
        places = [self.offers[side].place[word], across]
        cell = band.cell(places[side], places[1 - side])

        # The word's lift in this sentence and in so many before it: (LONGEST_RUN, matches).
        recent = np.zeros((LONGEST_RUN, len(keys)), np.float32)
        recent[0] = lift
        for earlier in range(1, LONGEST_RUN):
            gap = keys[earlier:] - keys[:-earlier]
            close = np.flatnonzero(gap < LONGEST_RUN)
            recent[gap[close], close + earlier] = lift[close]
        for back in range(1, LONGEST_RUN):
            recent[back] += recent[back - 1]

        end = np.append(band.place[1 - side], 0) + 1
        run_words = [
            np.maximum(before[end] - before[np.maximum(end - run, 0)], 1).astype(np.float32)
            / run**self._order
            for run in range(1, LONGEST_RUN + 1)
        ]
        result = np.zeros((LONGEST_RUN, len(band) + 1), np.float32)
        result[:, :-1] = self.offers[side].missing[band.place[side]]
        # A word is counted for a run at its last match in it, `beyond` sentences before its end.
        to_next = np.diff(keys, append=keys[-1:] + LONGEST_RUN)
        for beyond in range(LONGEST_RUN):
            for run in range(beyond, LONGEST_RUN):
                gain = np.log1p(recent[run - beyond] / run_words[run][cell])
                result[run] += np.bincount(cell, gain, len(band) + 1)
            cell = band.ahead[1 - side][cell]
            going_on = np.flatnonzero((to_next > beyond + 1) & (cell != band.outside))
            cell, to_next = cell[going_on], to_next[going_on]
            recent = recent[:-1].take(going_on, axis=1)
        return result * np.float32(_WEIGHT)
