"""The update of the weights: Muon for the layers' matrices and AdamW for the rest, or Adam for all.

Muon is gradient descent with momentum, in which each matrix's update is orthogonalised. That gives
every direction the same size of step, however small its gradient was.
"""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

from jodi_formats.recipe import Recipe
from jodi_trainer.device import matmul_dtype
from jodi_trainer.models.base import Model

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the coefficients of x, x³ and x⁵
_ROUNDS = 3


class Optimiser:
    """Updates a model's weights from their gradients, as the recipe's `optimiser` says."""

    def __init__(self, model: Model, recipe: Recipe) -> None:
        self._weight_decay = recipe.weight_decay
        self._dtype = matmul_dtype(model.device)
        # Matrices of one shape are orthogonalised together, which `torch.optim.Muon` does not do.
        self._muon_matrices: dict[torch.Size, list[Tensor]] = defaultdict(list)
        adam_weights: list[Tensor] = []
        for weight in model.parameters():
            if not weight.requires_grad:
                continue
            if recipe.optimiser == "muon" and weight.ndim == 2 and weight is not model.projection:
                self._muon_matrices[weight.shape].append(weight)
            else:
                adam_weights.append(weight)
        self._momenta = {
            shape: model.projection.new_zeros(len(matrices), *shape)  # (matrix, row, column)
            for shape, matrices in self._muon_matrices.items()
        }
        self._adam = torch.optim.AdamW(
            _adam_groups(adam_weights, recipe),
            betas=(0.9, 0.999 if recipe.optimiser == "adam" else 0.98),
            weight_decay=recipe.weight_decay,
            fused=True,
        )

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        """Move every weight one step against its gradient."""
        for group in self._adam.param_groups:
            group["lr"] = learning_rate * group.get("scale", 1)
        self._adam.step()

        for shape, matrices in self._muon_matrices.items():
            # All of these are (matrix, row, column).
            gradients = torch.stack([weight.grad for weight in matrices if weight.grad is not None])
            momentum = self._momenta[shape].lerp_(gradients, 1 - _MOMENTUM)
            looking_ahead = gradients.lerp_(momentum, _MOMENTUM)  # Nesterov's momentum
            updates = orthogonalise(looking_ahead.to(self._dtype))
            updates = updates.to(gradients.dtype, memory_format=torch.contiguous_format)
            # Scaled to the size of AdamW's updates, so that one learning rate serves both.
            step_size = learning_rate * 0.2 * max(shape) ** 0.5
            torch._foreach_mul_(matrices, 1 - learning_rate * self._weight_decay)
            torch._foreach_sub_(matrices, list(updates), alpha=step_size)

    def state(self) -> dict[str, Tensor]:
        """Return the running averages of Adam and Muon by name, for the resume file."""
        tensors = {}
        for index, averages in self._adam.state_dict()["state"].items():
            for name, average in averages.items():
                tensors[f"{index}.{name}"] = average
        for index, momentum in enumerate(self._momenta.values()):
            tensors[f"muon.{index}"] = momentum
        return tensors

    def load_state(self, tensors: dict[str, Tensor]) -> None:
        """Take back what `state` returned."""
        momenta = list(self._momenta.values())
        adam: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in tensors.items():
            owner, name = key.split(".")
            if owner == "muon":
                momenta[int(name)].copy_(tensor)
            else:
                adam[int(owner)][name] = tensor
        self._adam.load_state_dict({**self._adam.state_dict(), "state": adam})


def _adam_groups(weights: list[Tensor], recipe: Recipe) -> list[dict[str, Any]]:
    if recipe.optimiser == "scaled-adam":
        # Pretrained weights differ in size a hundredfold, so each has a rate to match its size.
        return [{"params": [weight], "scale": _typical_size(weight)} for weight in weights]
    matrices = [weight for weight in weights if weight.ndim == 2]
    norms_and_biases = [weight for weight in weights if weight.ndim == 1]
    return [{"params": matrices}, {"params": norms_and_biases, "weight_decay": 0}]


def _typical_size(weight: Tensor) -> float:
    return max(1e-3, float(weight.detach().square().mean().sqrt()))


def orthogonalise(matrices: Tensor) -> Tensor:
    """Bring the singular values of a stack of matrices near 1, by the Newton-Schulz iteration."""
    _, rows, columns = matrices.shape
    if rows > columns:  # the transpose has a smaller Gram matrix
        return orthogonalise(matrices.mT).mT
    # The iteration needs singular values of at most 1. The Gram matrix bounds the largest of them
    # more tightly than the matrix's own norm does, which saves a round.
    matrices = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp_min(1e-12)
    gram = matrices @ matrices.mT  # (matrix, row, row)
    bound = gram.norm(dim=(1, 2), keepdim=True).clamp_min(1e-12)
    matrices = matrices / bound.sqrt()
    gram = gram / bound
    # Each round turns X into aX + (bG + cG²)X, where G is X's Gram matrix.
    linear, cubic, quintic = _NEWTON_SCHULZ
    for rounds_done in range(_ROUNDS):
        if rounds_done:
            gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=linear)
    return matrices
