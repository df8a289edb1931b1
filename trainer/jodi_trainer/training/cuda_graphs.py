"""An optional way to run the forward and backward pass on a GPU. A first reading can skip it.

A small model spends its time waiting for kernels to launch. A CUDA graph records a pass's kernels
once for each shape of batch, and then launches them all together.
"""

import os
from dataclasses import dataclass

import torch
from torch import Tensor

from jodi_formats.recipe import Recipe
from jodi_trainer.data.batches import Batch
from jodi_trainer.models.base import Model
from jodi_trainer.models.transformer import Transformer
from jodi_trainer.processes import ProcessGroup
from jodi_trainer.training.gradients import Gradients


def wants_cuda_graphs(model: Model, recipe: Recipe, processes: ProcessGroup) -> bool:
    """Tell whether the user asked for CUDA graphs, and this run can use them."""
    return (
        os.environ.get("JODI_CUDA_GRAPHS") == "1"
        and model.device.type == "cuda"
        and isinstance(model, Transformer)
        and processes.size == 1
        and not recipe.batch_sentences
    )


@dataclass(frozen=True)
class _Captured:
    graph: torch.cuda.CUDAGraph
    batch: Batch  # the tensors that the graph reads
    loss: Tensor  # the tensor that it writes


class GraphedGradients(Gradients):
    """Computes gradients by replaying a CUDA graph for each shape of batch."""

    fixed_shapes = True

    def __init__(self, model: Model, recipe: Recipe, processes: ProcessGroup) -> None:
        super().__init__(model, recipe, processes)
        self._captured: dict[tuple[torch.Size, float | None], _Captured] = {}
        self._memory_pool = torch.cuda.graph_pool_handle()
        self._stream = torch.cuda.Stream()

    def _forward_and_backward(self, batch: Batch) -> Tensor:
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
            super()._forward_and_backward(batch)
        torch.cuda.current_stream().wait_stream(self._stream)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, self._memory_pool, self._stream):
            loss = super()._forward_and_backward(batch)
        return _Captured(graph, batch, loss)
