"""An encoder-decoder Transformer with rotary positions and one tied embedding."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from jodi_formats.tokenizer.vocabulary import PAD
from jodi_trainer.models.base import Model
from jodi_trainer.models.layers import (
    CrossAttention,
    Dropout,
    FeedForward,
    Past,
    SelfAttention,
    rotations,
)


@dataclass(frozen=True)
class Architecture:
    vocab_size: int
    encoder_layers: int
    decoder_layers: int
    width: int
    feed_forward: int
    heads: int


@dataclass
class DecoderState:
    """What the decoder keeps between steps: per layer, the source's and its own keys and values."""

    mask: Tensor
    memories: list[Tensor]
    pasts: list[Past]
    position: int = 0

    def keep_sentences(self, sentences: Tensor) -> None:
        self.mask = self.mask[sentences]
        self.memories = [memory[sentences] for memory in self.memories]

    def keep_hypotheses(self, rows: Tensor) -> None:
        for past in self.pasts:
            past.select(rows)


class Transformer(Model):
    kind = "transformer"

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        width, heads, inner = architecture.width, architecture.heads, architecture.feed_forward
        encoder, decoder = range(architecture.encoder_layers), range(architecture.decoder_layers)
        self.embedding = nn.Embedding(architecture.vocab_size, width)
        self.encoder_attention = nn.ModuleList(SelfAttention(width, heads) for _ in encoder)
        self.encoder_feed_forward = nn.ModuleList(FeedForward(width, inner) for _ in encoder)
        self.encoder_norm = nn.LayerNorm(width, bias=False)
        self.decoder_attention = nn.ModuleList(SelfAttention(width, heads) for _ in decoder)
        self.cross_attention = nn.ModuleList(CrossAttention(width, heads) for _ in decoder)
        self.decoder_feed_forward = nn.ModuleList(FeedForward(width, inner) for _ in decoder)
        self.decoder_norm = nn.LayerNorm(width, bias=False)
        self.drop = Dropout()
        nn.init.normal_(self.embedding.weight, std=0.2 * width**-0.5)

    @property
    def projection(self) -> Tensor:
        return self.embedding.weight

    def _embed(self, tokens: Tensor, start: int = 0) -> tuple[Tensor, Tensor]:
        width, heads = self.architecture.width, self.architecture.heads
        rotation = rotations(start, tokens.shape[1], width // heads, tokens.device)
        return self.drop(self.embedding(tokens) * width**0.5), rotation

    def encode(self, source: Tensor) -> DecoderState:
        mask = (source != PAD)[:, None, None, :]
        stream, rotation = self._embed(source)
        for attend, feed in zip(self.encoder_attention, self.encoder_feed_forward, strict=True):
            stream = stream + self.drop(attend(stream, rotation, mask))
            stream = stream + self.drop(feed(stream))
        encoded = self.encoder_norm(stream)
        memories = [cross.remember(encoded) for cross in self.cross_attention]  # type: ignore[operator]
        return DecoderState(mask, memories, [Past() for _ in memories])

    def _decode(self, previous: Tensor, state: DecoderState, stepwise: bool) -> Tensor:
        stream, rotation = self._embed(previous, state.position)
        for layer, memory in enumerate(state.memories):
            past = state.pasts[layer] if stepwise else None
            stream = stream + self.drop(self.decoder_attention[layer](stream, rotation, past=past))
            stream = stream + self.drop(self.cross_attention[layer](stream, memory, state.mask))
            stream = stream + self.drop(self.decoder_feed_forward[layer](stream))
        return self.decoder_norm(stream)

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        return self._decode(previous, self.encode(source), stepwise=False)

    def advance(self, tokens: Tensor, state: DecoderState) -> Tensor:
        output = self._decode(tokens[:, None], state, stepwise=True)[:, 0]
        state.position += 1
        return output

    def attention(self, source: Tensor, previous: Tensor) -> Tensor:
        """The mean of every head of every layer's attention to the source."""
        found: list[Tensor] = []
        hooks = [
            cross.register_forward_pre_hook(
                lambda cross, given: found.append(cross.weights(*given))
            )
            for cross in self.cross_attention
        ]
        try:
            self(source, previous)
        finally:
            for hook in hooks:
                hook.remove()
        return torch.stack(found).mean((0, 2))
