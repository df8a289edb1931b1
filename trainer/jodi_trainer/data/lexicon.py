"""Find each source piece's likeliest translations before training starts, by IBM Model 1.

Counting learns a rare word's translation from two or three pairs, where gradient descent needs
dozens. A link is one source token and one target token of the same pair.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from jodi_formats.corpus import Bitext
from jodi_formats.recipe import Recipe
from jodi_formats.tokenizer.folder import Tokenizer

_MOST_PAIRS = 200_000  # of all the bitexts together
_PAIRS_AT_ONCE = 2000
_MOST_PIECES = 40  # a longer source has many links, and says little about any of them
_ROUNDS = 3
_MOST_SLOTS = 2**24  # for the counts of links, which share a slot by chance
_SMOOTHING = 0.5  # added to a piece's count, so that one pair alone is not trusted wholly

_Ids = NDArray[np.int64]
_Floats = NDArray[np.float32]


class _Links:
    """Some pairs' tokens. Each target token has a link with every token of its source."""

    def __init__(self, sources: list[str], targets: list[str], tokenizer: Tokenizer) -> None:
        self._source, source_lengths = tokenizer.source.encode_flat(sources)
        target, target_lengths = tokenizer.target.encode_flat(targets)
        pairs = np.arange(len(targets)).repeat(target_lengths)  # (target token,), as are the rest
        is_used = source_lengths[pairs] <= _MOST_PIECES
        self.target = target[is_used].astype(np.int64)
        self.counts = source_lengths[pairs[is_used]]
        self.starts = np.cumsum(self.counts) - self.counts  # of its run of links
        self._offsets = (np.cumsum(source_lengths) - source_lengths)[pairs[is_used]] - self.starts

    def sources(self) -> _Ids:
        """Return the source piece of each link."""
        return self._source[np.arange(self.counts.sum()) + self._offsets.repeat(self.counts)]


def learn_lexicon(
    bitexts: Sequence[Bitext], tokenizer: Tokenizer, recipe: Recipe
) -> tuple[_Ids, _Floats]:
    """Return each piece's best translations, and their weights: (vocabulary, lexicon)."""
    vocabulary = len(tokenizer.source)
    # A run of a few steps is not kept waiting for pairs that it will never read.
    most_pairs = min(_MOST_PAIRS, (recipe.steps or _MOST_PAIRS) * recipe.batch_tokens // 10)
    chunks = list(_read(bitexts, tokenizer, most_pairs))
    links = sum(int(chunk.counts.sum()) for chunk in chunks)
    slots = min(_MOST_SLOTS, 1 << links.bit_length())
    # Each piece has a random number, so that two of them make a slot with one operation.
    hashes = np.random.default_rng(0).integers(slots, size=(2, vocabulary), dtype=np.int32)
    together, alone = np.ones(slots, np.float32), np.ones(vocabulary, np.float32)

    def weigh(chunk: _Links) -> tuple[_Ids, _Ids, _Floats]:
        """Share each target token out among its links. Return their sources, slots and shares."""
        sources = chunk.sources()
        places = hashes[0][sources] ^ hashes[1][chunk.target].repeat(chunk.counts)
        chances = together[places] / (alone[sources] + _SMOOTHING)
        return (
            sources,
            places,
            chances / np.add.reduceat(chances, chunk.starts).repeat(chunk.counts),
        )

    for _ in range(_ROUNDS):
        counted = np.zeros_like(together), np.zeros_like(alone)
        for sources, places, shares in map(weigh, chunks):
            np.add.at(counted[0], places, shares)
            np.add.at(counted[1], sources, shares)
        together, alone = counted

    # The few links that have a large share are listed exactly.
    keys, weights = [np.zeros(0, np.int64)], [np.zeros(0, np.float32)]
    for chunk in chunks:
        sources, _, shares = weigh(chunk)
        is_likely = shares > 0.1
        targets = chunk.target.repeat(chunk.counts)
        keys.append(sources[is_likely] * np.int64(vocabulary) + targets[is_likely])
        weights.append(shares[is_likely])
    distinct, inverse = np.unique(np.concatenate(keys), return_inverse=True)
    counts = np.bincount(inverse, np.concatenate(weights)).astype(np.float64)
    return _best(distinct // vocabulary, distinct % vocabulary, counts, vocabulary, recipe.lexicon)


def _read(bitexts: Sequence[Bitext], tokenizer: Tokenizer, most_pairs: int) -> Iterator[_Links]:
    share = min(1, most_pairs / sum(len(bitext.sources) for bitext in bitexts))
    for bitext in bitexts:
        for start in range(0, math.ceil(share * len(bitext.sources)), _PAIRS_AT_ONCE):
            rows = slice(start, start + _PAIRS_AT_ONCE)
            links = _Links(list(bitext.sources[rows]), list(bitext.targets[rows]), tokenizer)
            if len(links.target):
                yield links


def _best(
    sources: _Ids, targets: _Ids, counts: NDArray[np.float64], vocabulary: int, size: int
) -> tuple[_Ids, _Floats]:
    """Choose by the chance of the target. That of the source holds back words such as "the"."""
    forwards = counts / (np.bincount(sources, counts)[sources] + _SMOOTHING)
    backwards = counts / (np.bincount(targets, counts)[targets] + _SMOOTHING)
    scores = forwards * backwards**0.25
    order = np.lexsort((-scores, sources))
    ranks = np.arange(len(order)) - np.searchsorted(sources[order], sources[order])
    order, ranks = order[ranks < size], ranks[ranks < size]
    pieces = np.zeros((vocabulary, size), np.int64)
    weights = np.zeros((vocabulary, size), np.float32)
    pieces[sources[order], ranks] = targets[order]
    weights[sources[order], ranks] = scores[order]
    # Together they are about as long as one embedding, unless they are all unlikely.
    return pieces, weights / (np.linalg.norm(weights, axis=1, keepdims=True) + 0.05)
