"""What a column's heading says, and which row holds the headings."""

import re
from functools import lru_cache

from jodi.text.languages import Language, Pair

_HEADER_WITHIN_ROWS = 30
_MOST_ROWS_ABOVE = 6  # of two cells or more; further down, a header is one left by joining files

_FOR_TEXT = {
    "sentence", "sentences", "text", "translation", "translations", "translated", "source",
    "target", "src", "tgt", "original", "input", "output", "query", "phrase", "utterance", "col",
    "column", "lang", "language", "mixed", "question", "answer",
    "cs",
}  # fmt: skip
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
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading[:200])
    return tuple(filter(None, re.split(r"[\s\ufeff_.,:;()\[\]/|*#?\"'-]+", spaced.casefold())))


def names(heading: str, language: Language) -> bool:
    """Whether the heading is the language's name or code, among nothing but filler."""
    return _is_named(heading, frozenset(language.labels))


@lru_cache(4096)
def _is_named(heading: str, labels: frozenset[str]) -> bool:
    words = set(words_of(heading))
    return any(
        name <= words and words - name <= _FILLER for name in map(set, map(words_of, labels))
    )


def naming_pattern(language: Language) -> str:
    """For polars: it matches every heading that `names` the language, and little else."""
    gap = r"[ \x{FEFF}!-/:-@\[-`{-~]*"
    filler = f"(?:(?:{'|'.join(sorted(_FILLER))}){gap})*"
    labels = "|".join(gap.join(map(re.escape, words_of(x))) for x in sorted(language.labels))
    return f"{gap}{filler}(?:{labels}){gap}{filler}"


def names_both(row: list[str], pair: Pair) -> bool:
    return all(any(names(cell, side) for cell in row) for side in pair.sides.values())


def is_heading(cell: str, pair: Pair) -> bool:
    """Whether it has nothing but the words that headings are made of."""
    is_language = any(names(cell, language) for language in pair.sides.values())
    words = set(words_of(cell))
    return is_language or (not cell.isdecimal() and words <= _OF_HEADINGS)


def is_about_text(heading: str, pair: Pair) -> bool:
    """As `en`, `source` and `Hindi sentence` are."""
    words = set(words_of(heading))
    is_language = any(names(heading, language) for language in pair.sides.values())
    return is_language or (bool(words & _FOR_TEXT) and words <= _FILLER)


def is_about_language(heading: str) -> bool:
    """As `src_lang` and `Target language` are."""
    words = set(words_of(heading))
    return bool(words & _FOR_LANGUAGES) and words <= _FILLER | _FOR_LANGUAGES | {"id", "from"}


def mentions(heading: str, language: Language) -> bool:
    """In a row known to be the header, as in a form's `How would you say it in Khasi?`."""
    return language.name.casefold() in words_of(heading) and not is_about_something_else(heading)


def is_about_something_else(heading: str) -> bool:
    return bool(set(words_of(heading)) & _FOR_OTHER_THINGS)


def position(wanted: int | str, headings: list[str]) -> int | None:
    if isinstance(wanted, int):
        return wanted - 1 if wanted > 0 else None
    for index, heading in enumerate(headings):
        if wanted.casefold() in (heading.casefold(), heading.casefold().rpartition(".")[2]):
            return index
    return None


def find_header(rows: list[list[str]], pair: Pair, wanted: list[str]) -> int | None:
    """`wanted` holds the headings that the user has named."""
    wide = [at for at, row in enumerate(rows[:_HEADER_WITHIN_ROWS]) if sum(map(bool, row)) > 1]
    wide = [at for at in wide[: _MOST_ROWS_ABOVE + 1] if not _has_codes(rows, at, pair)]
    for index in wide:
        row = rows[index]
        if names_both(row, pair) or (
            wanted and all(position(name, row) is not None for name in wanted)
        ):
            return index
    for index in wide:
        # Below the first row it takes more, since a word list may well have "Name" or "English".
        if _signs_of_a_header(rows[index], rows[index + 1 :], pair) >= (
            2 if index == wide[0] else 4
        ):
            return index
    return None


def _has_codes(rows: list[list[str]], at: int, pair: Pair) -> bool:
    """Whether it is a row such as `Come here., EN, यहाँ आओ।, HI`, whose codes head nothing."""

    def is_code(cell: str) -> bool:
        is_name = any(names(cell, side) for side in pair.sides.values())
        return is_name or is_about_language(cell) or bool(re.fullmatch("[a-z]{2}|[A-Z]{2,3}", cell))

    row = rows[at]
    if sum(not is_heading(cell, pair) for cell in row) < 2:
        return False
    others = [other for other in rows if len(other) == len(row) and other != row]
    places = [index for index, cell in enumerate(row) if is_code(cell)]
    return any(2 * sum(is_code(other[index]) for other in others) > len(others) for index in places)


def _signs_of_a_header(row: list[str], below: list[list[str]], pair: Pair) -> int:
    if sum(names(cell, pair.english) for cell in row) == len(row):
        return 0  # the word `English` and its translation
    signs, is_over_sentences = 0, False
    for index, cell in enumerate(row):
        words = set(words_of(cell))
        under = [other[index] for other in below[:20] if index < len(other) and other[index]]
        is_over_sentences |= len(under) > 1 and 2 * sum(c.count(" ") > 3 for c in under) > len(
            under
        )
        is_over_numbers = len(under) > 1 and all(re.fullmatch(r"[\d\W]+", c) for c in under)
        signs += is_over_numbers and any(map(str.isalpha, cell))
        if cell in ("Hi", "Hi.", "No", "No.") or (re.search(r"[.?!]$", cell) and len(words) > 2):
            continue  # a sentence, whatever its words
        if languages := [side for side in pair.sides.values() if names(cell, side)]:
            signs += 1 + mentions(cell, languages[0])
        elif words <= _OF_HEADINGS:
            signs += bool(words & (_FOR_TEXT | _FOR_OTHER_THINGS))
    is_terse = not any(cell.count(" ") > 1 or re.search(r"[.?!]$", cell) for cell in row)
    return signs + (is_terse and is_over_sentences)
