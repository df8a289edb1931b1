"""What a column's heading says, and which row holds the headings."""

import re
from functools import lru_cache

from jodi.text.languages import Language, Pair

_HEADER_WITHIN_ROWS = 30
_MOST_ROWS_ABOVE = 6  # of two cells or more; further down, a header is one left by joining files

# The words of headings, by what their columns hold. `cs` stands for code-switched.
_FOR_TEXT = {
    "sentence", "sentences", "text", "translation", "translations", "translated", "source",
    "target", "src", "tgt", "original", "input", "output", "query", "phrase", "utterance", "col",
    "column", "lang", "language", "mixed", "question", "answer",
    "cs",
}  # fmt: skip
# What may stand beside a language's name without changing what the heading means.
_FILLER = _FOR_TEXT | {
    "a", "an", "the", "in", "into", "it", "your", "its", "write", "type", "enter", "translate",
    "version", "word", "words", "meaning", "here", "of", "to", "roman", "romanised", "romanized",
    "script", "code", "latn", "deva", "telu", "us", "gb", "uk", "b", "0", "1", "2",
}  # fmt: skip
_FOR_LANGUAGES = {"lang", "langs", "language", "languages", "locale", "pair", "direction"}
_FOR_OTHER_THINGS = {
    "id", "ids", "no", "num", "number", "sr", "sl", "sno", "serial", "index", "idx", "timestamp",
    "date", "time", "created", "updated", "remark", "remarks", "note", "notes", "comment",
    "comments", "name", "contributor", "author", "translator", "reviewer", "user", "username",
    "email", "mail", "phone", "status", "topic", "category", "domain", "tag", "tags", "label",
    "score", "url", "licence", "license", "attribution",
}  # fmt: skip
_OF_HEADINGS = _FILLER | _FOR_OTHER_THINGS | {"s"}  # as in `S. No.`


@lru_cache(4096)
def words_of(heading: str) -> tuple[str, ...]:
    """Cut a heading into lower-case words, as `srcLang_1` into `src`, `lang` and `1`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading[:200])
    return tuple(filter(None, re.split(r"[\s\ufeff_.,:;()\[\]/|*#?\"'-]+", spaced.casefold())))


def names_language(heading: str, language: Language) -> bool:
    """Tell whether a heading is the language's name or code, among nothing but filler."""
    return _is_named(heading, frozenset(language.labels))


@lru_cache(4096)
def _is_named(heading: str, labels: frozenset[str]) -> bool:
    words = set(words_of(heading))
    for label in labels:
        name = set(words_of(label))
        if name <= words and words - name <= _FILLER:
            return True
    return False


def naming_pattern(language: Language) -> str:
    """Return a polars pattern for every heading that names the language, and for little else."""
    gap = r"[ \x{FEFF}!-/:-@\[-`{-~]*"  # spaces and punctuation
    filler = f"(?:(?:{'|'.join(sorted(_FILLER))}){gap})*"
    labels = "|".join(
        gap.join(map(re.escape, words_of(label))) for label in sorted(language.labels)
    )
    return f"{gap}{filler}(?:{labels}){gap}{filler}"


def names_either(heading: str, pair: Pair) -> bool:
    """Tell whether a heading names one of the pair's languages."""
    return any(names_language(heading, language) for language in pair.sides.values())


def names_both(row: list[str], pair: Pair) -> bool:
    """Tell whether a row has a heading for each language of the pair."""
    return all(any(names_language(cell, side) for cell in row) for side in pair.sides.values())


def is_heading(cell: str, pair: Pair) -> bool:
    """Tell whether a cell has nothing but the words that headings are made of."""
    words = set(words_of(cell))
    return names_either(cell, pair) or (not cell.isdecimal() and words <= _OF_HEADINGS)


def is_about_text(heading: str, pair: Pair) -> bool:
    """Tell whether a heading is one for sentences, as `en`, `source` and `Hindi sentence` are."""
    words = set(words_of(heading))
    return names_either(heading, pair) or (bool(words & _FOR_TEXT) and words <= _FILLER)


def is_about_language(heading: str) -> bool:
    """Tell whether a heading is one for language codes, as `src_lang` and `Target language` are."""
    words = set(words_of(heading))
    return bool(words & _FOR_LANGUAGES) and words <= _FILLER | _FOR_LANGUAGES | {"id", "from"}


def mentions(heading: str, language: Language) -> bool:
    """Tell whether a heading has the language's name, as `How would you say it in Khasi?` does.

    A sentence may have it too, so ask this only of a row that is known to be the header.
    """
    return language.name.casefold() in words_of(heading) and not is_about_something_else(heading)


def is_about_something_else(heading: str) -> bool:
    """Tell whether a heading is one for ids, dates, remarks or the like."""
    return bool(set(words_of(heading)) & _FOR_OTHER_THINGS)


def position(wanted: int | str, headings: list[str]) -> int | None:
    """Return the index of the column that a user gave by heading, or by its number from 1."""
    if isinstance(wanted, int):
        return wanted - 1 if wanted > 0 else None
    for index, heading in enumerate(headings):
        if wanted.casefold() in (heading.casefold(), heading.casefold().rpartition(".")[2]):
            return index
    return None


def count_filled(row: list[str]) -> int:
    """Count the cells of a row that are not empty."""
    return len(row) - row.count("")


def find_header(rows: list[list[str]], pair: Pair, wanted: list[str]) -> int | None:
    """Return the index of the header among a table's first rows, if it has one.

    `wanted` holds the headings that the user has named.
    """
    top = rows[:_HEADER_WITHIN_ROWS]
    wide = [index for index, row in enumerate(top) if count_filled(row) > 1]
    candidates = [i for i in wide[: _MOST_ROWS_ABOVE + 1] if not _has_codes(rows[i], rows, pair)]
    for index in candidates:
        has_wanted = wanted and all(position(name, rows[index]) is not None for name in wanted)
        if has_wanted or names_both(rows[index], pair):
            return index
    for index in candidates:
        # Below the first row it takes more, since a word list may well have "Name" or "English".
        needed = 2 if index == candidates[0] else 4
        if _signs_of_a_header(rows[index], rows[index + 1 :], pair) >= needed:
            return index
    return None


def _has_codes(row: list[str], rows: list[list[str]], pair: Pair) -> bool:
    """Tell whether a row is like `Come here., EN, यहाँ आओ।, HI`, whose codes head nothing."""

    def is_code(cell: str) -> bool:
        is_short_code = bool(re.fullmatch("[a-z]{2}|[A-Z]{2,3}", cell))
        return is_short_code or names_either(cell, pair) or is_about_language(cell)

    if sum(not is_heading(cell, pair) for cell in row) < 2:
        return False
    # Under a true heading, the other rows would have sentences.
    others = [other for other in rows if len(other) == len(row) and other != row]
    for column, cell in enumerate(row):
        if is_code(cell) and 2 * sum(is_code(other[column]) for other in others) > len(others):
            return True
    return False


def _signs_of_a_header(row: list[str], below: list[list[str]], pair: Pair) -> int:
    """Count what speaks for a row being the header: its words, and how it differs from the rest."""
    if all(names_language(cell, pair.english) for cell in row):
        return 0  # the word `English` and its translation
    signs = 0
    is_over_sentences = False
    for column, cell in enumerate(row):
        signs += _signs_in_words(cell, pair)
        under = [other[column] for other in below[:20] if column < len(other) and other[column]]
        if len(under) < 2:
            continue
        if 2 * sum(text.count(" ") > 3 for text in under) > len(under):
            is_over_sentences = True
        is_over_numbers = all(re.fullmatch(r"[\d\W]+", text) for text in under)
        if is_over_numbers and any(map(str.isalpha, cell)):
            signs += 1
    is_terse = not any(cell.count(" ") > 1 or re.search(r"[.?!]$", cell) for cell in row)
    if is_terse and is_over_sentences:
        signs += 1
    return signs


def _signs_in_words(cell: str, pair: Pair) -> int:
    """Give 2 for a language's name, and 1 for its code or for another word of headings."""
    words = set(words_of(cell))
    if cell in ("Hi", "Hi.", "No", "No.") or (re.search(r"[.?!]$", cell) and len(words) > 2):
        return 0  # a sentence, whatever its words
    for language in pair.sides.values():
        if names_language(cell, language):
            return 2 if mentions(cell, language) else 1
    if words <= _OF_HEADINGS and words & (_FOR_TEXT | _FOR_OTHER_THINGS):
        return 1
    return 0
