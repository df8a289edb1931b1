"""Token accuracy: how often the next word is right when the words before it are given."""

import numpy as np
import torch

from jodi_formats.simple_text import MOST_SIMPLE_WORDS
from jodi_formats.tokenizer.vocabulary import Vocabulary
from jodi_trainer.data.batches import Examples
from jodi_trainer.device import autocast
from jodi_trainer.models.base import Model


@torch.no_grad()
def token_accuracy(model: Model, examples: Examples, vocabulary: Vocabulary) -> dict[str, float]:
    """A word of several pieces is right if they all are. An unknown word is never right.

    `padded_accuracy` also counts the padding up to 30 words as right, as an unmasked loss does.
    """
    model.eval()
    starts = torch.tensor([vocabulary.starts_word(token) for token in range(len(vocabulary))])
    words = wrong = 0
    for rows in examples.epoch(2048, np.random.default_rng(0)):
        batch = examples.batch(rows, model.device)
        with autocast(model.device):
            output = model(batch.source, batch.previous).flatten(0, 1)[batch.real]
            guesses, labels = (output @ model.projection.T).argmax(1).cpu(), batch.labels.cpu()
        word = (starts[labels] | (labels.roll(1) == vocabulary.end)).cumsum(0)
        words += int(word[-1])
        wrong += len(word[(guesses != labels) | (labels == vocabulary.unknown)].unique())
    positions = max(words, len(examples.target.lengths) * (MOST_SIMPLE_WORDS + 1))
    return {
        "accuracy": round(1 - wrong / words, 4),
        "padded_accuracy": round(1 - wrong / positions, 4),
    }
