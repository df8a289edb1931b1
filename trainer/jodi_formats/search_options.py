"""What a beam search is asked for and what it returns, whether torch or CTranslate2 runs it."""

from dataclasses import dataclass

from jodi_formats.errors import JodiError
from jodi_formats.tokenizer.vocabulary import BOS

MAX_BEAM = 64

ScoredTexts = list[tuple[float, str]]  # a sentence's translations with their scores, the best first


@dataclass(frozen=True)
class SearchOptions:
    """The language that a search writes, and how it weighs long translations against short ones.

    A small model stops short, so each character up to the expected length earns `reward`.
    With no reward, the translation with the best mean log probability wins.
    """

    tag: int = BOS  # the decoder's first token, which names the target language
    reward: float = 0.0
    length_ratio: float = 1.0  # the target characters expected for each source character
    repeat_cost: float = 0.0  # for each letter that is said again

    def most_reward(self, source: str) -> float:
        """Return what a translation of `source` earns once it has the expected length."""
        return (len(source) + 1) * self.length_ratio * self.reward


def check_beam(beam: int) -> None:
    """Refuse a beam that is out of range."""
    if not 1 <= beam <= MAX_BEAM:
        raise JodiError(f"The beam must be from 1 to {MAX_BEAM}, not {beam}.")
