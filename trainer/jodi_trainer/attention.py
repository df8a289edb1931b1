"""Which source words a model looked at for each word that it wrote."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor

from jodi_trainer.checkpoint import Checkpoint
from jodi_trainer.description import check_beam
from jodi_trainer.errors import JodiError
from jodi_trainer.search import beam_search
from jodi_trainer.text import simplify
from jodi_trainer.vocabulary import Vocabulary

_MOST_PIECES = 500
END = "<end>"


@dataclass(frozen=True)
class Attention:
    """By whole words, since a piece can end in the middle of an Indic syllable."""

    source: list[str]
    translation: list[str]
    weights: list[list[float]]  # a row for each word of the translation, adding up to 1


@torch.inference_mode()
def attend(checkpoint: Checkpoint, sentence: str, beam: int) -> Attention:
    check_beam(beam)
    model, tokenizer = checkpoint.model, checkpoint.tokenizer
    aim, end, most = checkpoint.aim, tokenizer.target.end, min(_MOST_PIECES, tokenizer.most_pieces)
    ids = [*tokenizer.source.encode([sentence])[0], end]
    if not 1 < len(ids) <= most:
        raise JodiError(f"Give one sentence, with a word in it and at most {most} pieces.")
    source = torch.tensor([ids], device=model.device)
    _, found = beam_search(model, source, [sentence], tokenizer.target, beam, aim)[0][0]
    weights = model.attention(source, source.new_tensor([[aim.tag, *found]]))
    if weights is None:
        raise JodiError("This model has no attention. Train one with a recipe that has.")
    rows, columns = _by_word([*found, end], tokenizer.target), _by_word(ids, tokenizer.source)
    by_words = (rows / rows.sum(1, keepdim=True)) @ weights[0].float().cpu() @ columns.T
    # A word's case depends on where it stands, so each is read off the sentence so far.
    so_far = ["", *(tokenizer.target.decode(found[:n]) for n in rows[:-1].sum(1).cumsum(0).int())]
    return Attention(
        [*simplify(sentence, tokenizer.text).split(), END],
        [*(text[len(before) :].strip() for before, text in pairwise(so_far)), END],
        by_words.tolist(),
    )


def _by_word(ids: list[int], vocabulary: Vocabulary) -> Tensor:
    """A row for each word, with a 1 at each of its pieces."""
    # What comes before the first word's start, such as a language's tag, goes with that word.
    first = bool(vocabulary.pieces[ids[0]])
    words = (torch.tensor([first, *map(vocabulary.starts_word, ids[1:])]).cumsum(0) - 1).clamp_min(
        0
    )
    return torch.nn.functional.one_hot(words).T.float()
