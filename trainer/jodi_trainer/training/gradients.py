"""A batch's forward and backward pass: plain, across a processes, or as a CUDA graph."""

import os
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from jodi_formats.recipe import Recipe
from jodi_trainer.data.batches import Batch
from jodi_trainer.models.base import Model
from jodi_trainer.models.transformer import Transformer
from jodi_trainer.processes import ProcessGroup
from jodi_trainer.training.loss import batch_loss


class _Loss(nn.Module):
    """DistributedDataParallel has to see every use of a weight, the projection's too."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: Batch, smoothing: float, consistency: float) -> Tensor:
        return batch_loss(self.model, batch, smoothing, consistency)


class Gradients:
    """Called with a batch, it sets each weight's `grad`, and returns the summed loss."""

    fixed_shapes = False

    def __init__(self, model: Model, recipe: Recipe, processes: ProcessGroup) -> None:
        self._model, self._recipe, self._dropout = model, recipe, -1.0
        self._loss: nn.Module = _Loss(model)
        self._scale = processes.size / recipe.batch_tokens  # the processes's gradients are averaged
        if processes.size > 1:
            self._loss = DistributedDataParallel(self._loss, broadcast_buffers=False)

    def __call__(self, batch: Batch, dropout: float) -> Tensor:
        if dropout != self._dropout:
            self._model.set_dropout(dropout)
            self._dropout = dropout
        return self._run(batch)

    def _run(self, batch: Batch) -> Tensor:
        self._model.zero_grad(set_to_none=not self.fixed_shapes)
        consistency = self._recipe.consistency * bool(self._dropout)
        loss = self._loss(batch, self._recipe.label_smoothing, consistency)
        (loss * self._scale).backward()
        return loss.detach()


@dataclass(frozen=True)
class _Captured:
    graph: torch.cuda.CUDAGraph
    batch: Batch
    loss: Tensor


class GraphedGradients(Gradients):
    """A small model waits on kernel launches, so the kernels for each shape are launched as one."""

    fixed_shapes = True

    def __init__(self, model: Model, recipe: Recipe, processes: ProcessGroup) -> None:
        super().__init__(model, recipe, processes)
        self._captured: dict[tuple[torch.Size, float], _Captured] = {}
        self._pool, self._stream = torch.cuda.graph_pool_handle(), torch.cuda.Stream()

    def _run(self, batch: Batch) -> Tensor:
        key = batch.source.shape, self._dropout
        if key not in self._captured:
            self._captured[key] = self._capture(batch)
        captured = self._captured[key]
        for held, given in zip(captured.batch.tensors(), batch.tensors(), strict=True):
            held.copy_(given)
        captured.graph.replay()
        return captured.loss.clone()  # the graphs share their memory

    def _capture(self, batch: Batch) -> _Captured:
        # A first run sets the libraries up, and makes the `grad` tensors that every graph fills.
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self._stream):
            super()._run(batch)
        torch.cuda.current_stream().wait_stream(self._stream)
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph(), self._pool, self._stream):
            loss = super()._run(batch)
        return _Captured(graph, batch, loss)


def choose_gradients(model: Model, recipe: Recipe, processes: ProcessGroup) -> Gradients:
    asked = os.environ.get("JODI_CUDA_GRAPHS") == "1" and model.device.type == "cuda"
    suits = isinstance(model, Transformer) and processes.size == 1 and not recipe.batch_sentences
    return (GraphedGradients if asked and suits else Gradients)(model, recipe, processes)
