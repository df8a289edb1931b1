"""Find the phone numbers in the sides of a pair, and tell them from other figures.

`phonenumbers` says which stretches of a run of digits could be dialled. The grouping of the digits
and the words around them settle the rest.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from jodi.text.personal import phone_cues as cues

PHONE = "[phone]"

_REGION = "IN"
_FEWEST_DIGITS, _MOST_DIGITS = 7, 17
_LONGEST_SERIES = 10  # of numbers that share an area code
_CONTEXT = 60  # characters on either side in which a cue counts

_DASH = "[‐-―−-]"
_RUN = re.compile(
    rf"\d(?:(?:\s?(?:{_DASH}{{1,2}}|/)\s?|\s{{1,2}}|[._]|\)\s?{_DASH}?\s?"
    rf"|\s?{_DASH}?\s?\((?=\d{{1,5}}\))|(?<=\d{{5}}),\s?(?=\d{{5}}\b))?\d)*+"
)
_GROUP = re.compile(r"\d+")
_TIE = re.compile(rf"{_DASH}|\.")
_OPENING = re.compile(r"(?:\(?(?<!\d)(?<!\d )[+＋]\s?\(?|\(|(?<=\d )[+＋])$")
_NORTH_AMERICAN = re.compile(r"(?:1[ .-])?(?:\(\d{3}\)[ -]?\d{3}[ .-]|\d{3}([.-])\d{3}\1)\d{4}")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_ALONE = r"(?<!\d)(?<!\d[./-])"
_NEVER_A_PHONE = re.compile(
    r"(?=\d)(?:"  # how each case starts: a quick way past the letters
    r"(?<!\d)\d{1,3}(?:,\d{2,3})++(?!\d)"  # amounts
    rf"|{_ALONE}(?:[0-3]?\d([./-])[0-3]?\d\1(?:\d\d){{1,2}}|[12]\d{{3}}([./-])[01]?\d\2[0-3]?\d)"
    r"(?!\d|\.\d|-\d\d(?![./-]))"  # dates
    r"|(?<!\d)(?<!\d )[0-3]?\d( [./-] | )[01]?\d\3(?:19|20)\d\d(?!\d)"
    rf"|{_ALONE}(?:19|20)\d\d ?{_DASH} ?(?:19|20)?\d\d(?!\d|[.-]\d)"  # spans of years
    r"|(?<!\d)\d\d?(?::\d\d)++(?!\d)"  # times
    r"|(?<![\d.+])\d{1,2}\.\d++(?!\.\d)"  # fractions
    r"|(?<![\d.+])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d))"  # IP addresses
)
_LINK = re.compile(
    r"(?:https?://|www\.|\.(?:com|in|org|net|edu|gov|io|be|ly)/)[!-~]++", re.IGNORECASE
)
_DIALS_A_NUMBER = re.compile(r"wa\.me/|phone=", re.IGNORECASE)


class _Evidence(Enum):
    SURE = auto()  # it has a country code, or a word about calling stands right beside it
    AGAINST = auto()  # the words beside it make it a price, a count, a code or a list
    LIKELY = auto()  # it is written as a phone number is
    POSSIBLE = auto()  # it is one if the pair speaks of calling
    UNLIKELY = auto()  # it reads as a list, and is masked only along with another mention


class _Number(NamedTuple):
    national: str  # without a country code or a leading 0, so that its spellings are equal
    is_possible: bool
    is_valid: bool


@dataclass(frozen=True)
class _Candidate:
    """One or more neighbouring groups of digits from a run."""

    text: str
    start: int
    end: int
    groups: list[str]  # in ASCII digits
    neighbours: list[str]  # the run's other groups, if only a space parts it from them

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def has_country_code(self) -> bool:
        return "+" in self.written or "＋" in self.written

    @property
    def number(self) -> _Number:
        digits = "".join(self.groups)
        return _look_up(f"+{digits}" if self.has_country_code else digits)

    @property
    def is_only_spaced(self) -> bool:
        return len(self.groups) > 1 and "".join(self.written.split()).isdecimal()

    @property
    def is_a_destination(self) -> bool:
        return self.follows(cues.TOWARDS_BEFORE) or self.precedes(cues.TOWARDS_AFTER)

    def follows(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.search(self.text, max(self.start - _CONTEXT, 0), self.start))

    def precedes(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.match(self.text, self.end))


def mask_phones(texts: Sequence[str]) -> list[str]:
    """Mask the sides of one pair. What either side shows about a number counts for both."""
    masked = list(texts)
    # A masked number can show that the digits after it are another.
    for _ in range(_LONGEST_SERIES):
        earlier, masked = masked, _mask_once(masked)
        if masked == earlier:
            break
    return masked


def _mask_once(texts: Sequence[str]) -> list[str]:
    weighed = [
        [(found, evidence) for found in _candidates(text) if (evidence := _weigh(found))]
        for text in texts
    ]
    pooled: dict[str, set[_Evidence]] = defaultdict(set)
    for side in weighed:
        for found, evidence in side:
            pooled[found.number.national].add(evidence)

    @cache
    def speaks_of_calling() -> bool:
        return any(map(cues.SPEAKS_OF_CALLING.search, texts))

    def is_phone(found: _Candidate) -> bool:
        evidence = pooled[found.number.national]
        if _Evidence.SURE in evidence:
            return True
        if _Evidence.AGAINST in evidence:
            return False
        if _Evidence.LIKELY in evidence:
            return True
        return _Evidence.POSSIBLE in evidence and speaks_of_calling()

    return [
        _replace(text, [found for found, _ in side if is_phone(found)])
        for text, side in zip(texts, weighed, strict=True)
    ]


def _replace(text: str, phones: list[_Candidate]) -> str:
    """Of candidates that overlap, a valid number wins, and then the longer."""
    if not phones:
        return text
    characters = list(text)
    for found in sorted(phones, key=lambda c: (not c.number.is_valid, -len("".join(c.groups)))):
        if "".join(characters[found.start : found.end]) == found.written:
            characters[found.start : found.end] = [PHONE, *[""] * (len(found.written) - 1)]
    return "".join(characters)


def _candidates(text: str) -> Iterator[_Candidate]:
    unlinked = _LINK.sub(_blank_link, text) if "/" in text or "www" in text else text
    # Blanked first, so that a date and the time after it do not add up to ten digits.
    blanked = _NEVER_A_PHONE.sub(lambda found: " " * len(found[0]), unlinked)
    for run in _RUN.finditer(blanked):
        if len(run[0]) >= _FEWEST_DIGITS:
            yield from _stretches(text, run.start(), run.end())


def _blank_link(link: re.Match[str]) -> str:
    return link[0] if _DIALS_A_NUMBER.search(link[0]) else " " * len(link[0])


def _stretches(text: str, start: int, end: int) -> Iterator[_Candidate]:
    """Each stretch of a run that has about as many digits as a phone number."""
    found = list(_GROUP.finditer(text, start, end))
    groups = ["".join(str(int(digit)) for digit in group[0]) for group in found]
    gaps = ["", *_GROUP.split(text[start:end])[1:-1], ""]  # gaps[n] comes before groups[n]
    most_groups = _MOST_DIGITS if len(groups) <= _MOST_DIGITS else 3  # a table's row is long
    for first in range(len(groups)):
        for stop in range(first + 1, min(first + most_groups, len(groups)) + 1):
            chosen, cuts = groups[first:stop], (gaps[first], gaps[stop])
            count = sum(map(len, chosen))
            if count > _MOST_DIGITS:
                break
            # A hyphen or a dot ties a code's parts together, as in 978-81-7450-485-0.
            is_tied = any(map(_TIE.fullmatch, cuts))
            sizes = [len(group) for group in chosen]
            stands_out = (sizes[0] == count >= 10 or sizes == [5, 5]) and "." not in cuts
            if count < _FEWEST_DIGITS or (is_tied and not stands_out):
                continue
            before = groups[max(first - 3, 0) : first] if cuts[0].isspace() else []
            after = groups[stop : stop + 3] if cuts[1].isspace() else []
            left, right = found[first].start(), found[stop - 1].end()
            yield _Candidate(text, _opened(text, left, right), right, chosen, before + after)


def _opened(text: str, start: int, end: int) -> int:
    """Where the number starts, with its plus sign and any bracket that closes within it."""
    opening = _OPENING.search(text, max(start - 4, 0), start)
    if opening is None:
        return start
    written = text[opening.start() : end]
    if written.startswith("(") and written.count("(") > written.count(")"):
        return opening.start() + 1
    return opening.start()


@lru_cache(maxsize=1024)
def _look_up(digits: str) -> _Number:
    if len(digits) < 10 and digits.isdecimal():  # too short to dial without an area code
        return _Number(digits, is_possible=False, is_valid=False)

    import phonenumbers  # most builds never need it

    try:
        number = phonenumbers.parse(digits, _REGION)
    except phonenumbers.NumberParseException:
        return _Number(digits, is_possible=False, is_valid=False)
    is_possible = phonenumbers.is_possible_number(number)
    is_valid = is_possible and phonenumbers.is_valid_number(number)
    return _Number(str(number.national_number), is_possible, is_valid)


def _weigh(found: _Candidate) -> _Evidence | None:
    """None if the digits cannot be a phone number, whatever is said of them."""
    by_form = _weigh_international(found) if found.has_country_code else _weigh_national(found)
    if by_form in (None, _Evidence.SURE):
        return by_form
    if found.follows(cues.CALLING_BEFORE) or found.precedes(cues.CALLING_AFTER):
        return _Evidence.SURE
    if _is_code(found) or _is_amount(found, by_form) or _is_list(found):
        return _Evidence.AGAINST
    reads_as_a_list = found.is_only_spaced and len(found.groups) > 3
    is_introduced = found.is_a_destination or found.follows(cues.NUMBER_BEFORE)
    if by_form is _Evidence.POSSIBLE and reads_as_a_list and not is_introduced:
        return _Evidence.UNLIKELY
    return by_form


def _weigh_national(found: _Candidate) -> _Evidence | None:
    groups, digits = found.groups, "".join(found.groups)
    is_cut_from_a_list = len(groups) > 3 and found.is_only_spaced and found.neighbours
    runs_on = any(len(group) >= _FEWEST_DIGITS for group in groups[:-1])  # into another figure
    if is_cut_from_a_list or runs_on or all(map(_YEAR.fullmatch, groups)):
        return None
    number = found.number
    if number.is_valid and len(number.national) == 10 and number.national[0] in "6789":
        return _Evidence.LIKELY if _is_grouped_as_a_mobile(found) else _Evidence.POSSIBLE
    if _is_written_as_a_landline(found):
        return _Evidence.LIKELY
    is_in_a_row = found.is_only_spaced and found.neighbours
    is_in_pieces = len(groups) > 4 or any(len(group) == 1 for group in groups[1:])
    ends_in_a_figure = not found.is_only_spaced and re.search(r"\d\s\d\d?$", found.written)
    if is_in_a_row or ends_in_a_figure or (is_in_pieces and digits[0] != "0"):
        return None
    if len(digits) > 13 or digits.endswith("00000") or "," in found.written:
        return None
    return _Evidence.POSSIBLE


def _weigh_international(found: _Candidate) -> _Evidence | None:
    if found.number.is_valid:
        return _Evidence.SURE
    if len(found.groups) == 1 and len(found.groups[0]) < 10:  # more often a rise: +1234567
        return _Evidence.POSSIBLE
    # People mistype their numbers, and also put a plus before one that has no country code.
    return _Evidence.LIKELY if found.number.is_possible or not found.neighbours else None


def _is_grouped_as_a_mobile(found: _Candidate) -> bool:
    """As 98765 43210 and 98-76-54-32-10 are. 98 76 54 32 10 and 9876543.210 are figures."""
    sizes = [len(group) for group in found.groups]
    if sum(sizes[1:]) >= 10:
        sizes = sizes[1:]  # without the 0 or the country code
    if len(sizes) > 3:
        is_in_thousands = set(sizes[1:]) == {3}
        return not is_in_thousands and (not found.is_only_spaced or found.is_a_destination)
    is_fraction = len(sizes) == 2 and "." in found.written and sizes != [5, 5]
    is_reference = "/" in found.written and any(map(_YEAR.fullmatch, found.groups))
    return min(sizes) > 1 and not (is_fraction or is_reference or "," in found.written)


def _is_written_as_a_landline(found: _Candidate) -> bool:
    """With an area code or a toll-free prefix. No other figure starts with a 0."""
    groups, number = found.groups, found.number
    if _NORTH_AMERICAN.fullmatch(found.written):
        return True
    if len(groups) > 5:
        return False
    if groups[0].startswith("0") and len(groups[0]) > 2:
        return number.is_valid or len("".join(groups)) == 11
    is_toll_free = number.national.startswith(("1800", "1860"))
    has_prefix = found.written.startswith("(") or (groups[0] == "91" and len(groups[-1]) > 3)
    return number.is_valid and (is_toll_free or (has_prefix and len(number.national) == 10))


def _is_code(found: _Candidate) -> bool:
    if found.follows(cues.OTHER_NUMBER_BEFORE):
        return True
    if len(found.groups) == 1:
        return found.follows(cues.CODE_BEFORE) or found.precedes(cues.CODE_AFTER)
    return bool(re.match(r"\((?:19|20)\d\d\)", found.written))  # a citation: (1976) 428 U.S. 433


def _is_amount(found: _Candidate, by_form: _Evidence) -> bool:
    groups = found.groups
    if any(group.startswith("0") for group in groups[:2]):
        return False
    zeros = {1: "000000", 2: "00"}.get(len(groups), "0")
    repeats = len(set(groups)) < len(groups)  # as in a number chosen to be remembered
    if all(group.endswith(zeros) for group in groups) and not repeats:
        return True
    has_unit = found.follows(cues.PRICE_BEFORE) or found.precedes(cues.UNIT_AFTER)
    if by_form is _Evidence.POSSIBLE:
        is_counted = found.follows(cues.COUNT_BEFORE) or found.precedes(cues.COUNT_AFTER)
        return has_unit or is_counted or bool(re.fullmatch(r"\d+\.\d+", found.written))
    is_range = re.fullmatch(rf"\d+ ?{_DASH} ?\d+", found.written) and groups[0] < groups[1]
    return has_unit and bool(len(groups) == 1 or is_range)


def _is_list(found: _Candidate) -> bool:
    if not found.is_only_spaced or found.groups[0].startswith("0"):
        return False
    figures = [other for other in found.neighbours if not other.startswith("0")]
    sizes = {len(group) for group in found.groups}
    is_among_its_like = any(len(other) in sizes or _YEAR.fullmatch(other) for other in figures)
    if found.is_a_destination:
        return is_among_its_like and len(found.groups) > 2
    return is_among_its_like or len(figures) > 2 or found.follows(cues.LIST_BEFORE)
