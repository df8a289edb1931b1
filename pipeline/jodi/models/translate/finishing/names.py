"""Find the names that a translation has lost or garbled, and how they should be spelt.

A small model seldom gets a new name through a whole sentence, and yet spells it well when it is
given the name alone. Between Latin scripts the name is simply copied.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jodi.text.languages import Language
from jodi.text.letters import LETTER
from jodi_formats.ordinary_words import INDIC_WORD, LATIN_WORD, OrdinaryWords
from jodi_formats.search_options import ScoredTexts
from jodi_formats.sounds import NEAR_NAME, SAME_NAME, likeness_of_keys, sound_key, spelt_out

_FEWEST_LETTERS = 3
_FEWEST_CONSONANTS = 2  # with fewer, no sound tells whether a name is there
_WORD = re.compile(f"{LETTER}+")


@dataclass(frozen=True)
class NameCheck:
    """Checks one model's translations."""

    ordinary: OrdinaryWords
    source: Language
    target: Language

    def lost(self, sentence: str, translation: str) -> list[re.Match[str]]:
        """Return the words of a source sentence that may be names, and that have not come out."""
        if self.source.script == "Latin":
            words = [word for word in LATIN_WORD.finditer(sentence) if word[0].istitle()]
        else:
            words = list(INDIC_WORD.finditer(sentence))
        return [
            word
            for word in words
            if len(word[0]) >= _FEWEST_LETTERS
            and word[0] not in self.ordinary
            and not self._has(word[0], translation)
        ]

    def spell(
        self, names: Sequence[str], search: Callable[[list[str]], list[ScoredTexts]]
    ) -> dict[str, str]:
        """Return the spelling of each name that has one. `search` gives a model's best tries."""
        if self.source.script == self.target.script:
            return {name: name for name in names}
        if self.source.script == "Latin":
            found = search([*map(spelt_out, names), *names])
            tries = [found[index] + found[len(names) + index] for index in range(len(names))]
        else:
            tries = search(list(names))
        spellings = zip(names, map(self._best_spelling, names, tries), strict=True)
        return {name: spelling for name, spelling in spellings if spelling}

    def _best_spelling(self, name: str, tries: ScoredTexts) -> str | None:
        key = sound_key(name.lower())
        into_latin = self.target.script == "Latin"
        words = ["".join(_WORD.findall(text)).capitalize() for _, text in tries]
        likeness = {
            word: likeness_of_keys(key, sound_key(word.lower()), whole=True)
            for word in words
            if (LATIN_WORD if into_latin else INDIC_WORD).fullmatch(word)
        }
        # With no capital to go by, a word is a name only if the model spells it of its own accord.
        if into_latin and not (words and likeness.get(words[0], 0) >= SAME_NAME):
            return None
        # A key has no vowels, so of the tries with the best consonants the first wins.
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] >= NEAR_NAME else None

    def _has(self, name: str, translation: str) -> bool:
        words = _WORD.findall(translation.lower())
        if self.source.script == self.target.script:
            return name.lower() in words
        key = sound_key(name.lower())
        likeness = (likeness_of_keys(key, sound_key(word)) for word in words)
        return len(key) < _FEWEST_CONSONANTS or any(each >= SAME_NAME for each in likeness)
