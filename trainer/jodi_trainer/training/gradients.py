"""A batch's forward and backward pass, in one process or across several."""

from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from jodi_formats.recipe import Recipe
from jodi_trainer.data.batches import Batch
from jodi_trainer.models.base import Model
from jodi_trainer.processes import ProcessGroup
from jodi_trainer.training.loss import batch_loss


class Gradients:
    """Computes the gradients of a model's loss, one batch at a time."""

    fixed_shapes = False  # whether batches have to come in a few shapes: see cuda_graphs.py

    def __init__(self, model: Model, recipe: Recipe, processes: ProcessGroup) -> None:
        self._model = model
        self._recipe = recipe
        self._dropout: float | None = None
        self._loss_of: nn.Module = _ModelWithLoss(model)
        if processes.size > 1:
            self._loss_of = DistributedDataParallel(self._loss_of, broadcast_buffers=False)
        # Every token weighs the same, whichever batch it is in. Each process has a part of the
        # batch, so the mean that DistributedDataParallel takes is turned back into a sum.
        self._scale = processes.size / recipe.batch_tokens

    def compute(self, batch: Batch, dropout: float) -> Tensor:
        """Set each weight's `grad`, and return the loss summed over the batch's target tokens."""
        if dropout != self._dropout:
            self._model.set_dropout(dropout)
            self._dropout = dropout
        return self._forward_and_backward(batch)

    def _forward_and_backward(self, batch: Batch) -> Tensor:
        self._model.zero_grad(set_to_none=not self.fixed_shapes)  # a CUDA graph reuses its `grad`
        # R-Drop compares two passes, which differ only if there is dropout.
        consistency = self._recipe.consistency if self._dropout else 0.0
        loss = self._loss_of(batch, self._recipe.label_smoothing, consistency)
        (loss * self._scale).backward()
        return loss.detach()


class _ModelWithLoss(nn.Module):
    """The model and its loss as one module.

    DistributedDataParallel has to see every use of a weight, and the loss uses the projection.
    """

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: Batch, smoothing: float, consistency: float) -> Tensor:
        return batch_loss(self.model, batch, smoothing, consistency)
