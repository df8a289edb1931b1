"""Run a model that Jodi trained. This imports torch."""

from collections.abc import Sequence
from pathlib import Path

from jodi.models.translate.engines.base import Pause
from jodi_formats.model_folder import ModelInfo
from jodi_formats.search_options import ScoredTexts
from jodi_trainer.data.batches import Examples
from jodi_trainer.decoding.forcing import piece_attention, piece_scores, token_accuracy
from jodi_trainer.decoding.search import search
from jodi_trainer.models.checkpoint import load_checkpoint


class Checkpointed:
    """An `Engine` for a Transformer, a recurrent model or a fine-tuned one."""

    def __init__(self, folder: Path, direction: str | None) -> None:
        checkpoint = load_checkpoint(folder, direction)
        self.info: ModelInfo = checkpoint
        self._model, self._tokenizer = checkpoint.model, checkpoint.tokenizer

    def search(
        self, texts: Sequence[str], beam: int, wanted: int, pause: Pause | None
    ) -> list[ScoredTexts]:
        """Return each text's best translations."""
        return search(
            self._model, self._tokenizer, texts, beam, self.info.search_options, wanted, pause
        )

    def piece_scores(self, sources: Sequence[str], targets: Sequence[str]) -> list[list[float]]:
        """Return the log probability of each piece of each target, and of its end."""
        return piece_scores(self._model, self._examples(sources, targets))

    def attention(self, source: str, target: str) -> list[list[float]] | None:
        """Return the weights of one pair, shaped (target piece, source piece), if it has any."""
        return piece_attention(self._model, self._examples([source], [target]))

    def token_accuracy(self, sources: Sequence[str], targets: Sequence[str]) -> dict[str, float]:
        """Return how often the model's next word is right."""
        examples = self._examples(sources, targets)
        return token_accuracy(self._model, examples)

    def _examples(self, sources: Sequence[str], targets: Sequence[str]) -> Examples:
        return Examples(sources, targets, self._tokenizer, self.info.search_options.tag)
