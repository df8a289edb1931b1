"""Vocabulary projection and smoothed cross-entropy in one step."""

import math
from typing import Any

import torch
from torch import Tensor

from jodi_trainer.data.batches import Batch
from jodi_trainer.device import autocast
from jodi_trainer.models.base import Model


class ProjectedCrossEntropy(torch.autograd.Function):
    """Returns the summed plain cross-entropy, and the gradient of the label-smoothed one.

    That gradient is the softmax less the smoothed labels, so it can overwrite the softmax:
    autograd would make several more tensors of that size, the largest in a step.

    With `consistency` the rows are two passes over the same tokens, and each is also drawn towards
    the other's prediction (R-Drop).
    """

    @staticmethod
    def forward(
        ctx: Any,
        output: Tensor,
        weight: Tensor,
        labels: Tensor,
        smoothing: float,
        consistency: float,
    ) -> Any:
        logits = output @ weight.T
        gradient = logits.float()
        torch.softmax(gradient, -1, out=gradient)
        right = gradient.gather(1, labels[:, None])
        if consistency:
            first, second = gradient.chunk(2)
            apart = (first - second).mul_(consistency)
            first.add_(apart)
            second.sub_(apart)
        gradient.scatter_add_(1, labels[:, None], torch.full_like(right, smoothing - 1))
        if smoothing:
            gradient.sub_(smoothing / len(weight))
        ctx.save_for_backward(output, weight, logits.copy_(gradient))
        return -right.clamp_min(1e-30).log().sum()

    @staticmethod
    def backward(ctx: Any, scale: Tensor) -> Any:
        output, weight, gradient = ctx.saved_tensors
        to_output = (gradient @ weight.to(gradient.dtype)).to(output.dtype) * scale
        to_weight = None
        if ctx.needs_input_grad[1]:
            to_weight = (gradient.T @ output.to(gradient.dtype)).to(weight.dtype).mul_(scale)
        return to_output, to_weight, None, None, None


def batch_loss(
    model: Model, batch: Batch, smoothing: float = 0.0, consistency: float = 0.0
) -> Tensor:
    """The loss summed over a batch's real target tokens; padding is never projected."""
    if consistency:
        batch = batch.twice()
    with autocast(batch.source.device):
        output = model(batch.source, batch.previous).flatten(0, 1).index_select(0, batch.real)
        if batch.counted is not None:  # a row of zeros passes no gradient to the projection
            output = output * batch.counted[:, None]
        loss = ProjectedCrossEntropy.apply(  # type: ignore[no-untyped-call]
            output, model.projection, batch.labels, smoothing, consistency
        )
    if batch.counted is not None:  # and its loss is that of an even guess
        loss = loss - (~batch.counted).sum() * math.log(len(model.projection))
    return loss / 2 if consistency else loss
