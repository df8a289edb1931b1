"""The loose key, by which a corpus and a model's record agree on what the same sentence is.

The patterns are written so that polars and the `regex` module read them alike. A corpus applies
them to whole columns in `jodi.text`; the functions here apply them to one sentence.
"""

import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

# \p{L} alone would drop vowel signs, and make काम and कम one word.
IGNORED = r"[[^\p{L}\p{M}\p{N}]\uFE00-\uFE0F]+"

WORD = r"\w+(?:['’]\w+)*"
# What a spelling map looks up. Links, handles and hashtags are single pieces, so nothing within
# them is respelt.
PIECE = rf"(?:https?://|www\.|[@#])\S+|\[\w+\]|{WORD}|\W"


def plain_letters(accented: str) -> dict[str, str]:
    """Each accented letter in lower case, with the letter that people type for it."""
    return {letter: unicodedata.normalize("NFD", letter)[0] for letter in accented.lower()}


def loose_key_function(accented: str) -> Callable[[str], str]:
    """Keeps letters, vowel signs and digits, in lower case, with the `accented` letters plain."""
    ignored, plain = _compiled(IGNORED), plain_letters(accented)

    def loose_key(sentence: str) -> str:
        # Spaces are most of what goes, and go sooner as a literal.
        key: str = ignored.sub("", sentence.replace(" ", "")).lower()
        for letter, typed in plain.items():
            key = key.replace(letter, typed)
        return key

    return loose_key


def split_pieces(sentence: str) -> list[str]:
    return _compiled(PIECE).findall(sentence)


@cache
def _compiled(pattern: str) -> Any:
    # It comes with sacrebleu. A build needs only the patterns, and is spared the import.
    import regex  # type: ignore[import-untyped]

    return regex.compile(pattern, regex.VERSION1)
