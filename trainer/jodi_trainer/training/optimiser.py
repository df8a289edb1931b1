"""Muon for the layers' matrices and AdamW for the rest; or Adam for all."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

from jodi_formats.recipe import Recipe
from jodi_trainer.device import product_dtype
from jodi_trainer.models.base import Model

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ROUNDS = 3


def orthogonalise(matrices: Tensor) -> Tensor:
    """Bring the singular values of a stack of matrices near 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalise(matrices.mT).mT
    linear, cubic, quintic = _NEWTON_SCHULZ
    # The Gram matrix bounds the largest singular value more tightly than the matrix's own norm,
    # which saves a round.
    matrices = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp_min(1e-12)
    gram = matrices @ matrices.mT
    bound = gram.norm(dim=(1, 2), keepdim=True).clamp_min(1e-12)
    matrices, gram = matrices / bound.sqrt(), gram / bound
    for done in range(_ROUNDS):
        if done:
            gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=linear)
    return matrices


class Optimiser:
    """Matrices of one shape are orthogonalised together, which `torch.optim.Muon` does not do."""

    def __init__(self, model: Model, recipe: Recipe) -> None:
        self.weight_decay = recipe.weight_decay
        embedding, muon = model.projection, recipe.optimiser == "muon"
        self.dtype = product_dtype(embedding.device)
        self.groups: dict[torch.Size, list[Tensor]] = defaultdict(list)
        matrices: list[Tensor] = []
        trained = [weight for weight in model.parameters() if weight.requires_grad]
        for weight in trained:
            if weight.ndim == 2:
                by_muon = muon and weight is not embedding
                (self.groups[weight.shape] if by_muon else matrices).append(weight)
        self.momenta = {
            shape: embedding.new_zeros(len(group), *shape) for shape, group in self.groups.items()
        }
        norms = [weight for weight in trained if weight.ndim == 1]
        rest: list[dict[str, Any]] = [{"params": matrices}, {"params": norms, "weight_decay": 0}]
        if recipe.optimiser == "scaled-adam":  # pretrained weights differ in size a hundredfold
            sizes = (max(1e-3, float(w.detach().square().mean().sqrt())) for w in trained)
            rest = [{"params": [w], "scale": size} for w, size in zip(trained, sizes, strict=True)]
        self.adam = torch.optim.AdamW(
            rest,
            betas=(0.9, 0.999 if recipe.optimiser == "adam" else 0.98),
            weight_decay=recipe.weight_decay,
            fused=True,
        )

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for settings in self.adam.param_groups:
            settings["lr"] = rate * settings.get("scale", 1)
        self.adam.step()
        for shape, group in self.groups.items():
            gradients = torch.stack([weight.grad for weight in group if weight.grad is not None])
            momentum = self.momenta[shape].lerp_(gradients, 1 - _MOMENTUM)
            updates = orthogonalise(gradients.lerp_(momentum, _MOMENTUM).to(self.dtype))
            # Scaled to the size of AdamW's updates, so that one learning rate serves both.
            size = rate * 0.2 * max(shape) ** 0.5
            torch._foreach_mul_(group, 1 - rate * self.weight_decay)
            updates = updates.to(gradients.dtype, memory_format=torch.contiguous_format)
            torch._foreach_sub_(group, list(updates), alpha=size)

    def state(self) -> dict[str, Tensor]:
        adam = self.adam.state_dict()["state"].items()
        moments = {f"{at}.{name}": value for at, own in adam for name, value in own.items()}
        return moments | {f"muon.{at}": own for at, own in enumerate(self.momenta.values())}

    def load_state(self, state: dict[str, Tensor]) -> None:
        momenta = list(self.momenta.values())
        adam: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, value in state.items():
            owner, name = key.split(".")
            if owner == "muon":
                momenta[int(name)].copy_(value)
            else:
                adam[int(owner)][name] = value
        self.adam.load_state_dict({**self.adam.state_dict(), "state": adam})
