"""What the breaks between sentences say: closing marks, and the ends of paragraphs.

The two sides of a link tend to end alike, and a weak break such as a semicolon is often inside a
link. How much so depends on the writers, so it is learned from the pass before.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from jodi.alignment.arrays import Floats, Indices, LogOdds, add_up, expand_ranges, indices
from jodi.alignment.band import Band
from jodi.alignment.links import LONGEST_RUN, PAIR_SHAPES, Links
from jodi.alignment.sides import Sides

_TRUST = 3.0  # sightings' worth of trust in what is usual
_KEPT = 0.4  # the usual share of breaks that a translator keeps on purpose
_RAREST = 0.05  # a break that is rarer than this says no more for being kept
# For each kind of break, how much likelier than usual it is inside a link, and to be left out.
_ENDINGS = {
    "stop": (1, 1), "?": (0.7, 1), "!": (1, 1), ";": (3, 1), ":": (3, 1), ",": (3, 1),
    "none": (1, 3), "cut short": (20, 1), "no words": (1, 10),
}  # fmt: skip
_INITIAL = r"\s\p{Lu}\p{Ll}? ?\.$"  # as in "met Dr."
_PARAGRAPHS = {"within": (1, 1), "at the end": (0.25, 1)}


@dataclass(frozen=True)
class Breaks:
    """The kind of break after each sentence."""

    kind: list[Indices]  # (places,) for each side
    usual: Mapping[str, tuple[float, float]]
    by_document: bool  # whether each document has habits of its own


def closing_marks(sides: Sides) -> Breaks:
    """Tell the breaks apart by their marks, and by whether the sentence seems to go on."""
    text, mark = pl.col("text"), pl.col("mark")
    # These two patterns would read every text to its end, and few texts have a bracket.
    opening, closing = (
        pl.when(text.str.contains(bracket, literal=True)).then(text).otherwise(pl.lit(""))
        for bracket in "()"
    )
    is_in_brackets = opening.str.contains(r"\([^)]*$") & closing.shift(-1).str.contains(r"^[^(]*\)")
    goes_on = text.shift(-1).str.contains(r"^[\p{Ll},;=]") | text.str.contains(_INITIAL)
    ending = (
        pl.when(~text.str.contains(r"[\p{L}\p{M}]{2}"))
        .then(pl.lit("no words"))
        .when(is_in_brackets | ((mark == ".") & goes_on))
        .then(pl.lit("cut short"))
        .when(mark.is_in(list(".।॥|…")))
        .then(pl.lit("stop"))
        .when(mark.is_in(list(_ENDINGS)))
        .then(mark)
        .otherwise(pl.lit("none"))
    )
    marked = (
        side.rows.with_columns(mark=text.str.strip_chars_end(" \"'”’»)]").str.tail(1))
        for side in sides
    )
    kind = ending.cast(pl.Enum(list(_ENDINGS))).to_physical()
    return Breaks([indices(rows.select(kind).to_series()) for rows in marked], _ENDINGS, False)


def paragraph_ends(sides: Sides) -> Breaks:
    """Tell the breaks apart by whether they end a paragraph."""
    paragraphs = (side.rows["paragraph"] for side in sides)
    return Breaks(
        [indices(each.ne_missing(each.shift(-1))) for each in paragraphs], _PARAGRAPHS, True
    )


class BreakEvidence:
    """Weighs links by the breaks at their ends and inside them, as counted in earlier `links`."""

    def __init__(self, sides: Sides, breaks: Breaks, links: Links) -> None:
        self.kind, self.kinds = breaks.kind, len(breaks.usual)
        # The group of documents that shares its habits: (places,) for each side.
        self.groups = len(sides[0].first) if breaks.by_document else 1
        self.group = [side.document % self.groups for side in sides]
        usually_inside, usually_alone = np.array(list(breaks.usual.values())).T

        pairs = links.where(links.is_pair)
        shares = []  # (groups, kinds) for each side
        self.inside, self.alone = [], []  # (places,) for each side, the log odds of its break
        for side in range(2):
            is_sentence = sides[side].is_sentence
            share = self._count(side, np.arange(len(is_sentence)), is_sentence.astype(float)) + 0.1
            shares.append(share / share.sum(axis=1, keepdims=True))
            at_place = (self.group[side], self.kind[side])

            link, inner = expand_ranges(pairs.start[side], pairs.size[side] - 1)
            seen = self._count(side, inner, pairs.chance[link])
            self.inside.append(_log_lift(seen, shares[side], usually_inside)[at_place])
            left_out = links.where(links.shape == side)
            seen = self._count(side, left_out.end[side], left_out.chance)
            self.alone.append(_log_lift(seen, shares[side], usually_alone)[at_place])

        # Each of these is (groups, kinds * kinds).
        seen = add_up(self._ending(pairs.end), pairs.chance, self.groups * self.kinds**2)
        by_chance = shares[0][:, :, None] * shares[1][:, None, :]
        kept = np.eye(self.kinds) / np.maximum(*shares).clip(_RAREST)[:, None, :]
        tables = (seen, by_chance, 1 - _KEPT + _KEPT * kept)
        self.ends = _log_lift(*(table.reshape(self.groups, -1) for table in tables)).reshape(-1)

    def _count(self, side: int, places: Indices, weights: Floats) -> Floats:
        """Add up the `weights` of some places by their breaks: (groups, kinds)."""
        cells = self.group[side][places] * self.kinds + self.kind[side][places]
        return add_up(cells, weights, self.groups * self.kinds).reshape(self.groups, -1)

    def _ending(self, places: Indices) -> Indices:
        """Give one number to the group and the two breaks at each pair of `places` (2, pairs)."""
        english, other = places
        first = self.group[0][english] * self.kinds + self.kind[0][english]
        return first * self.kinds + self.kind[1][other]

    def add_to(self, odds: LogOdds, band: Band) -> None:
        """Add the breaks' evidence to the log `odds` (shapes, cells) of each link."""
        ends = self.ends[self._ending(band.place)]
        inside = []  # for each side and each size of run: (cells,)
        for side, place in enumerate(band.place):
            odds[side] += self.alone[side][place]
            runs = [np.zeros_like(ends)]
            for back in range(1, LONGEST_RUN):
                runs.append(runs[-1] + self.inside[side].take(place - back, mode="clip"))
            inside.append(runs)
        for shape, english_size, other_size in PAIR_SHAPES:
            odds[shape] += ends + inside[0][english_size - 1] + inside[1][other_size - 1]


def _log_lift(seen: Floats, share: Floats, usual: Floats) -> LogOdds:
    """Compare counts (groups, kinds) with their `share` by chance.

    A group is drawn towards the other groups, and they are drawn towards the `usual` lift.
    """
    usual = usual / (usual * share).sum(axis=1, keepdims=True)
    expected = seen.sum(axis=1, keepdims=True) * share * usual
    elsewhere = (seen.sum(axis=0) - seen + _TRUST) / (expected.sum(axis=0) - expected + _TRUST)
    return np.log(usual * (seen + _TRUST) / (expected + _TRUST / elsewhere)).astype(np.float32)
