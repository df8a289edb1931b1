"""Align documents several times over, each time with what the pass before has taught.

The first pass knows only lengths, breaks, and the words that are spelt alike. Each later one has
learned a word list, the ratio of lengths, how often sentences are merged, and how they end.
"""

from itertools import pairwise
from typing import Protocol

import numpy as np

from jodi.alignment.arrays import Floats, Indices, LogOdds
from jodi.alignment.band import Band, limits_around, longest_chain
from jodi.alignment.breaks import BreakEvidence, closing_marks, paragraph_ends
from jodi.alignment.encoder import Encoder
from jodi.alignment.lengths import LengthEvidence
from jodi.alignment.lexicon import Lexicon, WordList
from jodi.alignment.likeness import rate_kinds, spelt_alike
from jodi.alignment.links import NO_LINKS, SHAPES, USUAL_SHARES, Links
from jodi.alignment.meaning import MeaningEvidence
from jodi.alignment.partners import learn_from_links
from jodi.alignment.search import weigh_alignments, weigh_by_chance
from jodi.alignment.sides import Sides
from jodi.alignment.times import TimeEvidence
from jodi.alignment.verdict import find_copies
from jodi.alignment.word_evidence import WordEvidence
from jodi.alignment.words import Words

_SENTENCES_AT_ONCE = 12_000
_WIDEST = 60  # sentences to either side of the likely path, where nothing anchors it
_WIDEST_IN_A_SECTION = 20  # of a long document, which has few anchors in its first pass
_WIDEST_IN_A_BOOK = 10
_BOOK = 5000  # sentences
_SHORT = 12  # sentences a side, up to which every link is tried
_TRUST = 20  # links' worth of trust in the usual shares of the shapes
_MOST_LEFT_OUT = 0.07  # of the links; more than this is left out in passages
_IN_QUESTION = 0.002  # the chance from which a link is worth a closer look
_SURE = 0.8  # the chance from which a link guides the next search
_TEACH = 0.5  # the chance above which a link is learned from


class _Evidence(Protocol):
    def add_to(self, odds: LogOdds, band: Band) -> None: ...


class Passes:
    """The documents, and all that is known of them before the first pass."""

    def __init__(
        self,
        sides: Sides,
        words: tuple[Words, Words],
        known: WordList | None,
        encoder: Encoder | None,
        assume_translated: bool,
        are_clauses: bool = False,
        has_sections: bool = False,
    ) -> None:
        self.are_clauses = are_clauses
        self.widest = _WIDEST_IN_A_SECTION if has_sections else _WIDEST
        self.sides, self.words, self.assume_translated = sides, words, assume_translated
        self.known = known.counts_for(words) if known else None
        self.alike = spelt_alike(sides, words)
        self.meaning = MeaningEvidence(sides, encoder) if encoder else None
        self.breaks = [closing_marks(sides)]
        if all("paragraph" in side.rows for side in sides):
            self.breaks.append(paragraph_ends(sides))

    def run(self, passes: int) -> tuple[Links, Floats]:
        """Return the best links, and each document's log odds of being a translation."""
        sentences_before = self.sides[0].first + self.sides[1].first
        firsts = np.unique(sentences_before // (2 * _SENTENCES_AT_ONCE), return_index=True)[1]
        batches = [range(*ends) for ends in pairwise([*firsts, len(sentences_before)])]
        links = NO_LINKS
        for passes_left in reversed(range(passes)):
            if self.meaning and not passes_left:
                self.meaning.look_closer(links)
            # The first batch is a fair sample, and enough to begin learning from.
            links, odds = self._search(
                batches if passes_left < 2 else batches[:1], links, not passes_left
            )
        return links, odds

    def first_anchors(self) -> Indices:
        """Return a rising chain of pairs of places (2, anchors) that share rare words."""
        documents = range(len(self.sides[0].first))
        lexicon = self._lexicon(NO_LINKS)
        by_words = WordEvidence(self.sides, self.words, lexicon, documents, self.are_clauses)
        return longest_chain(by_words.anchors())

    def _lexicon(self, pairs: Links) -> Lexicon:
        lesson = learn_from_links(self.words, pairs, self.alike)
        return Lexicon(self.words, rate_kinds(self.alike, lesson.counts), self.known, lesson)

    def _search(self, batches: list[range], earlier: Links, is_last: bool) -> tuple[Links, Floats]:
        """Make one pass over some batches of documents, with what the `earlier` links teach."""
        sides, words = self.sides, self.words
        found = earlier.where(earlier.is_pair & (earlier.chance > _TEACH))
        pairs = found.where(~find_copies(words, found))
        lexicon = self._lexicon(pairs)
        evidence: list[_Evidence] = [LengthEvidence(sides, pairs, self.assume_translated)]
        evidence += [BreakEvidence(sides, breaks, earlier) for breaks in self.breaks]
        if all("start" in side.rows and side.rows["start"].count() for side in sides):
            evidence.append(TimeEvidence(sides, found))
        if self.meaning:
            evidence.append(self.meaning)

        links, document_odds = [], np.zeros(len(sides[0].first))
        shape_odds = _shape_odds(earlier)
        for documents in batches:
            by_words = WordEvidence(sides, words, lexicon, documents, self.are_clauses)
            band = self._band(documents, by_words, found.end[:, found.chance > _SURE])
            odds = np.repeat(shape_odds[:, None], len(band), axis=1)
            for each in (by_words, *evidence):
                each.add_to(odds, band)
            posterior = weigh_alignments(band, odds)
            links.append(
                posterior.best_links() if is_last else posterior.likely_links(_IN_QUESTION)
            )
            if is_last and not self.assume_translated:
                document_odds[documents] = posterior.evidence - weigh_by_chance(
                    posterior, shape_odds
                )
        return Links.join(links), document_odds

    def _band(self, documents: range, by_words: WordEvidence, sure: Indices) -> Band:
        """Lay a band along the `sure` links of the pass before, and along shared rare words."""
        places = self.sides[0].places(documents)
        anchors = sure[:, (sure[0] >= places.start) & (sure[0] < places.stop)]
        is_long = np.minimum(*(side.sentences for side in self.sides)) > _SHORT
        if is_long[documents].any():
            anchors = np.hstack([anchors, by_words.anchors()])
        anchors = longest_chain(anchors[:, is_long[self.sides[0].document[anchors[0]]]])
        # A book has anchors enough once a part of it has taught its words.
        is_book = self.sides[0].sentences[documents].max() > _BOOK
        widest = _WIDEST_IN_A_BOOK if is_book else self.widest
        return Band(self.sides, places.start, *limits_around(self.sides, places, anchors, widest))


def _shape_odds(links: Links) -> LogOdds:
    """Return the log of each shape's share among the `links` of the pass before."""
    counts = _TRUST * USUAL_SHARES + np.bincount(links.shape, links.chance, len(SHAPES))
    counts[:2] = np.minimum(counts[:2], _MOST_LEFT_OUT * counts[2:].sum())
    return np.log(counts / counts.sum()).astype(np.float32)
