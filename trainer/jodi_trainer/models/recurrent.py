"""The papers' model: a GRU or LSTM encoder-decoder, with or without Bahdanau's attention."""

from contextlib import nullcontext
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from jodi_formats.tokenizer.vocabulary import PAD
from jodi_trainer.models.base import Model
from jodi_trainer.models.cells import Cell, stepwise, update
from jodi_trainer.models.layers import Dropout


@dataclass(frozen=True)
class RecurrentArchitecture:
    source_vocab_size: int
    vocab_size: int
    cell: str
    decoder_layers: int  # the encoder has as many, since each hands on its last state
    width: int
    embedding_width: int
    bidirectional: bool
    attention: bool


@dataclass
class RecurrentState:
    memories: list[tuple[Tensor, ...]]  # for each layer
    source: tuple[Tensor, ...]  # with attention: the encoder's outputs, their keys, and a mask

    def keep_sentences(self, sentences: Tensor) -> None:
        self.source = tuple(tensor[sentences] for tensor in self.source)

    def keep_hypotheses(self, rows: Tensor) -> None:
        self.memories = [tuple(tensor[rows] for tensor in memory) for memory in self.memories]


class Recurrent(Model):
    kind = "recurrent"

    def __init__(self, architecture: RecurrentArchitecture) -> None:
        super().__init__()
        self.architecture = shape = architecture
        width, embedded = shape.width, shape.embedding_width
        self.source_embedding = nn.Embedding(shape.source_vocab_size, embedded)
        self.target_embedding = nn.Embedding(shape.vocab_size, embedded)
        self.encoder = (nn.GRU if shape.cell == "gru" else nn.LSTM)(
            embedded,
            width // (1 + shape.bidirectional),
            shape.decoder_layers,
            batch_first=True,
            bidirectional=shape.bidirectional,
        )
        sizes = [embedded, *[width] * (shape.decoder_layers - 1)]
        self.cells = nn.ModuleList(Cell(shape.cell, size, width) for size in sizes)
        if shape.attention:
            gates = width * (3 if shape.cell == "gru" else 4)
            self.key, self.query = nn.Linear(width, width), nn.Linear(width, width, bias=False)
            self.energy = nn.Linear(width, 1, bias=False)
            self.from_context = nn.Linear(width, gates, bias=False)
        self.output = nn.Linear(width, shape.vocab_size, bias=False)
        self.drop = Dropout()

    @property
    def projection(self) -> Tensor:
        return self.output.weight

    def encode(self, source: Tensor) -> RecurrentState:
        padding = source == PAD
        embedded, lengths = self.drop(self.source_embedding(source)), (~padding).sum(1).cpu()
        # torch's LSTM fails in bf16 on some CPUs.
        in_float32 = self.architecture.cell == "lstm" and source.is_cpu
        with torch.autocast("cpu", enabled=False) if in_float32 else nullcontext():
            outputs, last = self.encoder(pack_padded_sequence(embedded, lengths, True, False))
        # Each of (layer and direction, sentence, width) becomes one (sentence, width) per layer.
        layers = (
            tensor.float().unflatten(0, (len(self.cells), -1)).transpose(1, 2).flatten(2)
            for tensor in (last if isinstance(last, tuple) else [last])
        )
        memories = list(zip(*layers, strict=True))
        if not self.architecture.attention:
            return RecurrentState(memories, ())
        values = pad_packed_sequence(outputs, total_length=source.shape[1])[0].transpose(0, 1)
        values = values.contiguous()
        return RecurrentState(memories, (values, self.key(values)[:, None], padding[:, None]))

    def _attend(self, query: Tensor, state: RecurrentState) -> tuple[Tensor, Tensor]:
        values, keys, padding = state.source
        # A sentence's hypotheses share one copy of its keys and values.
        energies = (keys + query.view(len(keys), -1, 1, query.shape[1])).tanh_()
        scores = (energies @ self.energy.weight[0]).masked_fill(padding, -torch.inf)
        weights = scores.softmax(-1)
        return (weights @ values).flatten(0, 1), weights

    def _decode(self, previous: Tensor, state: RecurrentState) -> tuple[Tensor, list[Tensor]]:
        """The last state picks a context, and the context and the last word give the next state."""
        cells: list[Cell] = list(self.cells)  # type: ignore[arg-type]
        products = [(stepwise(c.from_input.weight), stepwise(c.from_hidden.weight)) for c in cells]
        if state.source:
            query, from_context = stepwise(self.query.weight), stepwise(self.from_context.weight)
        outputs, attention = [], []
        for inputs in cells[0].from_input(self.drop(self.target_embedding(previous.T))).unbind():
            if state.source:
                context, weights = self._attend(query(state.memories[-1][0]), state)
                inputs = inputs + from_context(context)
                attention.append(weights)
            for layer, (from_input, from_hidden) in enumerate(products):
                if layer:
                    inputs = from_input(state.memories[layer - 1][0]) + cells[layer].from_input.bias
                hidden = from_hidden(state.memories[layer][0]) + cells[layer].from_hidden.bias
                state.memories[layer] = update(inputs, hidden, state.memories[layer])
            outputs.append(state.memories[-1][0])
        return self.drop(torch.stack(outputs, 1)), attention

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        return self._decode(previous, self.encode(source))[0]

    def advance(self, tokens: Tensor, state: RecurrentState) -> Tensor:
        return self._decode(tokens[:, None], state)[0][:, 0]

    def attention(self, source: Tensor, previous: Tensor) -> Tensor | None:
        weights = self._decode(previous, self.encode(source))[1]
        return torch.cat(weights, 1) if weights else None
