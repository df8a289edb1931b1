"""Find the names that a translation has lost or garbled, and how they should be spelt.

A small model seldom gets a new name through a whole sentence, and yet spells it well when it is
given its letters alone. Between Latin scripts the name is simply copied.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jodi.text.languages import Language
from jodi.text.letters import LETTER
from jodi_formats.ordinary_words import LATIN_WORD, OrdinaryWords
from jodi_formats.search_options import ScoredTexts
from jodi_formats.sounds import NEAR_NAME, SAME_NAME, likeness_of_keys, sound_key, spelt_out

_FEWEST_LETTERS = 3
_FEWEST_CONSONANTS = 2  # with fewer, no sound tells whether a name is there
_WORD = re.compile(f"{LETTER}+")


@dataclass(frozen=True)
class NameCheck:
    """Checks one model's translations."""

    ordinary: OrdinaryWords
    target: Language

    def lost(self, sentence: str, translation: str) -> list[re.Match[str]]:
        """Return the names of a source sentence that its translation does not have."""
        return [
            word
            for word in LATIN_WORD.finditer(sentence)
            if len(word[0]) >= _FEWEST_LETTERS
            and word[0].istitle()
            and word[0] not in self.ordinary
            and not self._has(word[0], translation)
        ]

    def spell(
        self, names: Sequence[str], search: Callable[[list[str]], list[ScoredTexts]]
    ) -> dict[str, str]:
        """Return the spelling of each name that has one. `search` gives a model's best tries."""
        if self.target.script == "Latin":
            return {name: name for name in names}
        found = search([*map(spelt_out, names), *names])
        spellings = {}
        for name, by_letters, whole in zip(names, found, found[len(names) :], strict=False):
            key = sound_key(name.lower())
            tries = ["".join(_WORD.findall(text)) for _, text in (*by_letters, *whole)]
            likeness = {
                word: likeness_of_keys(key, sound_key(word), whole=True)
                for word in tries
                if word and not LATIN_WORD.search(word)
            }
            # A key has no vowels, so of the tries with the best consonants the first wins.
            if max(likeness.values(), default=0) >= NEAR_NAME:
                spellings[name] = max(likeness, key=likeness.__getitem__)
        return spellings

    def _has(self, name: str, translation: str) -> bool:
        words = _WORD.findall(translation.lower())
        if self.target.script == "Latin":
            return name.lower() in words
        key = sound_key(name.lower())
        likeness = (likeness_of_keys(key, sound_key(word)) for word in words)
        return len(key) < _FEWEST_CONSONANTS or any(each >= SAME_NAME for each in likeness)
