"""The text settings. The papers trained and scored on lower-case words without punctuation."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, get_args

from jodi_formats.errors import JodiError

TextSetting = Literal["full", "simple", "simple-no-digits"]
TEXT_SETTINGS: tuple[TextSetting, ...] = get_args(TextSetting)  # each one drops more than the last
MOST_SIMPLE_WORDS = 30
# By what a word cannot hold, since `\w` leaves out vowel signs.
WORD = re.compile(r"([^\s!-@\[-`{-~।…“”‘’]+(?:['’][a-z]+)?)")


class _Keeping(dict[int, str]):
    """A table for `str.translate`. Unlike `\\w` it keeps vowel signs, and the joiners."""

    def __init__(self, categories: str) -> None:
        self._categories = categories

    def __missing__(self, code: int) -> str:
        character = chr(code)
        kept = unicodedata.category(character)[0] in self._categories or character in "\u200c\u200d"
        # An apostrophe does not part words: the papers have "dont" and "ive".
        self[code] = "" if character in "'’\ufe0f" else character if kept else " "
        return self[code]


_TABLES = {"simple": _Keeping("LMN"), "simple-no-digits": _Keeping("LM")}


def simplify(sentence: str, text: TextSetting) -> str:
    if text == "full":
        return sentence
    words = sentence.lower().translate(_TABLES[text]).split()
    return " ".join(word for word in words if word.strip("\u200c\u200d"))


def simplify_pairs(
    sources: Sequence[str], targets: Sequence[str], text: TextSetting
) -> tuple[Sequence[str], Sequence[str]]:
    """For training. A simplified pair needs from 1 to 30 words a side."""
    if text == "full":
        return sources, targets
    pairs = ((simplify(s, text), simplify(t, text)) for s, t in zip(sources, targets, strict=True))
    kept = [pair for pair in pairs if all(0 < len(s.split()) <= MOST_SIMPLE_WORDS for s in pair)]
    if not kept:
        raise JodiError(
            f"No training pair has 1 to {MOST_SIMPLE_WORDS} words a side as {text} text."
        )
    return [source for source, _ in kept], [target for _, target in kept]
