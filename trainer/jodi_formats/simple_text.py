"""The text settings. The papers trained and scored on lower-case words without punctuation."""

import unicodedata
from collections.abc import Sequence
from typing import Literal, get_args

from jodi_formats.errors import JodiError

TextSetting = Literal["full", "simple", "simple-no-digits"]
TEXT_SETTINGS: tuple[TextSetting, ...] = get_args(TextSetting)  # each one drops more than the last
MOST_SIMPLE_WORDS = 30
_JOINERS = "\u200c\u200d"  # they are part of a word's spelling
# These go without parting a word, as in the papers' "dont". The last is an emoji's selector.
_REMOVED = "'’\ufe0f"


class _SimplifyingTable(dict[int, str]):
    """A table for `str.translate`, which fills itself as it meets each character.

    It keeps the given Unicode categories (Letters, Marks, Numbers), and makes the rest spaces.
    """

    def __init__(self, categories: str) -> None:
        self._categories = categories

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _REMOVED:
            self[code] = ""
        elif unicodedata.category(character)[0] in self._categories or character in _JOINERS:
            self[code] = character
        else:
            self[code] = " "
        return self[code]


_TABLES = {"simple": _SimplifyingTable("LMN"), "simple-no-digits": _SimplifyingTable("LM")}


def simplify(sentence: str, text: TextSetting) -> str:
    """Return a sentence in the form that a text setting asks for."""
    if text == "full":
        return sentence
    words = sentence.lower().translate(_TABLES[text]).split()
    return " ".join(word for word in words if word.strip(_JOINERS))


def simplify_pairs(
    sources: Sequence[str], targets: Sequence[str], text: TextSetting
) -> tuple[Sequence[str], Sequence[str]]:
    """Simplify training pairs, and drop those that then have no word or over 30 on a side."""
    if text == "full":
        return sources, targets
    kept = []
    for source, target in zip(sources, targets, strict=True):
        pair = simplify(source, text), simplify(target, text)
        if all(0 < len(side.split()) <= MOST_SIMPLE_WORDS for side in pair):
            kept.append(pair)
    if not kept:
        raise JodiError(
            f"No training pair has 1 to {MOST_SIMPLE_WORDS} words a side as {text} text."
        )
    return [source for source, _ in kept], [target for _, target in kept]
