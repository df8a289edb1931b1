"""Count which stems translate each other in pairs of sentences."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from jodi.alignment.arrays import (
    Floats,
    Indices,
    Mask,
    add_up,
    distinct_pairs,
    expand_ranges,
    indices,
    sort_keys,
    starts_a_run,
)
from jodi.alignment.links import Links
from jodi.alignment.words import STEMS, Words

_ROUNDS = 3
_UNLINKED = 0.02  # the weight of a word having no counterpart
_SPELT_ALIKE_WEIGHT = 2.0
_LEAST_WEIGHT = 0.05  # that is counted in the end
_HOPELESS_WEIGHT = 0.01  # that is kept for the next round
_WORD_PAIRS_IN_A_SHARD = 4_000_000  # about 100 MB
_WORD_PAIRS_AT_ONCE = 50_000  # so that their arrays stay in the processor's cache


@dataclass(frozen=True)
class Counts:
    """How often stems were seen in pairs of sentences, and how often as each other's partners."""

    together: pl.DataFrame  # english, other, count
    seen: tuple[Floats, Floats]  # (stems,) for each side


@dataclass(frozen=True)
class Lesson:
    """What some links teach, and which link taught what."""

    counts: Counts
    links: int
    link: tuple[Indices, Indices]  # (words,) for each side, the link that it is in, or -1
    partners: pl.DataFrame  # link, english, other, count


def learn_from_links(words: tuple[Words, Words], links: Links, alike: pl.DataFrame) -> Lesson:
    """Count the partners in two-sided links. Stems that are spelt `alike` have a head start."""
    link_of_word, members, seen = [], [], []
    for side, side_words in enumerate(words):
        link, word = side_words.within(links.start[side], links.end[side])
        link_of_word.append(np.full(len(side_words), -1))
        link_of_word[side][word] = link
        stems = len(side_words.stems)
        link, stem = distinct_pairs(link, side_words.stem[word])
        seen.append(add_up(stem, links.chance[link], stems))
        # A stem that is seen once, and looks like no other, has nothing to teach.
        can_teach = np.bincount(stem, minlength=stems) > 1
        can_teach[alike[STEMS[side]].to_numpy()] = True
        members.append(np.stack([link, stem])[:, can_teach[stem]])

    # A shard is a fair sample, large enough to learn from, so memory stays bounded.
    sizes = [np.bincount(link, minlength=len(links)) for link, _ in members]
    shards = int(sizes[0] @ sizes[1]) // _WORD_PAIRS_IN_A_SHARD + 1
    partners = pl.concat(
        _find_partners(
            [each[:, each[0] % shards == shard] for each in members],
            links.chance,
            alike,
            len(words[1].stems),
        )
        for shard in range(shards)
    )
    together = partners.group_by(STEMS, maintain_order=True).agg(pl.col("count").sum())
    return Lesson(
        Counts(together, (seen[0], seen[1])),
        len(links),
        (link_of_word[0], link_of_word[1]),
        partners,
    )


@dataclass
class _Meetings:
    """The pairs of words that met in a link, for some English stems.

    The meetings of the same two stems share an *entry*.
    """

    # Each of these is (meetings,).
    left: Indices  # the English word
    right: Indices  # the other word
    entry: Indices
    weight: Floats  # how far the two are taken for partners
    # Each of these is (entries,).
    bonus: Floats  # for being spelt alike
    frequency: Floats  # the product of the two stems' sightings

    def strength(self) -> Floats:
        """Say how strongly the other links tie each meeting's two stems together."""
        total = add_up(self.entry, self.weight, len(self.bonus)) + self.bonus
        return (total[self.entry] - self.weight) ** 2 / self.frequency[self.entry]

    def keep(self, chosen: Mask) -> None:
        """Drop the meetings that are not chosen."""
        kept = np.flatnonzero(chosen)
        self.left, self.right = self.left[kept], self.right[kept]
        self.entry, self.weight = self.entry[kept], self.weight[kept]


def _find_partners(
    members: list[Indices], chance: Floats, alike: pl.DataFrame, width: int
) -> pl.DataFrame:
    """Share each word among the words across its link, by expectation and maximisation.

    `members` has the link and the stem (2, words) of each side's words, in the order of the links.
    `width` is the number of stems on the other side.
    """
    members = [members[0][:, sort_keys(members[0][1])[1]], members[1]]
    (english_link, english_stem), (_, other_stem) = members
    sureness = chance[english_link]
    groups = _list_meetings(members, chance, alike, width)
    for rounds_left in reversed(range(_ROUNDS)):
        strengths = [group.strength() for group in groups]
        english_total = np.full(len(english_stem), _UNLINKED)
        other_total = np.full(len(other_stem), _UNLINKED)
        for group, strength in zip(groups, strengths, strict=True):
            np.add.at(english_total, group.left, strength)
            np.add.at(other_total, group.right, strength)
        for group, strength in zip(groups, strengths, strict=True):
            # How far the two words choose each other.
            share = strength**2 / (english_total[group.left] * other_total[group.right])
            group.weight = sureness[group.left] * (np.sqrt(share) if rounds_left else share)
            group.keep(group.weight > (_HOPELESS_WEIGHT if rounds_left else _LEAST_WEIGHT))
    left = np.concatenate([group.left for group in groups])
    right = np.concatenate([group.right for group in groups])
    weight = np.concatenate([group.weight for group in groups])
    return pl.DataFrame(
        {
            "link": english_link[left],
            "english": english_stem[left],
            "other": other_stem[right],
            "count": np.round(weight * 1024) / 1024,  # such counts add up alike in any order
        }
    )


def _list_meetings(
    members: list[Indices], chance: Floats, alike: pl.DataFrame, width: int
) -> list[_Meetings]:
    """Pair each word with those across its link. The English words are sorted by their stems."""
    (english_link, english_stem), (other_link, other_stem) = members
    per_link = np.bincount(other_link, minlength=len(chance))
    first_across, words_across = (np.cumsum(per_link) - per_link), per_link[english_link]
    english_seen, other_seen = (np.bincount(stem, chance[link])[stem] + 1 for link, stem in members)
    alike = alike.sort(STEMS)
    alike_keys = indices(alike["english"]) * width + indices(alike["other"])
    bonuses = _SPELT_ALIKE_WEIGHT * alike["alike"].to_numpy()

    # A group of meetings holds all of those that its English stems have.
    starts = np.flatnonzero(starts_a_run(english_stem))
    pairs_before = (np.cumsum(words_across) - words_across)[starts]
    starts = starts[starts_a_run(pairs_before // _WORD_PAIRS_AT_ONCE)]
    groups = []
    for start, stop in pairwise([0, *starts[1:], len(english_stem)]):
        left, right = expand_ranges(
            first_across[english_link[start:stop]], words_across[start:stop]
        )
        keys, order = sort_keys((english_stem[start:stop] * width)[left] + other_stem[right])

        # Stems that met once can say nothing about any other link, unless they are spelt alike.
        is_first = starts_a_run(keys)
        is_useful = ~is_first | ~np.append(is_first[1:], True)
        met_alike, first_meeting = _find_within(alike_keys, keys)
        is_useful[first_meeting] = True
        useful = np.flatnonzero(is_useful)
        order, firsts = order[useful], np.flatnonzero(is_first[useful])
        left, right = left[order] + start, right[order]
        bonus = np.zeros(len(firsts))
        bonus[np.searchsorted(useful[firsts], first_meeting)] = bonuses[met_alike]
        groups.append(
            _Meetings(
                left,
                right,
                entry=np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(useful))),
                weight=chance[english_link[left]],
                bonus=bonus,
                frequency=english_seen[left[firsts]] * other_seen[right[firsts]],
            )
        )
    return groups


def _find_within(wanted: Indices, keys: Indices) -> tuple[Indices, Indices]:
    """Return which of the `wanted` are among the `keys`, and where first. Both are sorted."""
    if not len(keys):
        return keys, keys
    near = np.arange(*np.searchsorted(wanted, [keys[0], keys[-1] + 1]))
    place = np.searchsorted(keys, wanted[near])
    is_found = keys[place] == wanted[near]
    return near[is_found], place[is_found]
