"""How good the model is so far, on the validation split."""

import math
import time
from collections.abc import Sequence
from itertools import compress

import numpy as np
import torch
from sacrebleu import CHRF

from jodi_formats.corpus import MOST_SAMPLED, Bitext, Corpus
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.model_folder import search_options_for
from jodi_formats.recipe import Recipe
from jodi_formats.search_options import SearchOptions
from jodi_formats.seen import find_seen, name_first_pair
from jodi_formats.simple_text import simplify
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_trainer.data.batches import Examples, cut_into_batches
from jodi_trainer.decoding.forcing import token_accuracy
from jodi_trainer.decoding.search import translate
from jodi_trainer.models.base import Model
from jodi_trainer.training import console
from jodi_trainer.training.loss import batch_loss
from jodi_trainer.training.starting import StartingPoint

_MOST_PAIRS = 500  # enough to rank checkpoints
# These three hold for a budget in minutes.
_SHARE_OF_THE_TIME = 0.08  # for translating; the loss and the accuracies take a little more
_MOST_WORDS = 50
_PIECES_AT_A_TIME = 1024

SentencePair = tuple[str, str]


class Validation:
    """Scores a model on held-out pairs, and on some training pairs for comparison.

    With a budget in minutes, the first validation finds how many of the pairs there is time for.
    Later ones use the same pairs, so that their scores can be compared.
    """

    def __init__(
        self,
        pairs: list[SentencePair],
        training: Bitext,
        tokenizer: Tokenizer,
        options: SearchOptions,
        recipe: Recipe,
    ) -> None:
        self.pairs = pairs
        self._training_pairs = _spread_pairs(training.sources, training.targets)
        self._tokenizer = tokenizer
        self._options = options
        self._time_limit = None  # in seconds, until the first validation has settled the pairs
        if recipe.minutes:
            self._time_limit = 60 * recipe.minutes * _SHARE_OF_THE_TIME / recipe.validations

    @torch.no_grad()
    def measure(self, model: Model) -> dict[str, float]:
        """Return the model's accuracies, its loss, and the chrF++ of its greedy translations."""
        model.eval()
        translations = self._translate(model)
        references = [simplify(target, self._tokenizer.text) for _, target in self.pairs]
        chrf = CHRF(word_order=2).corpus_score(translations, [references]).score
        held_out = self._encode(self.pairs)
        trained_on = self._encode(self._training_pairs)
        batches = (held_out.batch(rows, model.device) for rows in held_out.scoring_rows())
        loss = sum(float(batch_loss(model, batch)) for batch in batches)
        return {
            "train_accuracy": token_accuracy(model, trained_on)["accuracy"],
            "validation_accuracy": token_accuracy(model, held_out)["accuracy"],
            "validation_loss": round(loss / len(held_out.target.ids), 4),
            "validation_chrf++": round(chrf, 2),
        }

    def keep_first(self, count: int) -> None:
        """Use only the first pairs from now on, and no more training pairs than that."""
        if count < len(self.pairs):
            self.pairs = self.pairs[:count]
            self._training_pairs = self._training_pairs[_spread(len(self._training_pairs), count)]
        self._time_limit = None

    def _encode(self, pairs: list[SentencePair]) -> Examples:
        sources, targets = zip(*pairs, strict=True)
        return Examples(sources, targets, self._tokenizer, self._options.tag)

    def _translate(self, model: Model) -> list[str]:
        sources = [source for source, _ in self.pairs]
        if self._time_limit is None:
            return translate(model, self._tokenizer, sources, beam=1, options=self._options)
        # The shortest pairs come first. Translate a few at a time, until the time is up.
        deadline = time.monotonic() + self._time_limit
        _, lengths = self._tokenizer.source.encode_flat(sources)
        translations: list[str] = []
        for rows in cut_into_batches(np.arange(len(sources)), lengths, _PIECES_AT_A_TIME):
            texts = [sources[row] for row in rows]
            translations += translate(model, self._tokenizer, texts, beam=1, options=self._options)
            if time.monotonic() > deadline:
                break
        if len(translations) < len(sources):
            console.print(f"To save time, validation uses the {len(translations)} shortest pairs.")
        self.keep_first(len(translations))
        return translations


def prepare_validation(
    corpus: Corpus, training: Bitext, start: StartingPoint, manifest: ModelManifest
) -> Validation | None:
    """Choose the pairs to validate on. Return None if there are none."""
    sources, targets = corpus.read("validation", MOST_SAMPLED)
    # Pairs that an earlier model trained on would favour the checkpoint that has changed least.
    seen = find_seen(start.seen, {corpus.source: sources, corpus.target: targets}, corpus.languages)
    if seen.any():
        console.print(
            f"Left out: {seen.sum():,} of {len(seen):,} validation pairs, such as "
            f"{name_first_pair(sources, targets, seen)}. A side of each was trained on."
        )
    pairs = _spread_pairs(list(compress(sources, ~seen)), list(compress(targets, ~seen)))
    pairs = _readable_pairs(pairs, start.tokenizer, timed=start.recipe.minutes is not None)
    if not pairs:
        console.print("There is no pair to validate on, so the last checkpoint is kept.")
        return None
    options = search_options_for(manifest, manifest.direction, start.tokenizer)
    return Validation(pairs, training, start.tokenizer, options, start.recipe)


def _spread(count: int, most: int) -> slice:
    """Return the slice that takes at most `most` of `count` items, evenly spread."""
    return slice(None, None, max(1, math.ceil(count / most)))


def _spread_pairs(sources: Sequence[str], targets: Sequence[str]) -> list[SentencePair]:
    rows = _spread(len(sources), _MOST_PAIRS)
    return list(zip(sources[rows], targets[rows], strict=True))


def _readable_pairs(
    pairs: list[SentencePair], tokenizer: Tokenizer, timed: bool
) -> list[SentencePair]:
    """Keep the pairs that the model can read. For a `timed` run, put the shortest first."""
    if timed:
        pairs = [_shortened(pair) for pair in pairs]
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


def _shortened(pair: SentencePair) -> SentencePair:
    """Keep the same share of each side's words, so that neither side is over the limit."""
    sides = [side.split(" ") for side in pair]
    share = min(1, _MOST_WORDS / max(map(len, sides)))
    source, target = (" ".join(words[: max(1, round(len(words) * share))]) for words in sides)
    return source, target
