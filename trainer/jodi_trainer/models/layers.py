"""The parts of a pre-norm Transformer layer, without biases."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

_MASK_VALUES = 2_000_003  # a prime, so that it never repeats in step with the rows


class Dropout(nn.Module):
    """On a CPU, drawing a mask costs more than the matrix product before it, so masks are windows
    at random offsets into one long mask.
    """

    def __init__(self, rate: float = 0.0) -> None:
        super().__init__()
        self.set_rate(rate)

    def set_rate(self, rate: float) -> None:
        self._rate, self._mask = rate, torch.empty(0)

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self._rate):
            return values
        if values.is_cuda:
            return functional.dropout(values, self._rate)
        size = values.numel()
        if len(self._mask) < size + _MASK_VALUES:
            # The same values at any length, so that a resumed run's masks are the same too.
            kept = (
                torch.rand(_MASK_VALUES, generator=torch.Generator().manual_seed(0)) >= self._rate
            )
            self._mask = (kept / (1 - self._rate)).repeat(2 + size // _MASK_VALUES)
        start = int(torch.randint(_MASK_VALUES, ()))
        return values * self._mask[start : start + size].view_as(values)


def rotations(start: int, length: int, head_width: int, device: torch.device) -> Tensor:
    """Rotary position factors, shaped (position, 1, pair of channels)."""
    speeds = 10_000 ** (-torch.arange(0, head_width, 2, device=device) / head_width)
    angles = torch.arange(start, start + length, device=device)[:, None, None] * speeds
    return torch.polar(torch.ones_like(angles), angles)


def _rotate(heads: Tensor, rotation: Tensor) -> Tensor:
    pairs = torch.view_as_complex(heads.float().unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * rotation).flatten(-2).to(heads.dtype)


def _attend(
    query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, causal: bool = False
) -> Tensor:
    """Attention over tensors shaped (sentence, position, head, channel)."""
    query, key, value = (heads.transpose(1, 2) for heads in (query, key, value))
    if query.is_cpu:  # where bf16 attention on short sentences takes several times as long
        query, key, value = query.float(), key.float(), value.float()
    with torch.autocast("cpu", enabled=False):
        mixed = functional.scaled_dot_product_attention(query, key, value, mask, is_causal=causal)
    return mixed.transpose(1, 2).flatten(2)


@dataclass
class Past:
    """One layer's keys and values for the tokens decoded so far."""

    key: Tensor | None = None
    value: Tensor | None = None

    def extend(self, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        if self.key is not None and self.value is not None:
            key, value = torch.cat([self.key, key], 1), torch.cat([self.value, value], 1)
        self.key, self.value = key, value
        return key, value

    def select(self, rows: Tensor) -> None:
        if self.key is not None and self.value is not None:
            self.key, self.value = self.key.index_select(0, rows), self.value.index_select(0, rows)


class SelfAttention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width, bias=False)
        self.query_key_value = nn.Linear(width, 3 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)

    def forward(
        self, stream: Tensor, rotation: Tensor, mask: Tensor | None = None, past: Past | None = None
    ) -> Tensor:
        """With a padding mask it looks both ways; without one, only back."""
        projected = self.query_key_value(self.norm(stream))
        query, key, value = projected.unflatten(-1, (3, self.heads, -1)).unbind(2)
        query, key = _rotate(query, rotation), _rotate(key, rotation)
        if past is not None:
            key, value = past.extend(key, value)
        return self.out(_attend(query, key, value, mask, causal=mask is None and past is None))


class CrossAttention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width, bias=False)
        self.query = nn.Linear(width, width, bias=False)
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)

    def remember(self, encoded: Tensor) -> Tensor:
        return self.key_value(encoded).unflatten(-1, (2, self.heads, -1))

    def forward(self, stream: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        key, value = memory.unbind(2)
        # A sentence's beams become positions, so they share one copy of its keys and values.
        query = self.query(self.norm(stream)).view(len(memory), -1, *key.shape[2:])
        return self.out(_attend(query, key, value, mask)).view_as(stream)

    def weights(self, stream: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        """What `forward` mixes by, shaped (sentence, head, target position, source position)."""
        query = self.query(self.norm(stream)).unflatten(-1, (self.heads, -1))
        scores = torch.einsum("bthc,bshc->bhts", query, memory[:, :, 0]) / query.shape[-1] ** 0.5
        return scores.masked_fill(~mask, -torch.inf).softmax(-1)


class FeedForward(nn.Module):
    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width, bias=False)
        self.up = nn.Linear(width, inner, bias=False)
        self.out = nn.Linear(inner, width, bias=False)

    def forward(self, stream: Tensor) -> Tensor:
        return self.out(self.up(self.norm(stream)).relu_())
