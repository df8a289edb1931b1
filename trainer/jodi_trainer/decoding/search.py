"""Translate by beam search: grow a few hypotheses for each sentence, one token at a time."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from jodi_formats.search_options import ScoredTexts, SearchOptions, check_beam
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_formats.tokenizer.vocabulary import Vocabulary
from jodi_trainer.data.batches import Sentences, cut_into_batches
from jodi_trainer.decoding.repeats import Repeats
from jodi_trainer.device import autocast, explaining_full_memory
from jodi_trainer.models.base import Model

_BATCH_TOKENS = 12_000  # source tokens times beams

ScoredIds = list[tuple[float, list[int]]]  # finished hypotheses with their scores


def translate(
    model: Model, tokenizer: Tokenizer, texts: Sequence[str], beam: int, options: SearchOptions
) -> list[str]:
    """Return each text's best translation."""
    best = (translations[0] for translations in search(model, tokenizer, texts, beam, options))
    return [translation for _, translation in best]


def search(
    model: Model,
    tokenizer: Tokenizer,
    texts: Sequence[str],
    beam: int,
    options: SearchOptions,
    wanted: int = 1,
    pause: Callable[[], None] | None = None,
) -> list[ScoredTexts]:
    """Return up to `wanted` translations of each text, with their scores.

    An empty text stays empty. `pause` is called before each step, so that other work can go first.
    """
    check_beam(beam)
    sources = Sentences(texts, tokenizer.source)
    tokenizer.check_lengths(texts, sources.lengths)
    order = np.argsort(sources.lengths, kind="stable")  # like lengths share a batch
    order = order[sources.lengths[order] > 1]  # an empty text has only its end token
    results = [[(0.0, "")] for _ in texts]
    model.eval()
    with autocast(model.device), explaining_full_memory("Lower the beam."):
        for rows in cut_into_batches(order, sources.lengths, _BATCH_TOKENS // beam):
            source = sources.padded(rows).to(model.device)
            batch_texts = [texts[row] for row in rows]
            finished = _beam_search(
                model, source, batch_texts, tokenizer.target, beam, options, wanted, pause
            )
            for row, scored in zip(rows, finished, strict=True):
                if scored:  # nothing finishes if the weights are not numbers
                    results[row] = [(score, tokenizer.target.decode(ids)) for score, ids in scored]
    return results


@torch.inference_mode()
def _beam_search(
    model: Model,
    source: Tensor,  # (sentence, position)
    texts: list[str],
    vocabulary: Vocabulary,
    beam: int,
    options: SearchOptions,
    wanted: int,
    pause: Callable[[], None] | None,
) -> list[ScoredIds]:
    """Search one batch. A beam of 1 is greedy.

    A sentence ends by its own length and scores, so its batch does not change its result.
    """
    device = source.device
    count = len(source)
    banned = torch.tensor(vocabulary.banned, device=device)
    rewards = torch.tensor(vocabulary.characters * options.reward, device=device)  # (vocabulary,)
    finished: list[ScoredIds] = [[] for _ in range(count)]

    # These have a row for each sentence that is still being searched. It starts as one hypothesis.
    state = model.encode(source)
    sentences = torch.arange(count, device=device)  # its row in `source`
    length_limits = 2 * (source != vocabulary.pad).sum(1) + 10
    tokens = torch.full((count, 1, 1), options.tag, device=device)  # (sentence, hypothesis, token)
    scores = torch.zeros(count, 1, device=device)  # (sentence, hypothesis)
    most_rewards = [options.most_reward(text) for text in texts]
    unearned = scores.new_tensor(most_rewards)[:, None]  # the reward that each can still earn
    best_scores = torch.full((count, wanted), -torch.inf, device=device)  # of finished hypotheses
    repeats = Repeats(texts, vocabulary, options, device) if options.repeat_cost else None

    while len(sentences):
        if pause:
            pause()
        _, hypotheses, length = tokens.shape

        # 1. Score each token that could come next: (sentence, hypothesis, vocabulary).
        next_scores = model.step(tokens[:, :, -1].flatten(), state).unflatten(0, (-1, hypotheses))
        next_scores[:, :, banned] = -torch.inf
        # The end token is scored apart from the rest. It cannot come first.
        ended = scores + (next_scores[:, :, vocabulary.end] if length > 1 else -torch.inf)
        next_scores[:, :, vocabulary.end] = -torch.inf
        if repeats:
            repeats.charge(tokens, next_scores)

        # 2. Keep each sentence's best continuations, and reward their length: (sentence, beam).
        candidates = next_scores.add_(scores[:, :, None]).flatten(1)
        scores, choices = candidates.topk(min(beam, candidates.shape[1]))
        parents = choices // next_scores.shape[2]  # the hypothesis that each one continues
        pieces = choices % next_scores.shape[2]  # and the token that it adds
        worst_kept = scores[:, -1:]
        unearned = unearned.gather(1, parents)
        earned = torch.minimum(rewards[pieces], unearned)
        scores = scores + earned
        unearned = unearned - earned

        # 3. A hypothesis finishes if its end would have made the beam, or if it is out of room.
        out_of_room = length >= length_limits  # (sentence,)
        finishes = (ended >= worst_kept) | out_of_room[:, None]  # (sentence, hypothesis)
        divisor = 1 if options.reward else length  # with no reward, the mean score decides
        ended = torch.where(finishes, ended / divisor, -torch.inf)
        rows, columns = (ended > best_scores[:, -1:]).nonzero().unbind(1)
        new_scores = ended[rows, columns].tolist()
        new_ids = tokens[rows, columns, 1:].tolist()  # without the tag
        for sentence, score, ids in zip(sentences[rows].tolist(), new_scores, new_ids, strict=True):
            finished[sentence].append((score, ids))
        best_scores = torch.cat([best_scores, ended], 1).topk(wanted).values

        # 4. A sentence goes on while some hypothesis could still beat the finished ones.
        best_hope = (scores + unearned).max(1).values / divisor  # (sentence,)
        going_on = (~out_of_room & (best_hope > best_scores[:, -1])).nonzero()[:, 0]
        if len(going_on) < len(sentences):
            state.keep_sentences(going_on)
            sentences = sentences[going_on]
            length_limits = length_limits[going_on]
            best_scores = best_scores[going_on]
            scores = scores[going_on]
            unearned = unearned[going_on]
            parents = parents[going_on]
            pieces = pieces[going_on]

        # 5. Each new hypothesis takes over its parent's state and tokens, and adds its own token.
        state.keep_hypotheses((going_on[:, None] * hypotheses + parents).flatten())
        if repeats:
            repeats.advance(tokens, going_on, parents, pieces)
        tokens = torch.cat([tokens[going_on[:, None], parents], pieces[:, :, None]], 2)
    return [sorted(scored, key=lambda ending: -ending[0])[:wanted] for scored in finished]
