"""Token batches with little padding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from jodi_formats.tokenizer.folder import Tokenizer
from jodi_formats.tokenizer.vocabulary import BOS, Vocabulary

Indices = NDArray[np.int64]


class Sentences:
    """Encoded sentences, each with its end token, end to end in one array."""

    def __init__(self, texts: Sequence[str], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.ids, self.lengths = vocabulary.encode_flat(texts)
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

    def padded(self, rows: Indices, width: int | None = None) -> Tensor:
        columns = np.arange(width or self.lengths[rows].max())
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
    previous: Tensor  # the decoder's input: a language's tag, then all but the last target token
    real: Tensor  # flat positions of the target to project
    labels: Tensor  # the target's tokens at those positions
    counted: Tensor | None = None  # which of them count, where some only fill a shape

    def tensors(self) -> list[Tensor]:
        return [tensor for tensor in vars(self).values() if tensor is not None]

    def to(self, device: torch.device) -> "Batch":
        if device.type == "cpu":
            return self
        # From pinned memory, the host does not wait for the copy.
        return Batch(*(t.pin_memory().to(device, non_blocking=True) for t in self.tensors()))

    def twice(self) -> "Batch":
        source, previous = self.source.repeat(2, 1), self.previous.repeat(2, 1)
        real = torch.cat([self.real, self.real + self.previous.numel()])
        counted = None if self.counted is None else self.counted.repeat(2)
        return Batch(source, previous, real, self.labels.repeat(2), counted)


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

    def _padded(self, rows: Indices, width: int | None = None) -> tuple[Tensor, Tensor, Tensor]:
        target = self.target.padded(rows, width)
        previous = target.roll(1, dims=1)
        previous[:, 0] = torch.from_numpy(self.tags[rows])
        return self.source.padded(rows, width), previous, target.flatten()

    def batch(self, rows: Indices, device: torch.device) -> Batch:
        source, previous, target = self._padded(rows)
        real = (target != self.target.vocabulary.pad).nonzero()[:, 0]
        return Batch(source, previous, real, target[real]).to(device)

    def filled_batch(self, rows: Indices, device: torch.device, tokens: int) -> Batch:
        """The same in one of a few shapes: the one that every batch of about its length fits."""
        longest = int(max(self.source.lengths[rows].max(), self.target.lengths[rows].max()))
        step = max(1, 2 ** (longest.bit_length() - 4))  # eight widths to each doubling
        shortest = longest // step * step
        height, width = max(1, tokens // shortest), shortest + step - 1
        source, previous, target = self._padded(np.resize(rows, height), width)
        positions = torch.arange(len(target))
        counted = (target != self.target.vocabulary.pad) & (positions < len(rows) * width)
        return Batch(source, previous, positions, target, counted).to(device)

    def blank(self, device: torch.device) -> Batch:
        """A batch in which nothing counts."""
        batch = self.batch(np.zeros(1, np.int64), device)
        return replace(batch, counted=torch.zeros_like(batch.labels, dtype=torch.bool))
