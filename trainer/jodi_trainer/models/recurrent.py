"""The papers' model: a GRU or LSTM encoder-decoder, with or without Bahdanau's attention."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from jodi_formats.tokenizer.vocabulary import PAD
from jodi_trainer.models.base import Model
from jodi_trainer.models.cells import GATES, Cell, Memory, stepwise, update_gru, update_lstm
from jodi_trainer.models.layers import Dropout


@dataclass(frozen=True)
class RecurrentArchitecture:
    """A recurrent model's shape. `Recipe` describes the fields."""

    source_vocab_size: int
    vocab_size: int
    cell: str
    decoder_layers: int  # the encoder has as many, since each hands on its last state
    width: int
    embedding_width: int
    bidirectional: bool
    attention: bool
    context_to_output: bool = False


@dataclass(frozen=True)
class EncodedSource:
    """What attention looks at."""

    values: Tensor  # (sentence, source position, width): the encoder's outputs
    keys: Tensor  # (sentence, 1, source position, width)
    padding: Tensor  # (sentence, 1, source position): true for padding


@dataclass
class RecurrentState:
    """A recurrent model's `DecoderState`."""

    memories: list[Memory]  # for each layer
    source: EncodedSource | None  # None without attention

    def keep_sentences(self, sentences: Tensor) -> None:
        """Keep these sentences' sources."""
        if source := self.source:
            self.source = EncodedSource(
                source.values[sentences], source.keys[sentences], source.padding[sentences]
            )

    def keep_hypotheses(self, rows: Tensor) -> None:
        """Keep these hypotheses' memories."""
        for layer, memory in enumerate(self.memories):
            self.memories[layer] = tuple(tensor[rows] for tensor in memory)


class Recurrent(Model):
    """A recurrent model. Its attributes' names are those of the weights in stored models."""

    kind = "recurrent"

    def __init__(self, architecture: RecurrentArchitecture) -> None:
        super().__init__()
        self.architecture = architecture
        cell = architecture.cell
        width = architecture.width
        embedding_width = architecture.embedding_width
        self.source_embedding = nn.Embedding(architecture.source_vocab_size, embedding_width)
        self.target_embedding = nn.Embedding(architecture.vocab_size, embedding_width)
        encoder_class = nn.GRU if cell == "gru" else nn.LSTM
        self.encoder = encoder_class(
            input_size=embedding_width,
            hidden_size=width // 2 if architecture.bidirectional else width,  # for each direction
            num_layers=architecture.decoder_layers,
            batch_first=True,
            bidirectional=architecture.bidirectional,
        )
        self.cells = nn.ModuleList(
            Cell(cell, embedding_width if layer == 0 else width, width)
            for layer in range(architecture.decoder_layers)
        )
        if architecture.attention:
            self.key = nn.Linear(width, width)
            self.query = nn.Linear(width, width, bias=False)
            self.energy = nn.Linear(width, 1, bias=False)
            self.from_context = nn.Linear(width, GATES[cell] * width, bias=False)
        if architecture.context_to_output:
            self.context_output = nn.Linear(width, width, bias=False)
        self.output = nn.Linear(width, architecture.vocab_size, bias=False)
        self.drop = Dropout()

    @property
    def projection(self) -> Tensor:
        """The output layer's matrix: (vocabulary, width)."""
        return self.output.weight

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """Encode the source, and decode the target positions one after another."""
        output, _ = self._decode(previous, self.encode(source))
        return output

    def encode(self, source: Tensor) -> RecurrentState:
        """Run the encoder. Each of its layers' last memory is the decoder layer's first."""
        padding = source == PAD
        embedded = self.drop(self.source_embedding(source))  # (sentence, position, embedding)
        lengths = (~padding).sum(1).cpu()
        packed = pack_padded_sequence(embedded, lengths, batch_first=True, enforce_sorted=False)
        with self._encoder_precision():
            outputs, last = self.encoder(packed)
        last_memory = last if isinstance(last, tuple) else (last,)
        by_layer = [self._join_directions(tensor) for tensor in last_memory]
        memories = list(zip(*by_layer, strict=True))
        if not self.architecture.attention:
            return RecurrentState(memories, None)
        values, _ = pad_packed_sequence(outputs, total_length=source.shape[1])
        values = values.transpose(0, 1).contiguous()  # (sentence, position, width)
        keys = self.key(values)
        values = values.to(keys.dtype)  # or every step of the decoder would convert them
        return RecurrentState(memories, EncodedSource(values, keys[:, None], padding[:, None]))

    def _encoder_precision(self) -> AbstractContextManager[object]:
        """Return a context in which the encoder has a precision that its library supports."""
        if self.device.type == "cuda" and torch.is_autocast_enabled("cuda"):
            return torch.autocast("cuda", torch.float16)  # which cuDNN uses even if asked for bf16
        if self.architecture.cell == "lstm":  # torch's LSTM fails in bf16 on some CPUs
            return torch.autocast("cpu", enabled=False)
        return nullcontext()

    def _join_directions(self, memory: Tensor) -> Tensor:
        """Turn (layer and direction, sentence, channel) into (layer, sentence, width)."""
        memory = memory.float().unflatten(0, (len(self.cells), -1))
        return memory.transpose(1, 2).flatten(2)

    def _decode(self, previous: Tensor, state: RecurrentState) -> tuple[Tensor, list[Tensor]]:
        """Return the output, shaped (row, target position, width), and each step's attention."""
        cells: list[Cell] = list(self.cells)  # type: ignore[arg-type]
        update = update_gru if self.architecture.cell == "gru" else update_lstm
        products = [
            (stepwise(cell.from_input.weight), stepwise(cell.from_hidden.weight)) for cell in cells
        ]
        if state.source:
            make_query = stepwise(self.query.weight)
            from_context = stepwise(self.from_context.weight)
        # The first layer's input is known for every step, so it takes a single product.
        embedded = self.drop(self.target_embedding(previous.T))  # (position, row, embedding)
        memories = state.memories  # `memories[layer][0]` is a layer's hidden state
        outputs, contexts, attention = [], [], []
        for from_input in cells[0].from_input(embedded).unbind():
            if state.source:  # the last output chooses where in the source to look
                context, weights = self._attend(make_query(memories[-1][0]), state.source)
                from_input = from_input + from_context(context)
                contexts.append(context)
                attention.append(weights)
            for layer, (input_product, hidden_product) in enumerate(products):
                cell = cells[layer]
                if layer > 0:
                    from_input = input_product(memories[layer - 1][0]) + cell.from_input.bias
                from_hidden = hidden_product(memories[layer][0]) + cell.from_hidden.bias
                memories[layer] = update(from_input, from_hidden, memories[layer])
            outputs.append(memories[-1][0])
        output = torch.stack(outputs, 1)
        if self.architecture.context_to_output:
            output = output + self.context_output(torch.stack(contexts, 1))
        return self.drop(output), attention

    def _attend(self, query: Tensor, source: EncodedSource) -> tuple[Tensor, Tensor]:
        """Return each row's context, shaped (row, width), and the weights that mixed it."""
        # A sentence's hypotheses share one copy of its keys and values.
        query = query.view(len(source.keys), -1, 1, query.shape[1])
        energies = (source.keys + query).tanh_()  # (sentence, hypothesis, source position, width)
        scores = (energies @ self.energy.weight[0]).masked_fill(source.padding, -torch.inf)
        weights = scores.softmax(-1)  # (sentence, hypothesis, source position)
        return (weights @ source.values).flatten(0, 1), weights

    def advance(self, tokens: Tensor, state: RecurrentState) -> Tensor:
        """Decode one position."""
        output, _ = self._decode(tokens[:, None], state)
        return output[:, 0]

    def attention(self, source: Tensor, previous: Tensor) -> Tensor | None:
        """Return each step's attention weights, or None for a model without attention."""
        _, weights = self._decode(previous, self.encode(source))
        return torch.cat(weights, 1) if weights else None
