"""Words in a script that a model does not read."""

import re

import regex  # type: ignore[import-untyped]

from jodi.models.translate.preparing.carried import Carried, Kind
from jodi.text.devanagari import romanise_word
from jodi.text.languages import Language
from jodi.text.letters import DEVANAGARI_LETTERS, JOINERS

_DEVANAGARI_WORD = re.compile(f"[{DEVANAGARI_LETTERS}][{DEVANAGARI_LETTERS}{JOINERS}]*")


class Scripts:
    """Tells the source language's script from others. Every model can copy Latin letters."""

    def __init__(self, language: Language) -> None:
        self._language = language
        known = rf"{language.script_class}\p{{sc=Latin}}\p{{sc=Common}}\p{{sc=Inherited}}"
        letter = rf"[\p{{L}}--[{known}]]"
        self._foreign_word = regex.compile(rf"(?V1){letter}(?:{letter}|[\p{{M}}\u200c\u200d])*+")
        self._native_letter = regex.compile(rf"(?V1)[\p{{L}}&&{language.script_class}]")

    def hold_foreign(self, line: str, carried: Carried) -> str:
        """Romanise the words that the language writes that way, and hold the other foreign ones."""
        if line.isascii():
            return line
        if self._language.romanised_from:
            line = _DEVANAGARI_WORD.sub(lambda word: romanise_word(word[0]), line)
            line = re.sub("[।॥]", ".", line)
        return self._foreign_word.sub(lambda word: carried.hold(Kind.VERBATIM, word[0]), line)

    def has_native_letter(self, text: str) -> bool:
        """Tell whether a text has a letter of the language's own script."""
        return bool(self._native_letter.search(text))

    def notice(self, line: str) -> str | None:
        """Say what becomes of a line whose words are mostly in another script."""
        if line.isascii() and self._language.script == "Latin":
            return None
        letters, native = len(regex.findall(r"\p{L}", line)), len(self._native_letter.findall(line))
        language, is_latin = self._language, self._language.script == "Latin"
        # English words are common in any language, so they count only when they stand alone.
        if letters < 4 or native > (letters / 2 if is_latin else 0):
            return None
        reads = f"This model reads {language.name} in the {language.script} script."
        if language.romanised_from and _DEVANAGARI_WORD.search(line):
            return f"{reads} Devanagari was romanised for it; a Hindi model may do better."
        return f"{reads} Text in another script was left as it is. Check the direction."
