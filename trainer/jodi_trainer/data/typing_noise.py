"""A source sentence as somebody else might type it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from jodi_formats.simple_text import WORD

# Not within a number or a word: 6:30 and don't keep theirs.
_PUNCTUATION = re.compile(r"\s*[.,?!;:।]+(?=\s|$)")


class Typist:
    def __init__(self, habits: Sequence[Sequence[str]]) -> None:
        self._habits = [(re.compile(pattern), typed) for pattern, typed in habits]
        self._spellings = lru_cache(100_000)(self._other_spellings)

    def _other_spellings(self, word: str) -> list[str]:
        return [
            word[: found.start()] + found.expand(typed) + word[found.end() :]
            for pattern, typed in self._habits
            for found in pattern.finditer(word)
        ]

    def retype(self, source: str, target: str, rate: float, random: Random) -> str:
        """Lower case, no punctuation and each word's respelling all come at `rate`."""
        if random.random() < rate:
            source = source.lower()
        if random.random() < rate:
            source = _PUNCTUATION.sub("", source) or source
        if not self._habits:
            return source
        parts = WORD.split(source)
        for at in range(1, len(parts), 2):
            # A word that the target has too is borrowed or a name, and must be copied as it is.
            if random.random() < rate and parts[at].lower() not in WORD.findall(target.lower()):
                parts[at] = random.choice(self._spellings(parts[at]) or [parts[at]]) or parts[at]
        return "".join(parts)
