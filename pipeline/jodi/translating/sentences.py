"""Cut a normalised line into sentences, and a sentence that is too long into clauses."""

import re
from collections.abc import Callable, Iterator

from jodi.languages import Language

_BOUNDARY = re.compile(
    r"[.?!।॥][\"'”’)\]]*+(?=[ \u2600-\u27bf\U0001f000-\U0001faff])|[।॥](?=[\u0904-\u0939])"
)
_ABBREVIATIONS = {
    *("rs", "dr", "mr", "mrs", "ms", "prof", "st", "sr", "jr", "smt", "shri", "sri", "rev", "fr"),
    *("capt", "col", "gen", "lt", "maj", "sgt", "hon", "govt", "dept", "pvt", "mt", "vs", "approx"),
    *("रु", "रू", "डॉ", "प्रो", "पं", "రూ", "డా"),
}
_BEFORE_A_NUMBER = {
    *("no", "nos", "re", "pp", "vol", "fig", "sec", "art", "ch", "tel", "ph", "jan", "feb", "mar"),
    *("apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec"),
}
_MAY_GO_ON = re.compile(r"(?i)(?:[\"'”’)\]]|\.\.|\b(?:etc|inc|ltd|co|min|hrs|km|kg)\.)$")
_INITIALS = re.compile(r"[A-HJ-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")  # "I" is a word


def split_sentences(line: str, language: Language) -> list[str]:
    sentences, start = [], 0
    for found in _BOUNDARY.finditer(line):
        end = found.end()
        tail, following = line[max(start, end - 30) : end], line[end + 1 : end + 2]
        goes_on = following.islower() and _MAY_GO_ON.search(tail)
        if not (goes_on or _ends_in_an_abbreviation(tail, following, language)):
            sentences.append(line[start:end].strip())
            start = end
    return [*sentences, rest] if (rest := line[start:].strip()) else sentences


def _ends_in_an_abbreviation(sentence: str, following: str, language: Language) -> bool:
    if not sentence.endswith("."):
        return False
    word = sentence[:-1].rpartition(" ")[2].lstrip("\"'“‘([")
    return bool(
        word.lower() in _ABBREVIATIONS
        or (word.lower() in _BEFORE_A_NUMBER and following.isdigit())
        or _INITIALS.fullmatch(word)
        or (language.indic_nlp and _is_indic_abbreviation(word, language.indic_nlp))
    )


def _is_indic_abbreviation(word: str, code: str) -> bool:
    # Slow to import. The splitter beside it is of no use here: it puts spaces into links, and
    # never ends a sentence after a digit.
    from indicnlp.tokenize.sentence_tokenize import is_acronym_abbvr

    return is_acronym_abbvr(word.rpartition(".")[2], code)


def split_to_fit(sentence: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Halve it until each part fits or is one word, at a pause if one is near the middle."""
    if " " not in sentence or fits(sentence):
        yield sentence
        return
    words = sentence.split(" ")
    middle = len(words) // 2
    near = range(middle // 2 + 1, middle + middle // 2 + 1)
    pauses = [at for at in near if words[at - 1].endswith((",", ";", ":", "—", "–"))]
    cut = min(pauses, key=lambda at: abs(at - middle), default=middle)
    for half in (words[:cut], words[cut:]):
        yield from split_to_fit(" ".join(half), fits)
