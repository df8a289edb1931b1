"""GRU and LSTM cells for a decoder that has to run one step at a time."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

Product = Callable[[Tensor], Tensor]


class _Gather(torch.autograd.Function):
    """Every step depends on its result, so its backward pass runs after all of theirs."""

    @staticmethod
    def forward(ctx: Any, weight: Tensor, steps: list[tuple[Tensor, Tensor]]) -> Tensor:
        ctx.steps = steps
        return weight.new_zeros(())

    @staticmethod
    def backward(ctx: Any, _: Tensor) -> Any:
        inputs, gradients = (torch.cat(tensors) for tensors in zip(*ctx.steps, strict=True))
        ctx.steps.clear()
        return (gradients.T @ inputs.to(gradients.dtype)).float(), None


class _Step(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, values: Tensor, weight: Tensor, gather: Tensor, steps: Any) -> Tensor:
        ctx.save_for_backward(values, weight)
        ctx.steps = steps
        return values @ weight.T

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Any:
        values, weight = ctx.saved_tensors
        ctx.steps.append((values, gradient))
        return (gradient @ weight).to(values.dtype), None, gradient.new_zeros(()), None


def stepwise(weight: Tensor) -> Product:
    """Multiply by `weight` at each step, and find its gradient in one product at the end.

    Autograd would make and add up a gradient as large as the weight for every step.
    """
    if not torch.is_grad_enabled():
        return lambda values: values @ weight.T
    steps: list[tuple[Tensor, Tensor]] = []
    gather = _Gather.apply(weight, steps)  # type: ignore[no-untyped-call]
    device = weight.device.type
    dtype = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else weight.dtype
    fixed = weight.detach().to(dtype)
    return lambda values: _Step.apply(values, fixed, gather, steps)  # type: ignore[no-untyped-call]


class Cell(nn.Module):
    """One layer. Its memory is (hidden,) for a GRU and (hidden, cell) for an LSTM."""

    def __init__(self, kind: str, inputs: int, width: int) -> None:
        super().__init__()
        gates = width * (3 if kind == "gru" else 4)
        self.from_input, self.from_hidden = nn.Linear(inputs, gates), nn.Linear(width, gates)


def update(inputs: Tensor, hidden: Tensor, memory: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    """The next memory, from what the input and the hidden state each add to the gates."""
    width = memory[0].shape[1]
    if len(memory) == 1:
        (gates, new), (more, recalled) = (side.split(2 * width, 1) for side in (inputs, hidden))
        reset, keep = (gates + more).sigmoid().float().chunk(2, 1)
        return (torch.lerp(torch.addcmul(new, reset, recalled).tanh(), memory[0], keep),)
    gates, new = (inputs + hidden).split(3 * width, 1)
    write, keep, show = gates.sigmoid().chunk(3, 1)
    cell = torch.addcmul(keep * memory[1], write, new.tanh())
    return show * cell.tanh(), cell
