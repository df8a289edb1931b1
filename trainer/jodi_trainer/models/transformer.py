"""An encoder-decoder Transformer with rotary positions.

One embedding matrix serves the source, the target and the projection to the vocabulary.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from jodi_formats.tokenizer.vocabulary import PAD
from jodi_trainer.models.base import Model
from jodi_trainer.models.composition import Composition
from jodi_trainer.models.layers import (
    CrossAttention,
    Dropout,
    FeedForward,
    KeyValueCache,
    SelfAttention,
    rotations,
)


@dataclass(frozen=True)
class TransformerArchitecture:
    """A Transformer's shape. `Recipe` describes the fields."""

    vocab_size: int
    encoder_layers: int
    decoder_layers: int
    width: int
    feed_forward: int
    heads: int
    lexicon: int = 0
    composed_pieces: bool = False


@dataclass
class TransformerState:
    """A Transformer's `DecoderState`."""

    embeddings: Tensor  # (vocabulary, width): the model's `projection`, which is made only once
    mask: Tensor  # (sentence, 1, 1, source position): false for padding
    memories: list[Tensor]  # for each layer, the source's keys and values
    caches: list[KeyValueCache]  # for each layer, the target's keys and values so far
    position: int = 0  # of the next target token

    def keep_sentences(self, sentences: Tensor) -> None:
        """Keep these sentences' sources."""
        self.mask = self.mask[sentences]
        self.memories = [memory[:, sentences] for memory in self.memories]

    def keep_hypotheses(self, rows: Tensor) -> None:
        """Keep these hypotheses' caches."""
        for cache in self.caches:
            cache.select(rows)


class Transformer(Model):
    """Jodi's default model. Its attributes' names are those of the weights in stored models."""

    kind = "transformer"

    def __init__(self, architecture: TransformerArchitecture) -> None:
        super().__init__()
        self.architecture = architecture
        width = architecture.width
        heads = architecture.heads
        inner_width = architecture.feed_forward
        self.embedding = nn.Embedding(architecture.vocab_size, width)

        layers = range(architecture.encoder_layers)
        self.encoder_attention = nn.ModuleList(SelfAttention(width, heads) for _ in layers)
        self.encoder_feed_forward = nn.ModuleList(FeedForward(width, inner_width) for _ in layers)
        self.encoder_norm = nn.LayerNorm(width, bias=False)

        layers = range(architecture.decoder_layers)
        self.decoder_attention = nn.ModuleList(SelfAttention(width, heads) for _ in layers)
        self.cross_attention = nn.ModuleList(CrossAttention(width, heads) for _ in layers)
        self.decoder_feed_forward = nn.ModuleList(FeedForward(width, inner_width) for _ in layers)
        self.decoder_norm = nn.LayerNorm(width, bias=False)

        if architecture.lexicon:  # training leaves these as `fill_lexicon` has made them
            shape = architecture.vocab_size, architecture.lexicon
            pieces = torch.zeros(shape, dtype=torch.int64)  # (vocabulary, lexicon)
            self.translations = nn.Parameter(pieces, requires_grad=False)
            self.translation_weights = nn.Parameter(torch.zeros(shape), requires_grad=False)

        self.composition = (
            Composition(architecture.vocab_size) if architecture.composed_pieces else None
        )

        self.drop = Dropout()
        nn.init.normal_(self.embedding.weight, std=0.2 * width**-0.5)

    @property
    def projection(self) -> Tensor:
        """The embedding matrix: (vocabulary, width)."""
        return (
            self.composition(self.embedding.weight) if self.composition else self.embedding.weight
        )

    @property
    def projection_weight(self) -> Tensor:
        """Each piece's own vector."""
        return self.embedding.weight

    def fill_lexicon(self, translations: Tensor, weights: Tensor) -> None:
        """Give each source piece that has none yet its translations, and their weights.

        A continued model has learnt with those that it has, so they stay.
        """
        has_none = ~self.translation_weights.any(1)
        self.translations[has_none] = translations.to(self.device)[has_none]
        self.translation_weights[has_none] = weights.to(self.device)[has_none]

    def embed_source(self, source: Tensor, embeddings: Tensor) -> Tensor:
        """Return each piece's embedding, with those of its likely translations added to it.

        The model can then write a rare word's translation merely by passing that vector on.
        """
        if not self.architecture.lexicon:
            return functional.embedding(source, embeddings)
        pieces = torch.cat([source[..., None], self.translations[source]], -1)
        weights = functional.pad(self.translation_weights[source], (1, 0), value=1)
        return (functional.embedding(pieces, embeddings) * weights[..., None]).sum(-2)

    def forward(
        self,
        source: Tensor,
        previous: Tensor,
        source_sentences: Tensor | None = None,
        target_sentences: Tensor | None = None,
    ) -> Tensor:
        """Encode the source, and decode every target position at once.

        If a row holds several pairs, the last two arguments number each token's sentence.
        """
        if source_sentences is None or target_sentences is None:
            return self._decode(previous, self.encode(source), cached=False)
        # Rotary positions are relative, so a sentence reads the same wherever in a row it is.
        embeddings = self.projection
        memories = self._encode(
            source, embeddings, _same_sentence(source_sentences, source_sentences)
        )
        is_padding = (target_sentences == 0)[:, None, :, None]  # it must attend to something
        to_source = _same_sentence(target_sentences, source_sentences) | is_padding
        to_target = _same_sentence(target_sentences, target_sentences).tril()
        state = TransformerState(embeddings, to_source, memories, [])
        return self._decode(previous, state, cached=False, mask=to_target)

    def encode(self, source: Tensor) -> TransformerState:
        """Run the encoder, and give each decoder layer its keys and values of the result."""
        mask = (source != PAD)[:, None, None, :]
        embeddings = self.projection
        memories = self._encode(source, embeddings, mask)
        return TransformerState(embeddings, mask, memories, [KeyValueCache() for _ in memories])

    def _encode(self, source: Tensor, embeddings: Tensor, mask: Tensor) -> list[Tensor]:
        embedded = self.embed_source(source, embeddings)  # (sentence, source position, width)
        hidden, rotation = self._prepare(embedded)
        for layer in range(self.architecture.encoder_layers):
            hidden = hidden + self.drop(self.encoder_attention[layer](hidden, rotation, mask))
            hidden = hidden + self.drop(self.encoder_feed_forward[layer](hidden))
        encoded = self.encoder_norm(hidden)
        return [block.make_memory(encoded) for block in self.cross_attention]  # type: ignore[operator]

    def _decode(
        self, previous: Tensor, state: TransformerState, cached: bool, mask: Tensor | None = None
    ) -> Tensor:
        embedded = functional.embedding(previous, state.embeddings)  # (row, position, width)
        hidden, rotation = self._prepare(embedded, state.position)
        for layer, memory in enumerate(state.memories):
            cache = state.caches[layer] if cached else None
            hidden = hidden + self.drop(
                self.decoder_attention[layer](hidden, rotation, mask, cache)
            )
            hidden = hidden + self.drop(self.cross_attention[layer](hidden, memory, state.mask))
            hidden = hidden + self.drop(self.decoder_feed_forward[layer](hidden))
        return self.decoder_norm(hidden)

    def _prepare(self, embedded: Tensor, start: int = 0) -> tuple[Tensor, Tensor]:
        """Return the first layer's input, and the rotations for their positions from `start` on."""
        width = self.architecture.width
        head_width = width // self.architecture.heads
        rotation = rotations(start, embedded.shape[1], head_width, embedded.device)
        hidden = embedded * width**0.5
        in_bf16 = (
            torch.is_autocast_enabled("cpu") and torch.get_autocast_dtype("cpu") == torch.bfloat16
        )
        if self.training and in_bf16:  # or every block would convert it there and back
            hidden = hidden.bfloat16()
        return self.drop(hidden), rotation

    def advance(self, tokens: Tensor, state: TransformerState) -> Tensor:
        """Decode one position, with the earlier ones taken from the caches."""
        output = self._decode(tokens[:, None], state, cached=True)[:, 0]  # (hypothesis, width)
        state.position += 1
        return output

    def projection_in(self, state: TransformerState) -> Tensor:
        """Return the matrix that `encode` has made."""
        return state.embeddings

    def attention(self, source: Tensor, previous: Tensor) -> Tensor:
        """Return the mean of every head of every layer's attention to the source."""
        # torch's fused attention does not show its weights, so a hook works them out again.
        weights: list[Tensor] = []

        def note_weights(block: CrossAttention, inputs: tuple[Tensor, ...]) -> None:
            weights.append(block.weights(*inputs))

        hooks = [block.register_forward_pre_hook(note_weights) for block in self.cross_attention]
        try:
            self(source, previous)
        finally:
            for hook in hooks:
                hook.remove()
        stacked = torch.stack(weights)  # (layer, sentence, head, target position, source position)
        return stacked.mean((0, 2))


def _same_sentence(queries: Tensor, keys: Tensor) -> Tensor:
    """Return a mask from the sentence numbers of packed rows: (row, 1, query, key)."""
    return queries[:, None, :, None] == keys[:, None, None, :]
