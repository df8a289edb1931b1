"""What translating needs of a model, whether torch or CTranslate2 runs it."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Protocol

from jodi_formats.model_folder import ModelInfo
from jodi_formats.search_options import ScoredTexts
from jodi_formats.tokenizer.vocabulary import Vocabulary

Pause = Callable[[], None]  # called often, so that a caller can hold the work up or end it


class Engine(Protocol):
    """A loaded model, set to one of its directions."""

    info: ModelInfo

    def search(
        self, texts: Sequence[str], beam: int, wanted: int, pause: Pause | None
    ) -> list[ScoredTexts]:
        """Return each text's best translations. An empty text stays empty."""

    def piece_scores(self, sources: Sequence[str], targets: Sequence[str]) -> list[list[float]]:
        """Return the log probability of each piece of each target, and of its end."""

    def attention(self, source: str, target: str) -> list[list[float]] | None:
        """Return a row for each piece of the target and its end, if the model has attention."""

    def token_accuracy(self, sources: Sequence[str], targets: Sequence[str]) -> dict[str, float]:
        """Return how often the model's next word is right, if it can tell."""


def pieces_by_word(words: Sequence[str], vocabulary: Vocabulary) -> list[slice]:
    """Return which pieces spell each word, and last the sentence's end."""
    so_far = accumulate(words, lambda text, word: f"{text} {word}".strip())
    ends = [0, *map(len, vocabulary.encode(list(so_far)))]
    return [slice(*bounds) for bounds in pairwise([*ends, ends[-1] + 1])]
