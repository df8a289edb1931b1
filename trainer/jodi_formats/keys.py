"""The loose key, by which a corpus and a model's record agree on what the same sentence is.

The patterns are written so that polars and the `regex` module read them alike. A corpus applies
them to whole columns in `jodi.text`; the functions here apply them to one sentence.
"""

import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

# Anything but letters, marks and digits; and the variation selectors, although they are marks.
# \p{L} alone would drop vowel signs, and make काम and कम one word.
IGNORED = r"[[^\p{L}\p{M}\p{N}]\uFE00-\uFE0F]+"

WORD = r"\w+(?:['’]\w+)*"  # with its apostrophes, as in don't
# What a spelling map looks up. Links, handles and hashtags are single pieces, so nothing within
# them is respelt. Then come a placeholder such as [PHONE], a word, and any other character.
PIECE = rf"(?:https?://|www\.|[@#])\S+|\[\w+\]|{WORD}|\W"


def plain_letters(accented: str) -> dict[str, str]:
    """Map each accented letter to the plain one that people type for it, as ï to i."""
    return {letter: _decomposed(letter)[0] for letter in accented}


def without_marks(text: str, marks: str) -> str:
    """Take these combining marks off every letter, and leave the other marks decomposed."""
    return "".join(character for character in _decomposed(text) if character not in marks)


def _decomposed(text: str) -> str:
    """Write each accented letter as its plain letter, followed by its marks."""
    return unicodedata.normalize("NFD", text)


def loose_key_function(accented: str) -> Callable[[str], str]:
    """Return the function that gives a sentence's loose key.

    The key is its letters, vowel signs and digits, in lower case, with `accented` letters plain.
    """
    ignored = _compiled(IGNORED)
    plain = plain_letters(accented.lower())

    def loose_key(sentence: str) -> str:
        # Spaces are most of what goes, and go sooner as a literal.
        key: str = ignored.sub("", sentence.replace(" ", "")).lower()
        for letter, typed in plain.items():
            key = key.replace(letter, typed)
        return key

    return loose_key


def split_pieces(sentence: str) -> list[str]:
    """Cut a sentence into the pieces that a spelling map looks up. Together they are all of it."""
    return _compiled(PIECE).findall(sentence)


@cache
def _compiled(pattern: str) -> Any:
    # It comes with sacrebleu. A build needs only the patterns, and is spared the import.
    import regex  # type: ignore[import-untyped]

    return regex.compile(pattern, regex.VERSION1)
