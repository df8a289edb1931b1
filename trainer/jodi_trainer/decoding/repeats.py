"""What a search charges for saying something again.

A small model loses track of what it has translated, and a reward for length pays it to go round
again. So a repeat costs more the longer it grows. It is a cost and no ban, so a doubling that the
model is sure of, such as धीरे-धीरे, still comes out.
"""

import re
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor

from jodi_formats.search_options import SearchOptions
from jodi_formats.simple_text import simplify
from jodi_formats.tokenizer.vocabulary import Vocabulary

_FREE_LETTERS = 3  # of each repeat, since short words such as "the" come back in any sentence
_AT_ONCE = 12  # a repeat straight after itself costs as much as so many more letters
_DOUBLING = re.compile(r"(\S{2,12})\1|(?<!\S)(\S+) \2(?!\S)")  # of a syllable, or of a word


class Repeats:
    """Follows the repeats in one batch's hypotheses. Tensors begin with (sentence, hypothesis)."""

    def __init__(
        self,
        sources: Sequence[str],
        vocabulary: Vocabulary,
        options: SearchOptions,
        device: torch.device,
    ) -> None:
        self._cost = options.repeat_cost
        self._letters = torch.tensor(vocabulary.letters, device=device)  # (vocabulary,)
        # What the source repeats, its translation may repeat too.
        allowed = [_repeated_letters(source) * options.length_ratio for source in sources]
        self._allowed = torch.tensor(allowed, device=device)[:, None]
        # For each earlier token, how far the tokens before it match the hypothesis's last ones.
        self._matching_tokens = torch.zeros(len(sources), 1, 1, device=device)
        self._matching_letters = torch.zeros(len(sources), 1, 1, device=device)
        self._repeated = torch.zeros(0)

    def charge(self, tokens: Tensor, next_scores: Tensor) -> None:
        """Lower the score of each piece that would repeat one of `tokens`, in place."""
        letters = self._letters[tokens]  # (sentence, hypothesis, token), as are the next three
        stretch = self._matching_letters + letters
        beyond_free = (stretch - _FREE_LETTERS).clamp(min=0)
        distance = torch.arange(tokens.shape[2], 0, -1, device=tokens.device)
        # One letter twice is only spelling.
        is_at_once = (self._matching_tokens + 1 >= distance) & (letters > 0) & (stretch > 1)
        self._repeated = torch.minimum(beyond_free, letters) + _AT_ONCE * is_at_once
        costs = self._cost * (self._repeated - self._allowed[:, :, None]).clamp(min=0)
        next_scores.scatter_reduce_(2, tokens, next_scores.gather(2, tokens) - costs, "amin")

    def advance(self, tokens: Tensor, sentences: Tensor, parents: Tensor, pieces: Tensor) -> None:
        """Go on with these rows of `tokens`, each with one more piece."""
        rows = sentences[:, None], parents
        is_repeat = tokens[rows] == pieces[:, :, None]  # (sentence, hypothesis, token)
        used = (self._repeated[rows] * is_repeat).amax(2)
        self._allowed = (self._allowed[rows] - used).clamp(min=0)

        def grown(matching: Tensor, by: Tensor | int) -> Tensor:
            return torch.nn.functional.pad((matching[rows] + by) * is_repeat, (1, 0))

        self._matching_tokens = grown(self._matching_tokens, 1)
        self._matching_letters = grown(self._matching_letters, self._letters[pieces][:, :, None])


def _repeated_letters(source: str) -> float:
    """Return about how many letters a search would be charged for, if it wrote `source` itself."""
    text = simplify(source, "simple-no-digits")
    counts = Counter(word for word in text.split() if len(word) > _FREE_LETTERS)
    again = sum(len(word) * (count - 1) for word, count in counts.items())
    return again + _AT_ONCE * len(_DOUBLING.findall(text))
