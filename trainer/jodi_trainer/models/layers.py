"""The blocks of a Transformer layer.

Each block normalises its input, and returns what the model then adds to that input (pre-norm).
None has a bias. `hidden` is always shaped (sentence, position, width).
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

_MASK_VALUES = 2_000_003  # a prime, so that the dropout mask never repeats in step with the rows


@dataclass
class KeyValueCache:
    """One layer's keys and values for the tokens decoded so far, so that each is computed once."""

    key: Tensor | None = None  # both are (hypothesis, position, head, channel)
    value: Tensor | None = None

    def extend(self, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        """Add a new token's key and value, and return those of all the tokens."""
        if self.key is not None and self.value is not None:
            key = torch.cat([self.key, key], 1)
            value = torch.cat([self.value, value], 1)
        self.key, self.value = key, value
        return key, value

    def select(self, rows: Tensor) -> None:
        """Keep the hypotheses in these rows."""
        if self.key is not None and self.value is not None:
            self.key = self.key.index_select(0, rows)
            self.value = self.value.index_select(0, rows)


class SelfAttention(nn.Module):
    """Lets each token look at the other tokens of its own sentence."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width, bias=False)
        self.query_key_value = nn.Linear(width, 3 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)

    def forward(
        self,
        hidden: Tensor,
        rotation: Tensor,
        mask: Tensor | None = None,
        cache: KeyValueCache | None = None,
    ) -> Tensor:
        """Attend both ways if there is a padding mask (an encoder), and only backwards if not."""
        projected = self.query_key_value(self.norm(hidden))  # (sentence, position, 3 * width)
        # Each of the three is (sentence, position, head, channel).
        query, key, value = projected.unflatten(-1, (3, self.heads, -1)).unbind(2)
        query = _rotate(query, rotation)
        key = _rotate(key, rotation)
        if cache is not None:  # it holds only earlier tokens, so nothing has to be hidden
            key, value = cache.extend(key, value)
        return self.out(_attend(query, key, value, mask, causal=mask is None and cache is None))


class CrossAttention(nn.Module):
    """Lets each target token look at the source sentence."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width, bias=False)
        self.query = nn.Linear(width, width, bias=False)
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)

    def make_memory(self, encoded: Tensor) -> Tensor:
        """Return the source's keys and values: (sentence, source position, 2, head, channel)."""
        return self.key_value(encoded).unflatten(-1, (2, self.heads, -1))

    def forward(self, hidden: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        """Attend to the source's `memory`, wherever `mask` is true."""
        key, value = memory.unbind(2)
        sentences, _, heads, channels = key.shape
        # A sentence's hypotheses become positions, so they share one copy of its keys and values.
        query = self.query(self.norm(hidden)).view(sentences, -1, heads, channels)
        return self.out(_attend(query, key, value, mask)).view_as(hidden)

    def weights(self, hidden: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        """Return what `forward` mixes by: (sentence, head, target position, source position)."""
        query = self.query(self.norm(hidden)).unflatten(-1, (self.heads, -1))
        key = memory[:, :, 0]
        scores = torch.einsum("bthc,bshc->bhts", query, key) / query.shape[-1] ** 0.5
        return scores.masked_fill(~mask, -torch.inf).softmax(-1)


class FeedForward(nn.Module):
    """Two linear maps with a ReLU between them, applied to each token alone."""

    def __init__(self, width: int, inner_width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width, bias=False)
        self.up = nn.Linear(width, inner_width, bias=False)
        self.out = nn.Linear(inner_width, width, bias=False)

    def forward(self, hidden: Tensor) -> Tensor:
        """Widen each token's vector, and narrow it again."""
        return self.out(self.up(self.norm(hidden)).relu_())


class Dropout(nn.Module):
    """Dropout that is quick on a CPU.

    There, drawing a mask costs more than the matrix product before it. So one long mask is drawn
    once, and each call takes a window of it at a random offset.
    """

    def __init__(self, rate: float = 0.0) -> None:
        super().__init__()
        self.set_rate(rate)

    def set_rate(self, rate: float) -> None:
        """Set the share of values to drop."""
        self._rate = rate
        self._mask = torch.empty(0)

    def forward(self, values: Tensor) -> Tensor:
        """In training, set some values to zero, and scale the rest up to keep the mean."""
        if not (self.training and self._rate):
            return values
        if values.is_cuda:
            return functional.dropout(values, self._rate)
        size = values.numel()
        if len(self._mask) < size + _MASK_VALUES:
            # The same values at any length, so that a resumed run's masks are the same too.
            generator = torch.Generator().manual_seed(0)
            kept = torch.rand(_MASK_VALUES, generator=generator) >= self._rate
            self._mask = (kept / (1 - self._rate)).repeat(2 + size // _MASK_VALUES)
        start = int(torch.randint(_MASK_VALUES, ()))
        return values * self._mask[start : start + size].view_as(values)


def rotations(start: int, length: int, head_width: int, device: torch.device) -> Tensor:
    """Return the factors of rotary positions (RoPE): (position, 1, pair of channels).

    Each pair of a head's channels is read as a complex number, and is turned by an angle that grows
    with the position. A query's match with a key then depends on how far apart they are.
    """
    speeds = 10_000 ** (-torch.arange(0, head_width, 2, device=device) / head_width)
    angles = torch.arange(start, start + length, device=device)[:, None, None] * speeds
    return torch.polar(torch.ones_like(angles), angles)


def _rotate(heads: Tensor, rotation: Tensor) -> Tensor:
    pairs = torch.view_as_complex(heads.float().unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * rotation).flatten(-2).to(heads.dtype)


def _attend(
    query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, causal: bool = False
) -> Tensor:
    """Attend over tensors shaped (sentence, position, head, channel), and join the heads."""
    query, key, value = (heads.transpose(1, 2) for heads in (query, key, value))
    if query.is_cpu:  # where bf16 attention on short sentences takes several times as long
        query, key, value = query.float(), key.float(), value.float()
    with torch.autocast("cpu", enabled=False):
        mixed = functional.scaled_dot_product_attention(query, key, value, mask, is_causal=causal)
    return mixed.transpose(1, 2).flatten(2)  # (sentence, position, width)
