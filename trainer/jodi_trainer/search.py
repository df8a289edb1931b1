"""Batched beam search with a key-value cache."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from jodi_trainer.batches import Sentences, cut_into_batches
from jodi_trainer.device import autocast
from jodi_trainer.errors import JodiError
from jodi_trainer.model import Model
from jodi_trainer.recipe import DEFAULT_BEAM
from jodi_trainer.tokenizer import BOS, EOS, PAD, UNK, Tokenizer

MAX_BEAM = 64
MAX_SOURCE_PIECES = 2000
_BATCH_TOKENS = 12_000  # source tokens times beams


@torch.inference_mode()
def beam_search(model: Model, source: Tensor, beam: int) -> list[list[int]]:
    """Each sentence's translation with the best mean log probability. A beam of 1 is greedy.

    A sentence ends by its own length and scores, so its batch does not change its result.
    """
    device, count = source.device, len(source)
    state = model.encode(source)
    limits = 2 * (source != PAD).sum(1) + 10
    sentences = torch.arange(count, device=device)
    tokens = torch.full((count, 1, 1), BOS, device=device)  # sentence, hypothesis, position
    scores = torch.zeros(count, 1, device=device)
    best_scores = torch.full((count,), -torch.inf, device=device)
    best: list[list[int]] = [[] for _ in range(count)]
    while len(sentences):
        length, hypotheses = tokens.shape[2], tokens.shape[1]
        following = model.step(tokens[:, :, -1].flatten(), state).unflatten(0, (-1, hypotheses))
        following[:, :, [UNK, BOS, PAD] if length > 1 else [UNK, BOS, PAD, EOS]] = -torch.inf
        ended = scores + following[:, :, EOS]
        following[:, :, EOS] = -torch.inf
        scores, choices = (
            following.add_(scores[:, :, None]).flatten(1).topk(min(beam, following[0].numel()))
        )

        # An ending counts if it would have made the beam, or if the sentence is out of room.
        ended, which = ended.max(1)
        out_of_room = length >= limits
        improved = ((ended >= scores[:, -1]) | out_of_room) & (ended / length > best_scores)
        best_scores = torch.where(improved, ended / length, best_scores)
        endings = tokens[improved, which[improved], 1:].tolist()
        for sentence, ending in zip(sentences[improved].tolist(), endings, strict=True):
            best[sentence] = ending

        going = (~out_of_room & (scores[:, 0] / length > best_scores)).nonzero()[:, 0]
        if len(going) < len(sentences):
            state.keep_sentences(going)
            sentences, limits, best_scores = sentences[going], limits[going], best_scores[going]
            scores, choices = scores[going], choices[going]
        parents, pieces = choices // following.shape[2], choices % following.shape[2]
        state.keep_hypotheses((going[:, None] * hypotheses + parents).flatten())
        tokens = torch.cat([tokens[going[:, None], parents], pieces[:, :, None]], 2)
    return best


def check_beam(beam: int) -> None:
    if not 1 <= beam <= MAX_BEAM:
        raise JodiError(f"The beam must be from 1 to {MAX_BEAM}, not {beam}.")


def translate(
    model: Model, tokenizer: Tokenizer, texts: Sequence[str], beam: int = DEFAULT_BEAM
) -> list[str]:
    """One line out for each line in; an empty line stays empty."""
    check_beam(beam)
    sources = Sentences(texts, tokenizer.source)
    if len(texts) and sources.lengths.max() > MAX_SOURCE_PIECES:
        raise JodiError(
            f"The line that starts {texts[int(sources.lengths.argmax())][:40]!r} has more than "
            f"{MAX_SOURCE_PIECES} pieces. Put each sentence on a line of its own."
        )
    order = np.argsort(sources.lengths, kind="stable")
    order = order[sources.lengths[order] > 1]
    device = model.device
    translations = [""] * len(texts)
    model.eval()
    with autocast(device):
        for rows in cut_into_batches(order, sources.lengths, _BATCH_TOKENS // beam):
            found = beam_search(model, sources.padded(rows).to(device), beam)
            for row, ids in zip(rows, found, strict=True):
                translations[row] = tokenizer.target.decode(ids)
    return translations
