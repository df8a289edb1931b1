"""Cut a normalised line into sentences, and a sentence that is too long for a model into parts."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import polars as pl
from indicnlp.langinfo import SCRIPT_RANGES

from jodi.text.languages import Language
from jodi.text.stops import split_at_stops

# Private-use characters, by which translation holds the place of a tag or an emoji.
_PLACEHOLDERS = "\U000f0000-\U0010fffd"
_CLOSING_QUOTES, _OPENING_QUOTES = "\"'”’", "\"'“‘"
BREAK = "\x1f"  # a control character, which normalised text never has
_INDIC_LETTER = "[\u0900-\u0963\u0c00-\u0c63]"
_BOUNDARY = re.compile(
    "(?P<stop>[.?!।॥])(?:"  # Python skips quickly to a pattern's first character
    # A quote that can only close belongs to the sentence before it, even after a space.
    rf"(?:[{_CLOSING_QUOTES})\]{_PLACEHOLDERS}]| [”’](?!\w))*+(?= )"
    r"|(?<=[।॥])(?=[\u0904-\u0939])"
    # People leave the space out after other stops too. Abbreviations have shorter words.
    rf"|(?<={_INDIC_LETTER}{{5}}[.?!])(?={_INDIC_LETTER}{{3}}))"
)
_ABBREVIATIONS = {
    *("rs", "dr", "mr", "mrs", "ms", "prof", "st", "sr", "jr", "smt", "shri", "sri", "rev", "fr"),
    *("capt", "col", "gen", "lt", "maj", "sgt", "hon", "govt", "dept", "pvt", "mt", "vs", "approx"),
    *("v", "viz", "cf", "messrs", "sh", "adv", "brig", "gov", "spl", "addl", "asst"),
    *("रु", "रू", "डॉ", "डा", "प्रो", "पं", "स्व", "श्री", "कि.मी", "రూ", "డా", "కి.మీ", "క్రీ.శ"),
}
_BEFORE_A_NUMBER = {
    *("no", "nos", "re", "pp", "vol", "fig", "sec", "art", "ch", "tel", "ph", "jan", "feb", "mar"),
    *("apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec"),
}
_MAY_GO_ON = re.compile(r"(?i)(?:[\"'”’)\]]|\.\.|\b(?:etc|inc|ltd|co|min|hrs|km|kg)\.)$")
_INITIALS = re.compile(r"[A-HJ-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")  # "I" is a word
# Hindi and Telugu cut a word down to its first syllable, as in प्रा. लि.
_SYLLABLE = re.compile(
    "(?:[क-हక-హ]\u093c?[्్])*[अ-हఅ-హ][\u0900-\u0903\u093c-\u094c\u0c01-\u0c03\u0c3e-\u0c4c]*"
)
_ONE_SYLLABLE_ENDINGS = {
    *("है", "हैं", "हूँ", "हूं", "हो", "हों", "था", "थी", "थे", "थीं", "की", "कीं", "दी", "दीं", "ली"),
    *("लीं", "दो", "लो", "दे", "दें", "ले", "लें", "दूँ", "दूं", "लूँ", "लूं", "भी", "ही", "से", "में"),
    *("को", "ने", "ना", "हाँ", "हां", "माँ", "मां", "क्या", "क्यों", "రా", "పో"),
}
# The names of Latin letters, and some titles, as indic-nlp-library has them for any Indic script.
# Importing its list would import pandas.
_INDIC_SHORT_FORM = re.compile(
    "[ऄ-हॠॡ]|(?:[बसडजपटव]|व्ह)[िी]|[जक][ेॆ]|(?:क्|डब्ल्)?य[ुू]|आ[इई]"
    "|(?:[एऎ](?:[फचलमनस]|क्स)|आर|वाय|ज\u093c?ेड)्?|श्री|डॉ|कु|चि|सौ"
)
_ITEM_NUMBER = re.compile(r" ?\d{1,3}(?:\.\d{1,3})*\.")
_REFERENCE = re.compile(r"\([^()]*\. \d$")  # as in (Matt. 5:3)
# Words that tie a quotation to the verb after it.
_QUOTATIVE = re.compile("అని|అనే|అంటూ|అంటా|అంది|అన్నా|అన్నది|అను|कहकर|कहते हु|कहता हु|कहती हु")
_NEXT_SENTENCE = re.compile(rf"[^.?!।॥]*?(?:(?P<quotes>[,:] [{_OPENING_QUOTES}])|[.?!।॥]|$)")
_MOST_WORDS_OF_A_SPEAKER = 10

# This is for polars. A text that has no doubtful stop needs no Python.
_SHORT_FORMS = "|".join(sorted(map(re.escape, _ABBREVIATIONS | _BEFORE_A_NUMBER)))
_STARTS_A_LETTER_NAME = "".join(
    chr(block + ord(letter) % 0x80) for block in range(0x900, 0xE00, 0x80) for letter in "आएऎजडव"
)
_DOUBTFUL_STOP = "|".join(
    (
        rf"[.?!।॥](?:[{_CLOSING_QUOTES})\]{_PLACEHOLDERS}].| [”’ ]|{_INDIC_LETTER})",
        r"\. \d",
        rf"(?:^|[ .({_OPENING_QUOTES}\[])(?:(?i:{_SHORT_FORMS})|[A-Za-z]|\d*)\. ",
        r"(?i:etc|inc|ltd|co|min|hrs|km|kg)\. ",
        # An Indic abbreviation has one syllable, or two if it is the name of a Latin letter.
        r"(?:^|[^\p{L}\p{M}\x{200C}\x{200D}])"
        rf"(?:[{_STARTS_A_LETTER_NAME}]\p{{M}}*)?"
        r"(?:\p{Lo}[\x{93C}]?[्్])*\p{Lo}\p{M}*\. ",
    )
)


def split_sentences(line: str, language: Language) -> list[str]:
    """Return a line's sentences. A line with no text has none."""
    sentences, start = [], 0
    for found in _BOUNDARY.finditer(line):
        end = found.end()
        tail, following = line[max(start, end - 30) : end], line[end + 1 : end + 2]
        goes_on = (
            (following.islower() and _MAY_GO_ON.search(tail))
            or _ends_in_an_abbreviation(tail, following, language)
            or _ITEM_NUMBER.fullmatch(line, start, end)
            or (following.isdigit() and _REFERENCE.search(f"{tail} {following}"))
            or (len(found[0]) > 1 and _is_followed_by_its_speaker(found, start))
        )
        if not goes_on:
            sentences.append(line[start:end].strip())
            start = end
    return [*sentences, rest] if (rest := line[start:].strip()) else sentences


def split_column(lines: pl.Series, language: Language) -> pl.Series:
    """Return the list of each line's sentences, as `split_sentences` gives it."""
    lines = lines.fill_null("").str.strip_chars()
    is_doubtful = lines.str.contains(_DOUBTFUL_STOP)
    doubtful, plain = is_doubtful.arg_true(), (~is_doubtful).arg_true()
    by_rule = [BREAK.join(split_sentences(line, language)) for line in lines[doubtful].to_list()]
    by_stops = split_at_stops(lines[plain], ".?!।॥", keep_stops=True)
    split = pl.concat([by_stops, pl.Series(by_rule, dtype=pl.String).str.split(BREAK)])
    split = split[pl.concat([plain, doubtful]).arg_sort()]
    return split.list.filter(pl.element() != "") if (lines == "").any() else split


def has_inner_stop(lines: pl.Series) -> pl.Series:
    """Tell quickly which lines can have more than one sentence."""
    # Two searches for a few literals are quicker than one for them all.
    return lines.str.contains(r"[.?!].") | lines.str.contains("[।॥].")


def _is_followed_by_its_speaker(boundary: re.Match[str], start: int) -> bool:
    """Tell whether a quotation goes on into words such as "Mother said"."""
    line, end = boundary.string, boundary.end()
    following = line[end + 1 : end + 2]
    if not set(boundary[0]) & set(_CLOSING_QUOTES) or following in f"{_OPENING_QUOTES}(":
        return False
    if _QUOTATIVE.match(line, end + 1):
        return True
    before = line[max(start, end - 500) : boundary.start()].strip()
    was_introduced = bool(re.search(f"[ ,:][{_OPENING_QUOTES}]", before))
    is_exclaimed = boundary["stop"] in "?!"
    if following.islower():
        return True
    after = _NEXT_SENTENCE.match(line, end + 1, end + 300)
    assert after  # it matches nothing, too
    words = len(after[0].split())
    if after["quotes"] or words > _MOST_WORDS_OF_A_SPEAKER:  # the next speaker, or the story
        return False
    if following.isupper():
        return is_exclaimed and not was_introduced
    return words <= 2 or not was_introduced  # no capital shows where a sentence starts


def _ends_in_an_abbreviation(sentence: str, following: str, language: Language) -> bool:
    if not sentence.endswith("."):
        return False
    word = sentence[:-1].rpartition(" ")[2].lstrip("\"'“‘([")
    if following.isdigit() and word.lower() in _BEFORE_A_NUMBER:
        return True
    return _is_abbreviation(word, language.indic_nlp)


@lru_cache(maxsize=4096)
def _is_abbreviation(word: str, indic_code: str | None) -> bool:
    if word in _ONE_SYLLABLE_ENDINGS:
        return False
    last = word.rpartition(".")[2]
    return bool(
        word.lower() in _ABBREVIATIONS
        or _INITIALS.fullmatch(word)
        or _SYLLABLE.fullmatch(last)
        or (indic_code and _INDIC_SHORT_FORM.fullmatch(last.translate(_to_devanagari(indic_code))))
    )


@cache
def _to_devanagari(indic_code: str) -> dict[int, int]:
    """Map a script's letters to Devanagari. The Indic blocks of Unicode share one layout."""
    first = SCRIPT_RANGES.get(indic_code, SCRIPT_RANGES["hi"])[0]
    return {first + offset: 0x900 + offset for offset in range(0x80)}


def split_to_fit(sentence: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Halve it until each part fits or is one word, at a pause if one is near the middle."""
    if " " not in sentence or fits(sentence):
        yield sentence
        return
    words = sentence.split(" ")
    middle = len(words) // 2
    near = range(middle // 2 + 1, middle + middle // 2 + 1)
    pauses = [gap for gap in near if words[gap - 1].endswith((",", ";", ":", "—", "–"))]
    cut = min(pauses, key=lambda gap: abs(gap - middle), default=middle)
    for half in (words[:cut], words[cut:]):
        yield from split_to_fit(" ".join(half), fits)
