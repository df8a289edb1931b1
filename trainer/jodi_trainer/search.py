"""Batched beam search with a key-value cache."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from jodi_trainer.batches import Sentences, cut_into_batches
from jodi_trainer.device import autocast
from jodi_trainer.errors import JodiError
from jodi_trainer.model import Model
from jodi_trainer.recipe import DEFAULT_BEAM
from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.vocabulary import BOS, Vocabulary

MAX_BEAM = 64
_BATCH_TOKENS = 12_000  # source tokens times beams


@dataclass(frozen=True)
class Aim:
    """What to write. A small model stops short, so each character up to the expected length earns
    `reward`. With none, the best mean log probability wins.
    """

    tag: int = BOS
    reward: float = 0.0
    length_ratio: float = 1.0


_PLAIN = Aim()


@torch.inference_mode()
def beam_search(
    model: Model, source: Tensor, texts: Sequence[str], target: Vocabulary, beam: int, aim: Aim
) -> list[list[int]]:
    """Each sentence's best translation. A beam of 1 is greedy.

    A sentence ends by its own length and scores, so its batch does not change its result.
    """
    device, count, end = source.device, len(source), target.end
    state = model.encode(source)
    limits = 2 * (source != target.pad).sum(1) + 10
    sentences = torch.arange(count, device=device)
    tokens = torch.full((count, 1, 1), aim.tag, device=device)  # sentence, hypothesis, position
    scores = torch.zeros(count, 1, device=device)
    banned = torch.tensor(target.banned, device=device)
    rewards = torch.tensor(target.characters * aim.reward, device=device)
    unearned = (
        scores.new_tensor([[len(text) + 1] for text in texts]) * aim.length_ratio * aim.reward
    )
    best_scores = torch.full((count,), -torch.inf, device=device)
    best: list[list[int]] = [[] for _ in range(count)]
    while len(sentences):
        length, hypotheses = tokens.shape[2], tokens.shape[1]
        following = model.step(tokens[:, :, -1].flatten(), state).unflatten(0, (-1, hypotheses))
        following[:, :, banned] = -torch.inf
        ended = scores + (following[:, :, end] if length > 1 else -torch.inf)
        following[:, :, end] = -torch.inf
        scores, choices = (
            following.add_(scores[:, :, None]).flatten(1).topk(min(beam, following[0].numel()))
        )
        parents, pieces = choices // following.shape[2], choices % following.shape[2]
        floor, unearned = scores[:, -1], unearned.gather(1, parents)
        earned = torch.minimum(rewards[pieces], unearned)
        scores, unearned = scores + earned, unearned - earned

        # An ending counts if it would have made the beam, or if the sentence is out of room.
        ended, which = ended.max(1)
        out_of_room, divisor = length >= limits, 1 if aim.reward else length
        improved = ((ended >= floor) | out_of_room) & (ended / divisor > best_scores)
        best_scores = torch.where(improved, ended / divisor, best_scores)
        endings = tokens[improved, which[improved], 1:].tolist()
        for sentence, ending in zip(sentences[improved].tolist(), endings, strict=True):
            best[sentence] = ending

        hope = (scores + unearned).max(1).values / divisor
        going = (~out_of_room & (hope > best_scores)).nonzero()[:, 0]
        if len(going) < len(sentences):
            state.keep_sentences(going)
            sentences, limits, best_scores = sentences[going], limits[going], best_scores[going]
            scores, unearned = scores[going], unearned[going]
            parents, pieces = parents[going], pieces[going]
        state.keep_hypotheses((going[:, None] * hypotheses + parents).flatten())
        tokens = torch.cat([tokens[going[:, None], parents], pieces[:, :, None]], 2)
    return best


def check_beam(beam: int) -> None:
    if not 1 <= beam <= MAX_BEAM:
        raise JodiError(f"The beam must be from 1 to {MAX_BEAM}, not {beam}.")


def translate(
    model: Model,
    tokenizer: Tokenizer,
    texts: Sequence[str],
    beam: int = DEFAULT_BEAM,
    aim: Aim = _PLAIN,
) -> list[str]:
    """One line out for each line in; an empty line stays empty."""
    check_beam(beam)
    sources = Sentences(texts, tokenizer.source)
    if len(texts) and sources.lengths.max() > tokenizer.most_pieces:
        raise JodiError(
            f"The line that starts {texts[int(sources.lengths.argmax())][:40]!r} has more than "
            f"{tokenizer.most_pieces} pieces. Put each sentence on a line of its own."
        )
    order = np.argsort(sources.lengths, kind="stable")
    order = order[sources.lengths[order] > 1]
    device = model.device
    translations = [""] * len(texts)
    model.eval()
    with autocast(device):
        for rows in cut_into_batches(order, sources.lengths, _BATCH_TOKENS // beam):
            source, own = sources.padded(rows).to(device), [texts[row] for row in rows]
            found = beam_search(model, source, own, tokenizer.target, beam, aim)
            for row, ids in zip(rows, found, strict=True):
                translations[row] = tokenizer.target.decode(ids)
    return translations
