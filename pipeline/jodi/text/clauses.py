"""Find the clauses of sentences, and pair the quotes of a piece that was cut out of a text."""

import re

import polars as pl

from jodi.text.sentences import BREAK

_WORD = r"[\p{L}\p{N}][^ ]*"  # a run between spaces with a letter or a digit in it
_FEWEST_WORDS = 3  # fewer between two commas are an item of a list, a name or an aside

_CLOSERS = r"""(?:["'”’]| [”’])*"""
_PAUSE = rf"((?:[,;:?!]|\.\.+|…){_CLOSERS}| [-–—]+) "
_WITHIN_A_NUMBER = rf"(\d ?[,:]| [-–—]+){BREAK}(\d)"
_WITHIN_BRACKETS = rf"([(\[][^()\[\]{BREAK}]*){BREAK}([^()\[\]]*[)\]])"
_TOO_FEW = rf"[^ {BREAK}]+(?: [^ {BREAK}]+){{0,{_FEWEST_WORDS - 2}}}"
# A few words join the clause after them if they begin something, and else the one before them.
_SHORT_FIRST = rf"""((?:^|[^,]{BREAK}|{BREAK}["“‘]){_TOO_FEW}){BREAK}"""
_SHORT_AFTER_A_COMMA = rf""",{BREAK}((?:[^ {BREAK}"“‘]+ )?[^ {BREAK}"“‘]+(?:,|{BREAK}|$))"""

_CLOSER_OF = {"“": "”", "‘": "’", '"': '"', "(": ")", "[": "]"}
_OPENER_OF = {closer: opener for opener, closer in _CLOSER_OF.items()}
_MARK = re.compile(r"""[“”‘"()\[\]]|’(?!\w)""")
_SURELY_PAIRED = r"""^[^“”‘’"()\[\]]*(?:(?:\w’\w|“[^“”‘"(]*”|\([^()“”‘"]*\))[^“”‘’"()\[\]]*)*$"""


def count_words(text: pl.Expr) -> pl.Expr:
    """Count the runs between spaces that have a letter or a digit."""
    return text.str.count_matches(_WORD)


def split_clauses(sentences: pl.Series) -> pl.Series:
    """Return the list of each sentence's clauses, which punctuation sets apart.

    A comma in a number, in brackets or before a short item of a list parts nothing.
    """
    marked = sentences.str.replace_all(_PAUSE, f"$1{BREAK}")
    parted = marked.str.contains(BREAK, literal=True).arg_true()
    return marked.scatter(parted, _without_false_breaks(marked.gather(parted))).str.split(BREAK)


def _without_false_breaks(marked: pl.Series) -> pl.Series:
    for pattern, mended in (
        (_WITHIN_A_NUMBER, "$1 $2"),
        (_WITHIN_BRACKETS, "$1 $2"),
        (_SHORT_FIRST, "$1 "),
        (_SHORT_AFTER_A_COMMA, ", $1"),
    ):
        # Matches can overlap, so the texts that had one are searched again.
        rows = marked.str.contains(pattern).arg_true()
        while len(rows):
            joined = marked.gather(rows).str.replace_all(pattern, mended)
            marked = marked.scatter(rows, joined)
            rows = rows.filter(joined.str.contains(pattern))
    return marked


def pair_quotes(pieces: pl.Series) -> pl.Series:
    """Leave no quote or bracket without its partner, which a cut may have taken away.

    One at an end of the piece is removed. One within it gets a partner at the end.
    """
    rows = (~pieces.str.contains(_SURELY_PAIRED)).arg_true()
    if not len(rows):
        return pieces
    return pieces.clone().scatter(rows, [_with_paired_quotes(text) for text in pieces.gather(rows)])


def _with_paired_quotes(text: str) -> str:
    unclosed, unopened = _lone_marks(text)
    start, end = 0, len(text)
    while unclosed and not text[start : unclosed[0]].strip():
        start = unclosed.pop(0) + 1
    while unopened and not text[unopened[-1] + 1 : end].strip():
        end = unopened.pop()
    openers = "".join(_OPENER_OF[text[place]] for place in reversed(unopened))
    closers = "".join(_CLOSER_OF[text[place]] for place in reversed(unclosed))
    return openers + text[start:end].strip() + closers


def _lone_marks(text: str) -> tuple[list[int], list[int]]:
    """Return the places of the marks that are never closed, and of those that were not opened."""
    unclosed: list[int] = []
    unopened: list[int] = []
    for found in _MARK.finditer(text):
        mark, place = found[0], found.start()
        before, after = text[place - 1 : place], text[place + 1 : place + 2]
        partners = [opened for opened in unclosed if _CLOSER_OF[text[opened]] == mark]
        if partners:
            unclosed.remove(partners[-1])
        elif mark == '"':
            opens = not before.strip() and bool(after.strip())
            if opens or place == 0:
                unclosed.append(place)
            elif not before.isdigit():  # 12" are inches
                unopened.append(place)
        elif mark in _CLOSER_OF:
            unclosed.append(place)
        elif not (mark in "’)" and before.isalnum()):  # as in Moses’ and a)
            unopened.append(place)
    return unclosed, unopened
