"""What the words of a row say about cutting it.

The aligner takes both sides to be in one order. Hindi and Telugu often move a clause or a verb,
and that shows in where each word's partner is.
"""

import numpy as np
import polars as pl

from jodi.alignment.arrays import (
    Floats,
    Indices,
    add_up,
    distinct_pairs,
    expand_ranges,
    indices,
    list_members,
    starts_a_run,
)
from jodi.alignment.lexicon import WordList
from jodi.alignment.links import Links
from jodi.alignment.partners import Counts
from jodi.alignment.passes import Passes
from jodi.alignment.sides import lay_out_both
from jodi.alignment.words import STEMS, Words

_FEWEST_MEETINGS = 2.0  # a row must not vouch for itself
_LEAST_SHARE = 0.1  # of their sightings that two words must have had as partners
_UNSEEN = 2.0  # sightings added to each word, so that a rare one counts for less


def link_clauses(english: pl.DataFrame, other: pl.DataFrame, word_list: WordList) -> pl.DataFrame:
    """Align the clauses of each row in one pass. Both frames have `document` and `text`.

    The links have the `document`, the ranges, `score` and `end_score` that `align_many` gives, each
    side's count of `words`, and the three weights of `_weigh_words`.
    """
    documents = english["document"].unique(maintain_order=True)
    sides, words = lay_out_both(english, other, documents)
    passes = Passes(sides, words, word_list, None, assume_translated=True, are_clauses=True)
    links = passes.run(1)[0]
    links = links.where(np.argsort(links.end.sum(axis=0)))
    document = sides[0].document[links.end[0]]
    stops = links.end - document  # each document has one empty place
    starts = stops - links.size
    assert passes.known
    return pl.DataFrame(
        {
            "document": documents.gather(document),
            "english_start": starts[0],
            "english_stop": stops[0],
            "other_start": starts[1],
            "other_stop": stops[1],
            "english_words": links.total(0, words[0].size.astype(float)),
            "other_words": links.total(1, words[1].size.astype(float)),
            "score": links.chance,
            "end_score": links.end_chance,
            **_weigh_words(links, document, words, passes.known),
        }
    )


def _weigh_words(
    links: Links, document: Indices, words: tuple[Words, Words], known: Counts
) -> dict[str, Floats]:
    """Return three weights of words for each of the `links`, which are in order.

    `expected` is for a link's words that usually have a partner, and `matched` for those that have
    one. `parted` is for the words that a cut after the link would part from their only partner.
    """
    partners, share = _likely_partners(known)
    expected, matched = np.zeros((2, len(links)))
    # For each side (words,): each link's distinct stems that can have a partner.
    stem, link = [], []
    for side, side_words in enumerate(words):
        usual = np.zeros(len(side_words.stems))
        np.maximum.at(usual, partners[side], share)
        sizes = np.diff(side_words.before[links.end[side] + 1], prepend=0)
        chosen = np.flatnonzero(usual[side_words.stem])
        link_of_word = np.repeat(np.arange(len(links)), sizes)
        stems, their_links = distinct_pairs(side_words.stem[chosen], link_of_word[chosen])
        expected += add_up(their_links, usual[stems], len(links))
        stem.append(stems)
        link.append(their_links)

    # Each English word meets its partners anywhere in its row.
    entry, left = list_members(stem[0], partners[0])
    keys = stem[1] * len(links) + document[link[1]]
    wanted = partners[1][entry] * len(links) + document[link[0][left]]
    first = np.searchsorted(keys, wanted)
    found, right = expand_ranges(first, np.searchsorted(keys, wanted, "right") - first)
    word, share = [left[found], right], share[entry[found]]  # (meetings,)
    ours, theirs = link[0][word[0]], link[1][word[1]]

    # Common words have partners everywhere, so only two that both lack one can be a moved pair.
    is_within = ours == theirs
    is_moved = ~is_within
    for side in range(2):
        has_partner = np.zeros(len(stem[side]), bool)
        has_partner[word[side][is_within]] = True
        is_moved &= ~has_partner[word[side]]
    counted = np.flatnonzero(is_within | is_moved)
    for side in range(2):
        best = np.zeros(len(stem[side]))
        np.maximum.at(best, word[side][counted], share[counted])
        matched += add_up(link[side], best, len(links))

    # An English word counts once, for its likeliest and then its nearest partner.
    distance = np.abs(ours - theirs)
    moved = np.flatnonzero(is_moved)
    moved = moved[np.lexsort((theirs[moved], distance[moved], -share[moved], word[0][moved]))]
    moved = moved[starts_a_run(word[0][moved])]
    word_moved, cut = expand_ranges(np.minimum(ours, theirs)[moved], distance[moved])
    parted = add_up(cut, share[moved][word_moved], len(links))
    return {"expected": expected, "matched": matched, "parted": parted}


def _likely_partners(known: Counts) -> tuple[Indices, Floats]:
    """List the stems (2, entries) that translate each other, and the share of their sightings."""
    together = known.together.filter(pl.col("count") >= _FEWEST_MEETINGS)
    stems = np.stack([indices(together[name]) for name in STEMS])
    english, other = (known.seen[side][stems[side]] for side in range(2))
    share = together["count"].to_numpy() / np.sqrt((english + _UNSEEN) * (other + _UNSEEN))
    share = np.round(share * 1024) / 1024  # whole 1024ths add up to the same in any order
    return stems[:, share >= _LEAST_SHARE], share[share >= _LEAST_SHARE]
