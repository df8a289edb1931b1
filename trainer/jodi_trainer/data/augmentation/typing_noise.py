"""Write a source sentence as somebody else might type it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from jodi_trainer.data.augmentation.dictionary import WORD, words_of

# Punctuation before a space or the end. Within a number or a word it stays: 6:30, a.m
_PUNCTUATION = re.compile(r"\s*[.,?!;:।]+(?=\s|$)")


class Typist:
    """Retypes one language's sentences. Each of its `habits` is a pattern and a replacement."""

    def __init__(self, habits: Sequence[Sequence[str]]) -> None:
        self._habits = [(re.compile(pattern), typed) for pattern, typed in habits]
        self._other_spellings = lru_cache(100_000)(self._find_other_spellings)

    def retype(self, source: str, target: str, rate: float, random: Random) -> str:
        """Lower the case, drop the punctuation and respell each word, each with chance `rate`."""
        if random.random() < rate:
            source = source.lower()
        if random.random() < rate:
            source = _PUNCTUATION.sub("", source) or source
        if not self._habits:
            return source
        parts = WORD.split(source)  # the words are at the odd indices
        for index in range(1, len(parts), 2):
            word = parts[index]
            # A word that the target has too is borrowed or a name, and must be copied as it is.
            if random.random() < rate and word.lower() not in words_of(target):
                respelt = random.choice(self._other_spellings(word) or [word])
                parts[index] = respelt or word  # a habit may leave nothing of a short word
        return "".join(parts)

    def _find_other_spellings(self, word: str) -> list[str]:
        """List what each habit makes of a word, at one place at a time."""
        spellings = []
        for pattern, typed in self._habits:
            for match in pattern.finditer(word):
                spellings.append(word[: match.start()] + match.expand(typed) + word[match.end() :])
        return spellings
