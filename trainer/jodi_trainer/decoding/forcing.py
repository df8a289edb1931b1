"""What a model makes of a translation that it is given: each piece's score, and its attention."""

import numpy as np
import torch

from jodi_trainer.data.batches import Examples
from jodi_trainer.device import autocast
from jodi_trainer.models.base import Model

_BATCH_TOKENS = 2048


@torch.inference_mode()
def piece_scores(model: Model, examples: Examples) -> list[list[float]]:
    """Return the log probability of each piece of each target, and of its end."""
    lengths = examples.target.lengths
    scores: list[list[float]] = [[] for _ in lengths]
    for rows in examples.epoch(_BATCH_TOKENS, np.random.default_rng(0)):
        batch = examples.batch(rows, model.device)
        with autocast(model.device):
            output = model(batch.source, batch.previous).flatten(0, 1)[batch.real]
            logits = output @ model.projection.T  # (piece, vocabulary)
        chosen = logits.float().log_softmax(-1).gather(1, batch.labels[:, None])[:, 0]
        for row, row_scores in zip(rows, chosen.split(lengths[rows].tolist()), strict=True):
            scores[row] = row_scores.tolist()
    return scores


@torch.inference_mode()
def piece_attention(model: Model, example: Examples) -> list[list[float]] | None:
    """Return one pair's weights, shaped (target piece, source piece), if the model has any."""
    batch = example.batch(np.zeros(1, np.int64), model.device)
    weights = model.attention(batch.source, batch.previous)
    return None if weights is None else weights[0].float().tolist()
