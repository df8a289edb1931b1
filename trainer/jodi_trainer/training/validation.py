"""How good the model is so far, on the validation split."""

import time
from collections.abc import Sequence

import numpy as np
import torch
from sacrebleu import CHRF

from jodi_formats.recipe import Recipe
from jodi_formats.search_options import SearchOptions
from jodi_formats.simple_text import simplify
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_trainer.data.batches import Examples, cut_into_batches
from jodi_trainer.decoding.search import translate
from jodi_trainer.models.base import Model
from jodi_trainer.training.accuracy import token_accuracy
from jodi_trainer.training.loss import batch_loss

_MAX_SENTENCES = 500  # enough to rank checkpoints
# These three hold for a budget in minutes.
_SHARE_OF_THE_TIME = 0.08  # for translating; the loss and the accuracies take a little more
_MOST_WORDS = 50
_PIECES_AT_A_TIME = 1024

Pair = tuple[str, str]


def _some(sentences: Sequence[str], most: int = _MAX_SENTENCES) -> Sequence[str]:
    return sentences[:: max(1, -(-len(sentences) // most))]


def _shortened(pair: Pair) -> Pair:
    """The same share of each side, so that neither is over the limit."""
    sides = [side.split(" ") for side in pair]
    share = min(1, _MOST_WORDS / max(map(len, sides)))
    source, target = (" ".join(words[: max(1, round(len(words) * share))]) for words in sides)
    return source, target


def choose_pairs(
    held_out: Sequence[Sequence[str]], tokenizer: Tokenizer, timed: bool
) -> list[Pair]:
    """Pairs from all over the split that the model can read. For a `timed` run, shortest first."""
    pairs = list(zip(_some(held_out[0]), _some(held_out[1]), strict=True))
    if timed:
        pairs = list(map(_shortened, pairs))
    sources = tokenizer.source.encode([source for source, _ in pairs])
    targets = tokenizer.target.encode([target for _, target in pairs])
    rows = [
        row
        for row in range(len(pairs))
        if max(len(sources[row]), len(targets[row])) < tokenizer.most_pieces
    ]
    if timed:
        rows.sort(key=lambda row: len(sources[row]))
    return [pairs[row] for row in rows]


class Validation:
    """With a budget in minutes, the first validation finds how many of the pairs there is time for.

    Later ones use the same, so that their scores can be compared.
    """

    def __init__(
        self,
        pairs: list[Pair],
        training: Sequence[Sequence[str]],
        tokenizer: Tokenizer,
        options: SearchOptions,
        recipe: Recipe,
    ) -> None:
        self.pairs, self.tokenizer, self.options = pairs, tokenizer, options
        self._training = [_some(side) for side in training]
        self._seconds = None  # that one validation may take, until that has settled the pairs
        if recipe.minutes:
            self._seconds = 60 * recipe.minutes * _SHARE_OF_THE_TIME / recipe.validations

    def keep_first(self, count: int) -> None:
        """Settle the pairs. The training pairs that are measured beside them shrink alike."""
        if count < len(self.pairs):
            self.pairs = self.pairs[:count]
            self._training = [_some(side, count) for side in self._training]
        self._seconds = None

    @torch.no_grad()
    def measure(self, model: Model) -> dict[str, float]:
        model.eval()
        greedy = self._translate(model)
        examples, trained_on = (
            Examples(sources, targets, self.tokenizer, self.options.tag)
            for sources, targets in (zip(*self.pairs, strict=True), self._training)
        )
        batches = examples.epoch(2048, np.random.default_rng(0))
        loss = sum(float(batch_loss(model, examples.batch(rows, model.device))) for rows in batches)
        trained, held_out = (
            token_accuracy(model, measured, self.tokenizer.target)["accuracy"]
            for measured in (trained_on, examples)
        )
        references = [simplify(target, self.tokenizer.text) for _, target in self.pairs]
        chrf = CHRF(word_order=2).corpus_score(greedy, [references]).score
        return {
            "train_accuracy": trained,
            "validation_accuracy": held_out,
            "validation_loss": round(loss / len(examples.target.ids), 4),
            "validation_chrf++": round(chrf, 2),
        }

    def _translate(self, model: Model) -> list[str]:
        sources = [source for source, _ in self.pairs]
        if self._seconds is None:
            return translate(model, self.tokenizer, sources, 1, self.options)
        deadline = time.monotonic() + self._seconds
        lengths = self.tokenizer.source.encode_flat(sources)[1]
        greedy: list[str] = []
        for rows in cut_into_batches(np.arange(len(sources)), lengths, _PIECES_AT_A_TIME):
            greedy += translate(
                model, self.tokenizer, [sources[row] for row in rows], 1, self.options
            )
            if time.monotonic() > deadline:
                break
        self.keep_first(len(greedy))
        return greedy
