"""What a model makes of a translation that it is given: its scores, accuracy and attention.

The decoder reads the given translation and not its own guesses, which is called teacher forcing.
"""

import numpy as np
import torch
from torch import Tensor

from jodi_formats.simple_text import MOST_SIMPLE_WORDS
from jodi_trainer.data.batches import Batch, Examples
from jodi_trainer.device import autocast
from jodi_trainer.models.base import Model


@torch.inference_mode()
def piece_scores(model: Model, examples: Examples) -> list[list[float]]:
    """Return the log probability of each piece of each target, and of its end."""
    lengths = examples.target.lengths
    scores: list[list[float]] = [[] for _ in lengths]
    for rows in examples.scoring_rows():
        batch = examples.batch(rows, model.device)
        log_probabilities = _logits(model, batch).float().log_softmax(-1)  # (token, vocabulary)
        of_labels = log_probabilities.gather(1, batch.labels[:, None])[:, 0]  # (token,)
        for row, row_scores in zip(rows, of_labels.split(lengths[rows].tolist()), strict=True):
            scores[row] = row_scores.tolist()
    return scores


@torch.no_grad()
def token_accuracy(model: Model, examples: Examples) -> dict[str, float]:
    """Measure how often the model's next word is right when the words before it are given.

    A word of several pieces is right if they all are. An unknown word is never right.
    `padded_accuracy` also counts the padding up to 30 words as right, as an unmasked loss does.
    """
    model.eval()
    vocabulary = examples.target.vocabulary
    starts_word = torch.tensor([vocabulary.starts_word(token) for token in range(len(vocabulary))])
    words = wrong_words = 0
    for rows in examples.scoring_rows():
        batch = examples.batch(rows, model.device)
        guesses = _logits(model, batch).argmax(1).cpu()  # (token,)
        labels = batch.labels.cpu()
        starts_sentence = labels.roll(1) == vocabulary.end
        word_numbers = (starts_word[labels] | starts_sentence).cumsum(0)  # (token,), from 1
        is_wrong = (guesses != labels) | (labels == vocabulary.unknown)
        words += int(word_numbers[-1])
        wrong_words += len(word_numbers[is_wrong].unique())
    padded_words = max(words, len(examples.target.lengths) * (MOST_SIMPLE_WORDS + 1))
    return {
        "accuracy": round(1 - wrong_words / words, 4),
        "padded_accuracy": round(1 - wrong_words / padded_words, 4),
    }


@torch.inference_mode()
def piece_attention(model: Model, example: Examples) -> list[list[float]] | None:
    """Return one pair's weights, shaped (target piece, source piece), if the model has any."""
    batch = example.batch(np.zeros(1, np.int64), model.device)
    weights = model.attention(batch.source, batch.previous)
    return None if weights is None else weights[0].float().tolist()


def _logits(model: Model, batch: Batch) -> Tensor:
    with autocast(model.device):
        output = model(batch.source, batch.previous).flatten(0, 1)[batch.positions]
        return output @ model.projection.T  # (token, vocabulary)
