"""Embeddings in which a piece shares the vectors of the pieces that it was merged from.

So the forms of a word learn together, and a rare piece starts out knowing how it is spelt.
"""

from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

# Of the piece itself, its two halves, and their four. A word's stem is at its start.
_SHARES = (1, 0.6, 0.4, 0.3, 0.2, 0.2, 0.2)


class Composition(nn.Module):
    """Mixes the rows of an embedding matrix. Training leaves the mixture as it is."""

    def __init__(self, vocab_size: int) -> None:
        super().__init__()
        shape = vocab_size, len(_SHARES)
        self.parts = nn.Parameter(torch.zeros(shape, dtype=torch.int64), requires_grad=False)
        self.shares = nn.Parameter(torch.zeros(shape), requires_grad=False)

    def set_parts(self, halves: NDArray[np.int32]) -> None:
        """Take each piece's parts from a vocabulary's `halves`, in which -1 stands for none."""
        quarters = np.where(halves[:, :, None] >= 0, halves[halves], -1).reshape(len(halves), -1)
        parts = torch.from_numpy(np.column_stack([np.arange(len(halves)), halves, quarters]))
        self.parts.copy_(parts.clamp(min=0))
        self.shares.copy_(functional.normalize(torch.tensor(_SHARES) * (parts >= 0)))

    def forward(self, embeddings: Tensor) -> Tensor:
        """Return each piece's mixture: (vocabulary, width)."""
        return _Mixing.apply(embeddings, self)  # type: ignore[no-untyped-call]

    @cached_property
    def wholes(self) -> tuple[Tensor, Tensor, Tensor]:
        """The pieces that have each part in turn, where each part's run starts, and the shares."""
        pieces, places = self.shares.nonzero(as_tuple=True)
        parts, order = self.parts[pieces, places].sort(stable=True)
        starts = torch.searchsorted(parts, torch.arange(len(self.parts), device=parts.device))
        return pieces[order], starts, self.shares[pieces, places][order]


class _Mixing(torch.autograd.Function):
    """A sum of embeddings whose gradient is one too. Autograd would sort the parts at each step."""

    @staticmethod
    def forward(ctx: Any, embeddings: Tensor, composition: Composition) -> Tensor:
        """Add up each piece's parts."""
        ctx.composition = composition
        parts, shares = composition.parts, composition.shares
        weights = embeddings.detach()  # or `embedding_bag` prepares for a gradient of its own
        return functional.embedding_bag(parts, weights, mode="sum", per_sample_weights=shares)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Any:
        """Give each part its share of the gradients of the pieces that have it."""
        pieces, starts, shares = ctx.composition.wholes
        summed = functional.embedding_bag(
            pieces, gradient.contiguous(), starts, mode="sum", per_sample_weights=shares
        )
        return summed, None
