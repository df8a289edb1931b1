"""Token batches with little padding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.vocabulary import BOS, Vocabulary

Indices = NDArray[np.int64]
_ENCODE_AT_ONCE = 50_000


class Sentences:
    """Encoded sentences, each with its end token, end to end in one array."""

    def __init__(self, texts: Sequence[str], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        ids = [np.empty(0, np.int32)]
        lengths: list[int] = []
        for start in range(0, len(texts), _ENCODE_AT_ONCE):
            encoded = vocabulary.encode(texts[start : start + _ENCODE_AT_ONCE])
            rows = [[*row, vocabulary.end] for row in encoded]
            ids.append(np.fromiter(chain.from_iterable(rows), np.int32))
            lengths.extend(map(len, rows))
        self.ids = np.concatenate(ids)
        self.lengths = np.array(lengths, np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths

    def split_pieces(self, rate: float, random: np.random.Generator) -> None:
        """BPE dropout: undo each merge at `rate`. SentencePiece's own cannot be repeated."""
        halves, whole = self.vocabulary.halves, np.ones(len(self.ids), bool)
        while (
            split := whole & (halves[self.ids, 0] >= 0) & (random.random(len(whole)) < rate)
        ).any():
            pieces = halves[self.ids[split]].ravel()
            self.lengths = np.add.reduceat(split + 1, self.starts)
            self.starts = np.cumsum(self.lengths) - self.lengths
            self.ids, whole = self.ids.repeat(split + 1), split.repeat(split + 1)
            self.ids[whole] = pieces

    def padded(self, rows: Indices) -> Tensor:
        columns = np.arange(self.lengths[rows].max())
        ids = self.ids.take(self.starts[rows, None] + columns, mode="clip")
        real = columns < self.lengths[rows, None]
        return torch.from_numpy(np.where(real, ids, self.vocabulary.pad)).long()


def cut_into_batches(order: Indices, lengths: Indices, tokens: int) -> Iterator[Indices]:
    """Cut `order` into runs of at most `tokens` once padded. A longer sentence goes alone."""
    start = longest = 0
    for end, length in enumerate(lengths[order].tolist()):
        longest = max(longest, length)
        if longest * (end - start + 1) > tokens and end > start:
            yield order[start:end]
            start, longest = end, length
    if len(order):
        yield order[start:]


@dataclass(frozen=True)
class Batch:
    source: Tensor
    previous: (
        Tensor  # the decoder's input: its language's tag, then the target but for its last token
    )
    real: Tensor  # flat positions of the target that are not padding
    labels: Tensor  # the target's tokens at those positions

    def twice(self) -> "Batch":
        source, previous = self.source.repeat(2, 1), self.previous.repeat(2, 1)
        real = torch.cat([self.real, self.real + self.previous.numel()])
        return Batch(source, previous, real, self.labels.repeat(2))


class Examples:
    def __init__(
        self,
        sources: Sequence[str],
        targets: Sequence[str],
        tokenizer: Tokenizer,
        tags: int | Sequence[int] = BOS,
    ) -> None:
        self.tags = np.broadcast_to(tags, len(sources))
        self.source = Sentences(sources, tokenizer.source)
        self.target = Sentences(targets, tokenizer.target)

    def epoch(
        self, tokens: int, random: np.random.Generator, sentences: int | None = None
    ) -> list[Indices]:
        """Every example once, in shuffled batches of sentences of like length.

        A batch has up to `tokens` tokens, or else a given number of `sentences`.
        """
        source, target = self.source.lengths, self.target.lengths
        longer = np.maximum(source, target)
        order = np.lexsort((random.random(len(longer)), source - target, longer))
        sizes = np.ones_like(longer) if sentences else longer
        batches = list(cut_into_batches(order, sizes, sentences or tokens))
        return [batches[index] for index in random.permutation(len(batches))]

    def batch(self, rows: Indices, device: torch.device) -> Batch:
        target = self.target.padded(rows)
        previous = target.roll(1, dims=1)
        previous[:, 0] = torch.from_numpy(self.tags[rows])
        real = (target.flatten() != self.target.vocabulary.pad).nonzero()[:, 0]
        tensors = self.source.padded(rows), previous, real, target.flatten()[real]
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in tensors))
