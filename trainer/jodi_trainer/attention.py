"""Which source words a model looked at for each word that it wrote."""

from dataclasses import dataclass

import torch
from torch import Tensor

from jodi_trainer.checkpoint import Checkpoint
from jodi_trainer.errors import JodiError
from jodi_trainer.search import beam_search, check_beam
from jodi_trainer.text import simplify
from jodi_trainer.tokenizer import BOS, EOS, Vocabulary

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
    ids = [*tokenizer.source.encode([sentence])[0], EOS]
    if not 1 < len(ids) <= _MOST_PIECES:
        raise JodiError(f"Give one sentence, with a word in it and at most {_MOST_PIECES} pieces.")
    source = torch.tensor([ids], device=model.device)
    (found,) = beam_search(model, source, beam)
    weights = model.attention(source, source.new_tensor([[BOS, *found]]))
    if weights is None:
        raise JodiError("This model has no attention. Train one with a recipe that has.")
    rows, columns = _by_word([*found, EOS], tokenizer.target), _by_word(ids, tokenizer.source)
    by_words = (rows / rows.sum(1, keepdim=True)) @ weights[0].float().cpu() @ columns.T
    pieces = (torch.tensor(found)[row[:-1] > 0].tolist() for row in rows[:-1])
    return Attention(
        [*simplify(sentence, tokenizer.text).split(), END],
        [*map(tokenizer.target.decode, pieces), END],
        by_words.tolist(),
    )


def _by_word(ids: list[int], vocabulary: Vocabulary) -> Tensor:
    """A row for each word, with a 1 at each of its pieces."""
    words = torch.tensor([False, *map(vocabulary.starts_word, ids[1:])]).cumsum(0)
    return torch.nn.functional.one_hot(words).T.float()
