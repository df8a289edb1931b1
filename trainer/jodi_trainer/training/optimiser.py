"""Update the weights: the layers' matrices by Muon and the rest by AdamW, or all by Adam."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

from jodi_formats.recipe import Recipe
from jodi_trainer.device import matmul_dtype
from jodi_trainer.models.base import Model
from jodi_trainer.training.muon import Muon


class Optimiser:
    """Updates a model's weights from their gradients, as the recipe's `optimiser` says."""

    def __init__(self, model: Model, recipe: Recipe) -> None:
        self._weight_decay = recipe.weight_decay
        matrices_by_shape: dict[torch.Size, list[Tensor]] = defaultdict(list)
        adam_weights: list[Tensor] = []
        for weight in model.parameters():
            if not weight.requires_grad:
                continue
            if (
                recipe.optimiser == "muon"
                and weight.ndim == 2
                and weight is not model.projection_weight
            ):
                matrices_by_shape[weight.shape].append(weight)
            else:
                adam_weights.append(weight)
        dtype = matmul_dtype(model.device)
        if dtype == torch.float16:  # gradients are too small for its range
            dtype = torch.float32
        self._muons = [Muon(matrices, dtype) for matrices in matrices_by_shape.values()]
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
        for muon in self._muons:
            muon.step(learning_rate, self._weight_decay)

    def state(self) -> dict[str, Tensor]:
        """Return the running averages of Adam and Muon by name, for the resume file."""
        tensors = {}
        for index, averages in self._adam.state_dict()["state"].items():
            for name, average in averages.items():
                tensors[f"{index}.{name}"] = average
        for index, muon in enumerate(self._muons):
            tensors[f"muon.{index}"] = muon.momentum
        return tensors

    def load_state(self, tensors: dict[str, Tensor]) -> None:
        """Take back what `state` returned."""
        adam: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in tensors.items():
            owner, name = key.split(".")
            if owner == "muon":
                self._muons[int(name)].momentum.copy_(tensor)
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
