"""Capitals as marks after a word, so that "Tom", "tom" and "TOM" share their pieces."""

import re

# Normalised text has no control characters, so these two are free.
CAPITAL, ALL_CAPITALS = "\x0e", "\x0f"

_LOWER = "".join(
    c for c in map(chr, range(0x2000)) if c.upper() != c == c.upper().lower() and c.islower()
)
_UPPER = "".join(map(str.upper, _LOWER))
_DOWN, _UP = str.maketrans(_UPPER, _LOWER), str.maketrans(_LOWER, _UPPER)
_CASED = _LOWER + _UPPER
_CAPITALISED = re.compile(f"(?<![{_CASED}])[{_UPPER}](?:[{_LOWER}]*|([{_UPPER}]+))(?![{_CASED}])")
_MARKED = re.compile(f"(?<![{_CASED}])([{_LOWER}]+)([{CAPITAL}{ALL_CAPITALS}])")
_PLAIN_FIRST = re.compile(f"([{_LOWER}]+)(?![{_CASED}{ALL_CAPITALS}])({CAPITAL}?)")
_NO_MARKS = dict.fromkeys(map(ord, CAPITAL + ALL_CAPITALS))


def _mark(word: re.Match[str]) -> str:
    return word[0].translate(_DOWN) + (ALL_CAPITALS if word[1] else CAPITAL)


def _unmark(word: re.Match[str]) -> str:
    raised = 1 if word[2] == CAPITAL else len(word[1])
    return word[1][:raised].translate(_UP) + word[1][raised:]


def _flip_first(marked: str, mark: str) -> str:
    """A sentence starts with a capital as a rule, so there the mark stands for the lack of one."""
    first = _PLAIN_FIRST.match(marked)
    return first[1] + ("" if first[2] else mark) + marked[first.end() :] if first else marked


def mark_case(sentence: str, keep_first: bool = True) -> str:
    """A word of mixed case, such as iPhone, stays as it is."""
    return _flip_first(_CAPITALISED.sub(_mark, sentence), CAPITAL if keep_first else "")


def restore_case(marked: str) -> str:
    return _MARKED.sub(_unmark, _flip_first(marked, CAPITAL)).translate(_NO_MARKS)
