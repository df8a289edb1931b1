"""New pairs from old: change one word on both sides at once."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product
from random import Random
from string import ascii_lowercase

from jodi_formats.simple_text import WORD

_MOST_PAIRS = 20_000
_FUNCTION_WORDS = 60  # the commonest words carry the grammar, and stay
_LEAST_DICE = 0.3
_NUMBER = re.compile(r"[0-9]+")


def _words(sentence: str) -> list[str]:
    return WORD.findall(sentence.lower())


def _number(random: Random) -> str:
    return str(random.randrange(10 ** random.choice((1, 2, 2, 3, 4, 4, 6))))


def _replace(sentence: str, old: str, new: str) -> str:
    def cased(word: re.Match[str]) -> str:
        if word[0].lower() != old:
            return word[0]
        if word[0].isupper() and len(old) > 1:
            return new.upper()
        return new.capitalize() if word[0][0].isupper() else new

    return WORD.sub(cased, sentence)


class Substituter:
    def __init__(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        self._sources, self._targets = sources[:_MOST_PAIRS], targets[:_MOST_PAIRS]

    @cached_property
    def _links(self) -> dict[str, str]:
        """Words that are each other's best match by Dice's coefficient."""
        sources, targets = (
            [list(dict.fromkeys(_words(sentence))) for sentence in side]
            for side in (self._sources, self._targets)
        )
        left, right = (Counter(word for row in side for word in row) for side in (sources, targets))
        together: Counter[tuple[str, str]] = Counter()
        for source, target in zip(sources, targets, strict=True):
            together.update(product(source, target))
        dice = ((2 * n / (left[s] + right[t]), s, t) for (s, t), n in together.items() if n > 1)
        forward: dict[str, str] = {}
        backward: dict[str, str] = {}
        for _, word, match in sorted((d for d in dice if d[0] >= _LEAST_DICE), reverse=True):
            forward.setdefault(word, match)
            backward.setdefault(match, word)
        common = dict(left.most_common(_FUNCTION_WORDS))
        return {s: t for s, t in forward.items() if backward[t] == s and s not in common}

    @cached_property
    def _followers(self) -> dict[str, list[str]]:
        """The linked words that were seen after each word, and so may fit there."""
        followers: dict[str, dict[str, None]] = defaultdict(dict)
        for sentence in self._sources:
            for before, word in pairwise(["", *_words(sentence)]):
                if word in self._links:
                    followers[before][word] = None
        return {before: list(words) for before, words in followers.items()}

    def swap(self, source: str, target: str, random: Random) -> tuple[str, str]:
        """Exchange a word and its translation for another such couple."""
        translated = _words(target)
        places = [
            (before, word)
            for before, word in pairwise(["", *_words(source)])
            if self._links.get(word) in translated and before in self._followers
        ]
        if not places:
            return source, target
        before, old = random.choice(places)
        new = random.choice(self._followers[before])
        return _replace(source, old, new), _replace(target, self._links[old], self._links[new])

    def copy(self, source: str, target: str, random: Random) -> tuple[str, str]:
        """Make up numbers and a name on both sides, so that only copying gets them right."""
        copied = _NUMBER.findall(target)
        numbers = {
            number: _number(random) for number in _NUMBER.findall(source) if number in copied
        }
        source, target = (
            _NUMBER.sub(lambda n: numbers.get(n[0], n[0]), side) for side in (source, target)
        )
        words, translated = _words(source), _words(target)
        if shared := [word for word in words if len(word) > 2 and word in translated]:
            old, new = random.choice(shared), self._made_up(random)
            return _replace(source, old, new), _replace(target, old, new)
        linked = [word for word in words if self._links.get(word) in translated]
        if numbers or not linked:
            return source, target
        # A corpus may have no names or digits at all, so one takes the place of some word.
        old = random.choice(linked)
        new = _number(random) if random.random() < 0.5 else self._made_up(random).capitalize()
        return _replace(source, old, new), _replace(target, self._links[old], new)

    def _made_up(self, random: Random) -> str:
        """Bits of real words, so that it falls into pieces as an unknown name does."""
        made = ""
        for _ in range(random.randint(2, 3)):
            side = random.choice((self._sources, self._targets))
            words = [word for word in _words(random.choice(side)) if word.isascii()]
            word = random.choice(words if words and random.random() < 0.8 else ascii_lowercase)
            start = random.randrange(len(word)) if made else 0
            made += word[start : start + random.randint(2, 4)]
        return made.replace("'", "")
