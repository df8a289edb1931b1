"""Capitals as marks after a word, so that "Tom", "tom" and "TOM" share their pieces.

Each exported model gets a copy of this file, so it imports nothing from Jodi.
"""

import re

# Normalised text has no control characters, so these two are free.
CAPITAL, ALL_CAPITALS = "\x0e", "\x0f"


def _has_simple_capital(character: str) -> bool:
    """Tell whether a small letter has a capital that leads back to it. ß and ı have none."""
    capital = character.upper()
    return character.islower() and capital != character and capital.lower() == character


_LOWER = "".join(filter(_has_simple_capital, map(chr, range(0x2000))))
_UPPER = "".join(map(str.upper, _LOWER))
_CASED = _LOWER + _UPPER
_TO_LOWER = str.maketrans(_UPPER, _LOWER)
_TO_UPPER = str.maketrans(_LOWER, _UPPER)
_NO_MARKS = dict.fromkeys(map(ord, CAPITAL + ALL_CAPITALS))

# A whole word that is a capital followed by small letters, or by more capitals (the group).
_CAPITALISED = re.compile(f"(?<![{_CASED}])[{_UPPER}](?:[{_LOWER}]*|([{_UPPER}]+))(?![{_CASED}])")
# A whole word in small letters, and its mark.
_MARKED = re.compile(f"(?<![{_CASED}])([{_LOWER}]+)([{CAPITAL}{ALL_CAPITALS}])")
# A first word in small letters that is not marked as all capitals, and its mark if it has one.
_FIRST_WORD = re.compile(f"([{_LOWER}]+)(?![{_CASED}{ALL_CAPITALS}])({CAPITAL}?)")


def mark_case(sentence: str, keep_first: bool = True) -> str:
    """Write each capitalised word in small letters, followed by its mark.

    A word of mixed case, such as iPhone, stays as it is. Without `keep_first`, a sentence is
    written the same whether or not it starts with a capital.
    """
    marked = _CAPITALISED.sub(_mark, sentence)
    return _flip_first(marked, CAPITAL if keep_first else "")


def restore_case(marked: str) -> str:
    """Undo `mark_case`. A mark that follows no word is dropped."""
    return _MARKED.sub(_unmark, _flip_first(marked, CAPITAL)).translate(_NO_MARKS)


def _mark(match: re.Match[str]) -> str:
    return match[0].translate(_TO_LOWER) + (ALL_CAPITALS if match[1] else CAPITAL)


def _unmark(match: re.Match[str]) -> str:
    word, mark = match.groups()
    capitals = 1 if mark == CAPITAL else len(word)
    return word[:capitals].translate(_TO_UPPER) + word[capitals:]


def _flip_first(marked: str, mark: str) -> str:
    """Take the first word's mark away, or give it `mark` if it has none.

    A sentence starts with a capital as a rule, so there the mark stands for the lack of one.
    """
    match = _FIRST_WORD.match(marked)
    if not match:
        return marked
    word, had_mark = match.groups()
    return word + ("" if had_mark else mark) + marked[match.end() :]
