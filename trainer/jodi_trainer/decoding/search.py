"""Batched beam search with a key-value cache."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from jodi_formats.recipe import DEFAULT_BEAM
from jodi_formats.search_options import ScoredTexts, SearchOptions, check_beam
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_formats.tokenizer.vocabulary import Vocabulary
from jodi_trainer.data.batches import Sentences, cut_into_batches
from jodi_trainer.device import autocast, explaining_full_memory
from jodi_trainer.models.base import Model

_BATCH_TOKENS = 12_000  # source tokens times beams
_PLAIN = SearchOptions()


@torch.inference_mode()
def beam_search(
    model: Model,
    source: Tensor,
    texts: Sequence[str],
    target: Vocabulary,
    beam: int,
    options: SearchOptions,
    wanted: int = 1,
    pause: Callable[[], None] | None = None,
) -> list[list[tuple[float, list[int]]]]:
    """Each sentence's best translations, with their scores. A beam of 1 is greedy.

    A sentence ends by its own length and scores, so its batch does not change its result.
    """
    device, count, end = source.device, len(source), target.end
    state = model.encode(source)
    limits = 2 * (source != target.pad).sum(1) + 10
    sentences = torch.arange(count, device=device)
    tokens = torch.full((count, 1, 1), options.tag, device=device)  # sentence, hypothesis, position
    scores = torch.zeros(count, 1, device=device)
    banned = torch.tensor(target.banned, device=device)
    rewards = torch.tensor(target.characters * options.reward, device=device)
    unearned = scores.new_tensor([[options.most_reward(text)] for text in texts])
    best_scores = torch.full((count, wanted), -torch.inf, device=device)
    finished: list[list[tuple[float, list[int]]]] = [[] for _ in range(count)]
    while len(sentences):
        if pause:
            pause()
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
        out_of_room, divisor = length >= limits, 1 if options.reward else length
        counts = (ended >= floor[:, None]) | out_of_room[:, None]
        ended = torch.where(counts, ended / divisor, -torch.inf)
        rows, which = (ended > best_scores[:, -1:]).nonzero().unbind(1)
        endings = zip(ended[rows, which].tolist(), tokens[rows, which, 1:].tolist(), strict=True)
        for sentence, ending in zip(sentences[rows].tolist(), endings, strict=True):
            finished[sentence].append(ending)
        best_scores = torch.cat([best_scores, ended], 1).topk(wanted).values

        hope = (scores + unearned).max(1).values / divisor
        going = (~out_of_room & (hope > best_scores[:, -1])).nonzero()[:, 0]
        if len(going) < len(sentences):
            state.keep_sentences(going)
            sentences, limits, best_scores = sentences[going], limits[going], best_scores[going]
            scores, unearned = scores[going], unearned[going]
            parents, pieces = parents[going], pieces[going]
        state.keep_hypotheses((going[:, None] * hypotheses + parents).flatten())
        tokens = torch.cat([tokens[going[:, None], parents], pieces[:, :, None]], 2)
    return [sorted(own, key=lambda ending: -ending[0])[:wanted] for own in finished]


def search(
    model: Model,
    tokenizer: Tokenizer,
    texts: Sequence[str],
    beam: int,
    options: SearchOptions,
    wanted: int = 1,
    pause: Callable[[], None] | None = None,
) -> list[ScoredTexts]:
    """Return each text's best translations. `pause` is called before each step.

    An empty text stays empty.
    """
    check_beam(beam)
    sources = Sentences(texts, tokenizer.source)
    tokenizer.check_lengths(texts, sources.lengths)
    order = np.argsort(sources.lengths, kind="stable")
    order = order[sources.lengths[order] > 1]
    device, found = model.device, [[(0.0, "")] for _ in texts]
    model.eval()
    with autocast(device), explaining_full_memory("Lower the beam."):
        for rows in cut_into_batches(order, sources.lengths, _BATCH_TOKENS // beam):
            source, own = sources.padded(rows).to(device), [texts[row] for row in rows]
            results = beam_search(
                model, source, own, tokenizer.target, beam, options, wanted, pause
            )
            for row, endings in zip(rows, results, strict=True):
                decoded = [(score, tokenizer.target.decode(ids)) for score, ids in endings]
                found[row] = decoded or found[row]  # weights that are not numbers end nothing
    return found


def translate(
    model: Model,
    tokenizer: Tokenizer,
    texts: Sequence[str],
    beam: int = DEFAULT_BEAM,
    options: SearchOptions = _PLAIN,
) -> list[str]:
    return [own[0][1] for own in search(model, tokenizer, texts, beam, options)]
