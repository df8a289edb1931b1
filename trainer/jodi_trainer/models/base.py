"""What the loop, the search and the checkpoint need of a model."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import torch
from torch import Tensor, nn

from jodi_trainer.models.layers import Dropout


class State(Protocol):
    """What a decoder keeps between steps. A sentence's hypotheses are neighbouring rows."""

    def keep_sentences(self, sentences: Tensor) -> None: ...
    def keep_hypotheses(self, rows: Tensor) -> None: ...


class Model(nn.Module, ABC):
    kind: str
    architecture: Any  # a dataclass, stored as config.json

    @property
    @abstractmethod
    def projection(self) -> Tensor:
        """The matrix from the decoder's output to the vocabulary."""

    @property
    def device(self) -> torch.device:
        return self.projection.device

    def set_dropout(self, rate: float) -> None:
        for module in self.modules():
            if isinstance(module, Dropout):
                module.set_rate(rate)

    def copy_weights(self) -> dict[str, Tensor]:
        """On the CPU, with a shared weight under its first name alone."""
        return {name: w.detach().to("cpu", copy=True) for name, w in self.named_parameters()}

    def load_weights(self, weights: dict[str, Tensor]) -> None:
        if weights.keys() != dict(self.named_parameters()).keys():
            raise KeyError("these are another model's weights")
        self.load_state_dict(weights, strict=False)

    @abstractmethod
    def encode(self, source: Tensor) -> Any:
        """A `State` for the first step."""

    @abstractmethod
    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """The decoder's output at every target position, before the projection."""

    @abstractmethod
    def advance(self, tokens: Tensor, state: Any) -> Tensor:
        """The decoder's output after one more token, a row for each hypothesis."""

    @abstractmethod
    def attention(self, source: Tensor, previous: Tensor) -> Tensor | None:
        """Weights shaped (sentence, target position, source position), if the model has any."""

    def step(self, tokens: Tensor, state: State) -> Tensor:
        """Log probabilities of the token after `tokens`."""
        return (self.advance(tokens, state) @ self.projection.T).float().log_softmax(-1)
