"""Make new pairs from old ones, by changing one word on both sides at once."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from random import Random
from string import ascii_lowercase

from jodi_trainer.data.augmentation.dictionary import WORD, learn_dictionary, words_of

_MOST_PAIRS = 20_000  # to learn the dictionary from
_NUMBER = re.compile(r"[0-9]+")


class Substituter:
    """Changes words in the pairs of one bitext, with a dictionary that it learns from them."""

    def __init__(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        self._sources = sources[:_MOST_PAIRS]
        self._targets = targets[:_MOST_PAIRS]

    def swap(self, source: str, target: str, random: Random) -> tuple[str, str]:
        """Exchange a word and its translation for another word and its translation."""
        target_words = words_of(target)
        candidates = [
            (before, word)
            for before, word in pairwise(["", *words_of(source)])
            if self._dictionary.get(word) in target_words and before in self._followers
        ]
        if not candidates:
            return source, target
        before, old = random.choice(candidates)
        new = random.choice(self._followers[before])
        source = replace_word(source, old, new)
        target = replace_word(target, self._dictionary[old], self._dictionary[new])
        return source, target

    def copy(
        self, source: str, target: str, random: Random, adds_names: bool = True
    ) -> tuple[str, str]:
        """Make up numbers and a name on both sides, so that only copying gets them right.

        Without `adds_names`, a made-up name only takes the place of an acronym that both sides
        have. Or a model would copy the rare pieces of any word into a word of another script.
        """
        # Each number that both sides have becomes another.
        target_numbers = _NUMBER.findall(target)
        new_numbers = {
            number: _random_number(random)
            for number in _NUMBER.findall(source)
            if number in target_numbers
        }
        source = _NUMBER.sub(lambda match: new_numbers.get(match[0], match[0]), source)
        target = _NUMBER.sub(lambda match: new_numbers.get(match[0], match[0]), target)

        # A word that both sides have is a name or a borrowed word.
        source_words, target_words = words_of(source), words_of(target)
        shared = [word for word in source_words if len(word) > 2 and word in target_words]
        if not adds_names:
            shared = [word for word in shared if word.upper() in source]
        if shared:
            old = random.choice(shared)
            new = self._random_name(random)
            return replace_word(source, old, new), replace_word(target, old, new)

        # A corpus may have no names or digits at all, so one takes the place of some other word.
        translated = [word for word in source_words if self._dictionary.get(word) in target_words]
        if new_numbers or not translated:
            return source, target
        old = random.choice(translated)
        if random.random() < 0.5 or not adds_names:
            new = _random_number(random)
        else:
            new = self._random_name(random).capitalize()
        return replace_word(source, old, new), replace_word(target, self._dictionary[old], new)

    @cached_property
    def _dictionary(self) -> dict[str, str]:
        return learn_dictionary(self._sources, self._targets)

    @cached_property
    def _followers(self) -> dict[str, list[str]]:
        """The dictionary's words that were seen after each word, and so may fit there.

        The start of a sentence counts as the word "".
        """
        followers = defaultdict(list)
        for sentence in self._sources:
            for before, word in pairwise(["", *words_of(sentence)]):
                if word in self._dictionary:
                    followers[before].append(word)
        return {before: list(dict.fromkeys(words)) for before, words in followers.items()}

    def _random_name(self, random: Random) -> str:
        """Join bits of real words, so that the name falls into pieces as an unknown one does."""
        name = ""
        for _ in range(random.randint(2, 3)):
            side = random.choice((self._sources, self._targets))
            words = [word for word in words_of(random.choice(side)) if word.isascii()]
            if words and random.random() < 0.8:
                word = random.choice(words)
            else:
                word = random.choice(ascii_lowercase)
            start = random.randrange(len(word)) if name else 0  # a name begins as a word does
            name += word[start : start + random.randint(2, 4)]
        return name.replace("'", "")


def _random_number(random: Random) -> str:
    most_digits = random.choice((1, 2, 2, 3, 4, 4, 6))
    return str(random.randrange(10**most_digits))


def replace_word(sentence: str, old: str, new: str) -> str:
    """Replace the lower-case word `old` wherever it stands, and keep its capitals there."""

    def replacement(match: re.Match[str]) -> str:
        word = match[0]
        if word.lower() != old:
            return word
        if word.isupper() and len(old) > 1:
            return new.upper()
        return new.capitalize() if word[0].isupper() else new

    return WORD.sub(replacement, sentence)
