"""Teach a model to spell any name in the other script.

A model learns a corpus's few common names by heart, and so never learns their letters. So the names
in a pair are exchanged for others, which are drawn evenly from all that the corpus has in both
scripts, in its sentences and in its word lists.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from random import Random
from typing import NamedTuple, Self

from jodi_formats.corpus import Bitext
from jodi_formats.manifests.language import Languages
from jodi_formats.sounds import NEAR_NAME, likeness_of_keys, sound_key, spelt_out
from jodi_trainer.data.augmentation.dictionary import words_of
from jodi_trainer.data.augmentation.substitution import replace_word

_MOST_PAIRS = 200_000  # to find names in
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,}\b")
_LATIN_WORD = re.compile("[a-z]{3,}")
_FEWEST_CONSONANTS = 2
_FEWEST_IN_A_NEW_NAME = 3  # in a sentence, two consonants often match by chance
_MOST_ORDINARY_USES = 3  # a word that is oftener translated than spelt out is no name to teach
_JOINED_SHARE = 0.3
_SPELT_OUT_SHARE = 0.8
_STAND_IN_SHARE = 0.15  # a translator shows the model such a number for a name that it carries
_MOST_LETTERS_TO_JOIN = 6


class Name(NamedTuple):
    """A word in both scripts. It is in lower case."""

    latin: str
    native: str


class Renamer:
    """Exchanges the names in one bitext's pairs, whose sides are in different scripts."""

    def __init__(self, latin: Sequence[str], native: Sequence[str], source_is_latin: bool) -> None:
        self._latin = latin
        self._native = native
        self._source_is_latin = source_is_latin

    @classmethod
    def between_scripts(cls, bitext: Bitext, languages: Languages) -> Self | None:
        """Return a renamer for a bitext that has one side, and only one, in Latin letters."""
        source_is_latin = languages[bitext.source].script == "Latin"
        if source_is_latin == (languages[bitext.target].script == "Latin"):
            return None
        if source_is_latin:
            return cls(bitext.sources, bitext.targets, source_is_latin)
        return cls(bitext.targets, bitext.sources, source_is_latin)

    def rename(self, source: str, target: str, chance: float, random: Random) -> tuple[str, str]:
        """Exchange each name that both sides have for another, with this chance.

        A name that is a row of its own is mostly read letter by letter, which teaches spelling.
        """
        latin, native = (source, target) if self._source_is_latin else (target, source)
        if self._source_is_latin and _is_listed_name(latin, native):
            return spelt_out(latin) if random.random() < _SPELT_OUT_SHARE else latin, native
        for word in dict.fromkeys(_CAPITALISED.findall(latin)):
            spellings = self._names.spellings.get(word.lower())
            if not spellings or not self._names.rare or random.random() >= chance:
                continue
            old = next(filter(spellings.__contains__, words_of(native)), None)
            if old:
                new = self._random_name(random)
                latin = re.sub(rf"\b{word}\b", new.latin.capitalize(), latin)
                native = replace_word(native, old, new.native)
        return (latin, native) if self._source_is_latin else (native, latin)

    def _random_name(self, random: Random) -> Name:
        """Draw a name, or join two short ones. There are too many of those to learn by heart."""
        names = self._names
        if random.random() < _STAND_IN_SHARE:
            number = str(random.randrange(30, 100))
            return Name(number, number)
        if names.endings and random.random() < _JOINED_SHARE:
            first, second = random.choice(names.short), random.choice(names.endings)
            return Name(first.latin + second.latin, first.native + second.native)
        return random.choice(names.rare)

    @cached_property
    def _names(self) -> "_Names":
        return _Names(self._latin[:_MOST_PAIRS], self._native[:_MOST_PAIRS])


def _is_listed_name(latin: str, native: str) -> bool:
    if " " in native or not _LATIN_WORD.fullmatch(latin.lower()):
        return False
    return likeness_of_keys(sound_key(latin.lower()), sound_key(native), whole=True) >= NEAR_NAME


class _Names:
    """The names that some pairs have in both scripts."""

    def __init__(self, latin: Sequence[str], native: Sequence[str]) -> None:
        self._key = cache(sound_key)
        in_sentences: Counter[Name] = Counter()
        listed: dict[Name, None] = {}
        latin_uses: Counter[str] = Counter()  # in lower case
        native_uses: Counter[str] = Counter()
        for latin_side, native_side in zip(latin, native, strict=True):
            native_words = words_of(native_side)
            if _LATIN_WORD.fullmatch(word := latin_side.lower()) and native_words == [native_side]:
                if self._sound_alike(word, native_side):
                    listed[Name(word, native_side)] = None
                continue
            latin_uses.update(latin_side.split())
            native_uses.update(native_words)
            in_sentences.update(self._names_in(latin_side, native_words))

        # How each name may be written in a sentence.
        self.spellings: dict[str, set[str]] = defaultdict(set)
        as_a_name: Counter[str] = Counter()
        for name, count in in_sentences.items():
            as_a_name[name.native] += count
            if latin_uses[name.latin] < count:  # or it is a borrowed word in a title
                self.spellings[name.latin].add(name.native)

        def is_ordinary(name: Name) -> bool:
            uses = max(
                latin_uses[name.latin], native_uses[name.native] - 2 * as_a_name[name.native]
            )
            return uses > _MOST_ORDINARY_USES

        sure = [
            name for name in in_sentences if len(self._key(name.latin)) >= _FEWEST_IN_A_NEW_NAME
        ]
        self.rare = [name for name in dict.fromkeys([*sure, *listed]) if not is_ordinary(name)]
        self.short = [name for name in self.rare if len(name.latin) <= _MOST_LETTERS_TO_JOIN]
        # Inside a word, a vowel would be written as a sign and not as a letter.
        self.endings = [name for name in self.short if name.latin[0] not in "aeiou"]

    def _names_in(self, latin: str, native_words: list[str]) -> Iterator[Name]:
        """Yield each capitalised word that sounds like just one word of the other side."""
        for word in map(str.lower, _CAPITALISED.findall(latin, pos=1)):  # any first word has one
            alike = {native for native in native_words if self._sound_alike(word, native)}
            if len(alike) == 1:
                yield Name(word, alike.pop())

    def _sound_alike(self, latin: str, native: str) -> bool:
        key = self._key(latin)
        return key == self._key(native) and len(key) >= _FEWEST_CONSONANTS and not native.isascii()
