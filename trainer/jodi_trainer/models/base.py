"""What the loop, the search and the checkpoint need of a model."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import torch
from torch import Tensor, nn

from jodi_trainer.models.layers import Dropout


class DecoderState(Protocol):
    """What a decoder keeps between a search's steps. A sentence's hypotheses are adjacent rows."""

    def keep_sentences(self, sentences: Tensor) -> None:
        """Drop what is kept for each sentence, except for those with these indices."""

    def keep_hypotheses(self, rows: Tensor) -> None:
        """Make the hypotheses in these rows the new hypotheses. A row may come more than once."""


class Model(nn.Module, ABC):
    """An encoder-decoder. Training calls `forward`, and a search calls `encode` and then `step`."""

    kind: str  # its name in config.json
    architecture: Any  # a dataclass, which is the rest of config.json

    @property
    @abstractmethod
    def projection(self) -> Tensor:
        """The matrix that turns the decoder's output into logits: (vocabulary, width)."""

    @abstractmethod
    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """Return the decoder's output for a whole batch: (sentence, target position, width).

        `source` and `previous` are token ids, as a `Batch` has them.
        """

    @abstractmethod
    def encode(self, source: Tensor) -> DecoderState:
        """Read the source sentences, and return the state for the decoder's first step."""

    @abstractmethod
    def advance(self, tokens: Tensor, state: Any) -> Tensor:
        """Read one more token for each hypothesis, and return the output: (hypothesis, width)."""

    @abstractmethod
    def attention(self, source: Tensor, previous: Tensor) -> Tensor | None:
        """Return weights shaped (sentence, target position, source position), if it has any."""

    def step(self, tokens: Tensor, state: DecoderState) -> Tensor:
        """Return the log probabilities of the token after `tokens`: (hypothesis, vocabulary)."""
        logits = self.advance(tokens, state) @ self.projection_in(state).T
        return logits.float().log_softmax(-1)

    def projection_in(self, state: Any) -> Tensor:
        """Return `projection` during a search."""
        return self.projection

    @property
    def projection_weight(self) -> Tensor:
        """The weight that `projection` is, or is made from."""
        return self.projection

    @property
    def device(self) -> torch.device:
        """The device that its weights are on."""
        return self.projection_weight.device

    def set_dropout(self, rate: float) -> None:
        """Set the rate of every dropout layer."""
        for module in self.modules():
            if isinstance(module, Dropout):
                module.set_rate(rate)

    def copy_weights(self) -> dict[str, Tensor]:
        """Return a copy of the weights on the CPU. A shared weight has only its first name."""
        return {
            name: weight.detach().to("cpu", copy=True) for name, weight in self.named_parameters()
        }

    def load_weights(self, weights: dict[str, Tensor]) -> None:
        """Take back what `copy_weights` returned."""
        if weights.keys() != dict(self.named_parameters()).keys():
            raise KeyError("these are another model's weights")
        self.load_state_dict(weights, strict=False)  # a shared weight's other names are missing
