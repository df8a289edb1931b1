"""Sum over all the alignments in a band, and choose the links that are likeliest to be right.

An alignment is a chain of links and of skipped passages. A passage costs much to begin and little
to go on with, so a missing chapter is not spread over the sentences around it. All the documents
of a band take each step together.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from jodi.alignment.arrays import Floats, Indices, LogOdds
from jodi.alignment.band import Band
from jodi.alignment.links import LONGEST_RUN, ONE_TO_ONE, SHAPES, Links

IMPOSSIBLE = -1e9  # log odds; unlike minus infinity, it can be subtracted from itself
# A passage steps as one of the first three shapes: through either side, or through both.
_PASSAGES = 3
_BEGIN_PASSAGE = -5.0
_GO_ON = -0.3
_FEW_CELLS = 24  # in a step, up to which one slow call is quicker than several fast ones
_WORTH_A_LINK = 0.45  # the chance below which a link does more harm than good


@dataclass(frozen=True)
class Posterior:
    """What is known of a band's links once all alignments are weighed."""

    band: Band
    origin: Indices  # (shapes, cells) where the link of each shape that ends in a cell begins
    odds: LogOdds  # (shapes, cells) of its own evidence
    chance: LogOdds  # (shapes, cells) that this link is right
    left_out: LogOdds  # (2, cells) that the cell's sentence of each side is in no pair
    passed: LogOdds  # (cells,) the chance that the alignment goes through a cell
    evidence: Floats  # (documents,) the log of the summed odds of all alignments

    def likely_links(self, least: float) -> Links:
        """Return every link with at least this chance. Above one half, no two can conflict."""
        shape, cell = np.nonzero(self.chance > least)
        links = self._links(shape, cell, self.chance)
        return links.where(np.lexsort(links.end))

    def best_links(self) -> Links:
        """Return the alignment in which the most links are expected to be right."""
        band = self.band
        chance = np.vstack([self.left_out, self.chance[ONE_TO_ONE:]])
        gain = chance - np.float32(_WORTH_A_LINK)
        best = np.zeros(len(band) + 1)
        best[band.outside] = IMPOSSIBLE
        choice = np.zeros(len(band), np.intp)
        for start, stop in pairwise(band.steps[1:].tolist()):
            totals = best[self.origin[:, start:stop]] + gain[:, start:stop]
            choice[start:stop] = totals.argmax(axis=0)
            best[start:stop] = totals.max(axis=0)
        # Walk back from the end of every document. The first cells are their starts.
        earlier = self.origin[choice, np.arange(len(band))]
        path = [band.ends[band.ends >= band.steps[1]]]
        while len(path[-1]):
            cells = earlier[path[-1]]
            path.append(cells[cells >= band.steps[1]])
        cells = np.concatenate(path)
        return self._links(choice[cells], cells, chance)

    def _links(self, shape: Indices, cell: Indices, chance: LogOdds) -> Links:
        # Rounded, since logarithms differ in their last digits between machines.
        chances = np.array([chance[shape, cell], self.passed[cell]], np.float64).round(3).clip(0, 1)
        odds = self.odds[shape, cell].astype(np.float64)
        return Links(self.band.place[:, cell], shape, chances[0], chances[1], odds)


def weigh_alignments(band: Band, odds: LogOdds) -> Posterior:
    """Run the forward-backward algorithm on the log `odds` (shapes, cells) of each link."""
    cells = len(band)
    origin = _origins(band)
    forward, in_passage = _sweep(band, origin, odds, backwards=False)

    # The same links, by the cell where they begin.
    target = np.full((len(SHAPES), cells + 1), band.outside)
    onward = np.zeros((len(SHAPES), cells + 1), np.float32)
    for shape, begins in enumerate(origin):
        target[shape, begins] = np.arange(cells)
        onward[shape, begins] = odds[shape]
    backward, passage_ahead = (
        each[..., :cells] for each in _sweep(band, target, onward, backwards=True)
    )

    evidence = forward[band.ends]
    whole = evidence[band.document - band.documents[0]]  # (cells,)
    after = backward - whole
    chance = np.empty_like(odds)
    for shape, begins in enumerate(origin):
        chance[shape] = _exp(forward[begins] + after + odds[shape])

    # A sentence is also left out when it is in a passage, of its own side or of both.
    after_passage = _add_logs(backward, passage_ahead + _GO_ON - _BEGIN_PASSAGE) - whole
    skipped = _exp(in_passage[:, :cells] + after_passage)
    left_out = chance[:2] + skipped[:2] + skipped[ONE_TO_ONE]
    for side, place in enumerate(band.place - band.place.min(axis=1, keepdims=True)):
        left_out[side] = np.bincount(place, left_out[side])[place]
    passed = _exp(forward[:cells] + after)
    return Posterior(band, origin, odds, chance, left_out, passed, evidence)


def weigh_by_chance(posterior: Posterior, shape_odds: LogOdds) -> Floats:
    """Return what each document's `evidence` would be if only the links' shapes were weighed."""
    band = posterior.band
    odds = np.broadcast_to(shape_odds[:, None], posterior.odds.shape)
    return _sweep(band, posterior.origin, odds, backwards=False)[0][band.ends]


def _origins(band: Band) -> Indices:
    """Find where each link begins. It is `outside` unless all the link's corners are inside."""
    found = {(0, 0): np.arange(len(band))}
    for other in range(1, LONGEST_RUN + 1):
        found[0, other] = band.back[1][found[0, other - 1]]
    for english, other in sorted(set(SHAPES) - set(found)):
        found[english, other] = band.back[0][found[english - 1, other]]
    return np.stack([found[shape] for shape in SHAPES])


def _sweep(band: Band, source: Indices, odds: LogOdds, backwards: bool) -> tuple[Floats, Floats]:
    """Add up the paths to each cell: all of them, and those that end in each kind of passage.

    Paths begin at the documents' starts, or `backwards` at their ends. `source` (shapes, cells) is
    the cell that each link comes from.
    """
    seeds = np.sort(band.ends) if backwards else np.arange(band.steps[1])
    seeds_before = np.searchsorted(seeds, band.steps).tolist()
    steps = list(zip(pairwise(band.steps.tolist()), pairwise(seeds_before), strict=True))
    total = np.full(len(band) + 1, IMPOSSIBLE)
    in_passage = np.full((_PASSAGES, len(total)), IMPOSSIBLE)
    passage_source = source[:_PASSAGES] + np.arange(_PASSAGES)[:, None] * len(total)
    for (start, stop), (first_seed, last_seed) in reversed(steps) if backwards else steps:
        ways = total.take(source[:, start:stop])  # (shapes, cells of this step)
        single = ways[:_PASSAGES]
        going_on = in_passage.take(passage_source[:, start:stop]) + _GO_ON
        add_logs = np.logaddexp if stop - start <= _FEW_CELLS else _add_logs
        in_passage[:, start:stop] = passages = add_logs(single + _BEGIN_PASSAGE, going_on)
        ways += odds[:, start:stop]
        single[:] = add_logs(single, passages)
        if stop - start <= _FEW_CELLS:
            np.logaddexp.reduce(ways, out=total[start:stop])
        else:
            most = ways.max(axis=0)
            total[start:stop] = most + np.log(_exp(ways - most).sum(axis=0))
        if first_seed < last_seed:
            total[seeds[first_seed:last_seed]] = 0
    return total, in_passage


def _add_logs(first: Floats, second: Floats) -> Floats:
    """Do as `np.logaddexp` does, several times as quickly on all but the shortest arrays."""
    return np.maximum(first, second) + np.log1p(_exp(-np.abs(first - second)))


def _exp(values: Floats) -> LogOdds:
    """Exponentiate in single precision, and short of the tiny numbers that are slow."""
    return np.exp(np.maximum(values, -60, dtype=np.float32))
