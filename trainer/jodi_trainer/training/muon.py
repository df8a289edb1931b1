"""Muon: gradient descent with momentum, in which each matrix's update is orthogonalised.

That gives every direction about the same size of step, however small its gradient was.
"""

import torch
from torch import Tensor

_MOMENTUM = 0.9
# The coefficients of x, x³ and x⁵ in each round of the Newton-Schulz iteration. Each polynomial is
# the nearest to 1 over what it is given: first 0.005 to 1, with a margin for rounding in bf16.
# Fewer rounds, or keeping their result for a few steps, lose in learning what they save in time.
_ROUNDS = ((8.1791, -23.375, 16.8016), (3.8675, -2.8022, 0.5206), (3.1627, -2.3075, 0.4674))
_TINY = 1e-12


class Muon:
    """Updates some matrices of one shape together, which `torch.optim.Muon` does not do."""

    def __init__(self, matrices: list[Tensor], dtype: torch.dtype) -> None:
        self._matrices = matrices
        # Both are (matrix, row, column).
        self.momentum = matrices[0].new_zeros(len(matrices), *matrices[0].shape, dtype=dtype)
        self._gradients = torch.empty_like(self.momentum)

    def step(self, learning_rate: float, weight_decay: float) -> None:
        """Move each matrix against its gradient."""
        gradients = [matrix.grad for matrix in self._matrices if matrix.grad is not None]
        torch._foreach_copy_(list(self._gradients), gradients)
        self.momentum.lerp_(self._gradients, 1 - _MOMENTUM)
        looking_ahead = self._gradients.lerp_(self.momentum, _MOMENTUM)  # Nesterov's momentum
        updates = orthogonalise(looking_ahead)
        # Scaled to the size of AdamW's updates, so that one learning rate serves both.
        step_size = learning_rate * 0.2 * max(updates.shape[1:]) ** 0.5
        torch._foreach_mul_(self._matrices, 1 - learning_rate * weight_decay)
        torch._foreach_sub_(self._matrices, list(updates), alpha=step_size)


def orthogonalise(matrices: Tensor) -> Tensor:
    """Bring the singular values of a stack of matrices near 1, by the Newton-Schulz iteration."""
    is_tall = matrices.shape[1] > matrices.shape[2]  # then the columns have the smaller Gram matrix
    matrices = matrices / _norms(matrices)
    for index, (linear, cubic, quintic) in enumerate(_ROUNDS):
        gram = matrices.mT @ matrices if is_tall else matrices @ matrices.mT
        # The iteration needs singular values of at most 1. The Gram matrix bounds the largest of
        # them more tightly than the matrix's own norm does, which saves a round.
        bound = _norms(gram) if index == 0 else gram.new_ones(())
        gram = gram / bound
        # A round turns X into (a + bG + cG²)X, where G is X's Gram matrix.
        factor = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        factor.diagonal(dim1=1, dim2=2).add_(linear)
        factor = factor / bound.sqrt()
        matrices = matrices @ factor if is_tall else factor @ matrices
    return matrices


def _norms(matrices: Tensor) -> Tensor:
    return torch.linalg.vector_norm(matrices, dim=(1, 2), keepdim=True).clamp_min(_TINY)
