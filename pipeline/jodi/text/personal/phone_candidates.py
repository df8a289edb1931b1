"""Find the stretches of digits in a text that are about as long as a phone number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from jodi.text.personal import phone_cues as cues

FEWEST_DIGITS = 7
DASH = "[‐-―−-]"

_MOST_DIGITS = 17
_REGION = "IN"
_CONTEXT = 60  # characters before a candidate in which a cue counts

# A run is digits, with whatever people put between the groups of a phone number.
_BETWEEN_GROUPS = (
    rf"\s?(?:{DASH}{{1,2}}|/)\s?"  # dashes or a slash
    r"|\s{1,2}|[._]"
    rf"|\)\s?{DASH}?\s?"  # the bracket that closes an area code
    rf"|\s?{DASH}?\s?\((?=\d{{1,5}}\))"  # the bracket that opens one
    r"|(?<=\d{5}),\s?(?=\d{5}\b)"  # a comma between the halves of a mobile number
)
_RUN = re.compile(rf"\d(?:(?:{_BETWEEN_GROUPS})?\d)*+")
_GROUP = re.compile(r"\d+")
_TIE = re.compile(rf"{DASH}|\.")
# The plus sign or the bracket just before a number's first digit.
_OPENING = re.compile(r"(?:\(?(?<!\d)(?<!\d )[+＋]\s?\(?|\(|(?<=\d )[+＋])$")

_ALONE = r"(?<!\d)(?<!\d[./-])"  # not within a longer figure
_NEVER_A_PHONE = re.compile(
    r"(?=\d)(?:"  # how each case starts: a quick way past the letters
    r"(?<!\d)\d{1,3}(?:,\d{2,3})++(?!\d)"  # amounts
    rf"|{_ALONE}(?:[0-3]?\d([./-])[0-3]?\d\1(?:\d\d){{1,2}}|[12]\d{{3}}([./-])[01]?\d\2[0-3]?\d)"
    r"(?!\d|\.\d|-\d\d(?![./-]))"  # dates
    r"|(?<!\d)(?<!\d )[0-3]?\d( [./-] | )[01]?\d\3(?:19|20)\d\d(?!\d)"  # dates with spaces
    rf"|{_ALONE}(?:19|20)\d\d ?{DASH} ?(?:19|20)?\d\d(?!\d|[.-]\d)"  # spans of years
    r"|(?<!\d)\d\d?(?::\d\d)++(?!\d)"  # times
    r"|(?<![\d.+])\d{1,2}\.\d++(?!\.\d)"  # fractions
    r"|(?<![\d.+])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d))"  # IP addresses
)
_LINK = re.compile(
    r"(?:https?://|www\.|\.(?:com|in|org|net|edu|gov|io|be|ly)/)[!-~]++", re.IGNORECASE
)
_DIALS_A_NUMBER = re.compile(r"wa\.me/|phone=", re.IGNORECASE)


class ParsedNumber(NamedTuple):
    """What the `phonenumbers` library says about some digits."""

    national: str  # without a country code or a leading 0, so that its spellings are equal
    is_possible: bool
    is_valid: bool


@dataclass(frozen=True)
class Candidate:
    """One or more neighbouring groups of digits from a run, which may be a phone number."""

    text: str
    start: int
    end: int
    groups: list[str]  # in ASCII digits
    neighbours: list[str]  # the run's other groups, if only a space parts it from them

    @property
    def written(self) -> str:
        """The candidate as it stands in the text."""
        return self.text[self.start : self.end]

    @property
    def has_country_code(self) -> bool:
        """Whether it starts with a plus sign."""
        return "+" in self.written or "＋" in self.written

    @property
    def number(self) -> ParsedNumber:
        """Its digits, read as a number that is dialled in India."""
        digits = "".join(self.groups)
        return _look_up(f"+{digits}" if self.has_country_code else digits)

    @property
    def is_only_spaced(self) -> bool:
        """Whether it has several groups, with nothing but spaces between them."""
        return len(self.groups) > 1 and "".join(self.written.split()).isdecimal()

    @property
    def is_a_destination(self) -> bool:
        """Whether something goes to it, as in "send it to ..."."""
        return self.follows(cues.TOWARDS_BEFORE) or self.precedes(cues.TOWARDS_AFTER)

    def follows(self, cue: re.Pattern[str]) -> bool:
        """Tell whether a BEFORE cue is in the text that leads up to it."""
        return bool(cue.search(self.text, max(self.start - _CONTEXT, 0), self.start))

    def precedes(self, cue: re.Pattern[str]) -> bool:
        """Tell whether an AFTER cue starts where it ends."""
        return bool(cue.match(self.text, self.end))


def find_candidates(text: str) -> Iterator[Candidate]:
    """Yield every stretch of digits that could be a phone number. They may overlap."""
    unlinked = _LINK.sub(_blank_link, text) if "/" in text or "www" in text else text
    # Blanked first, so that a date and the time after it do not add up to ten digits.
    blanked = _NEVER_A_PHONE.sub(lambda figure: " " * len(figure[0]), unlinked)
    for run in _RUN.finditer(blanked):
        if len(run[0]) >= FEWEST_DIGITS:
            yield from _stretches(text, run.start(), run.end())


def _blank_link(link: re.Match[str]) -> str:
    """Hide a link's digits behind spaces, unless the link dials them."""
    return link[0] if _DIALS_A_NUMBER.search(link[0]) else " " * len(link[0])


def _stretches(text: str, start: int, end: int) -> Iterator[Candidate]:
    """Yield each stretch of a run that has about as many digits as a phone number."""
    matches = list(_GROUP.finditer(text, start, end))
    groups = [_in_ascii(match[0]) for match in matches]
    gaps = ["", *_GROUP.split(text[start:end])[1:-1], ""]  # gaps[n] comes before groups[n]
    most_groups = _MOST_DIGITS if len(groups) <= _MOST_DIGITS else 3  # a table's row is long
    for first in range(len(groups)):
        for stop in range(first + 1, min(first + most_groups, len(groups)) + 1):
            chosen = groups[first:stop]
            cuts = (gaps[first], gaps[stop])  # what parts it from the rest of the run
            count = sum(map(len, chosen))
            if count > _MOST_DIGITS:
                break
            # A hyphen or a dot ties a code's parts together, as in 978-81-7450-485-0.
            is_tied = any(map(_TIE.fullmatch, cuts))
            sizes = [len(group) for group in chosen]
            stands_out = (sizes[0] == count >= 10 or sizes == [5, 5]) and "." not in cuts
            if count < FEWEST_DIGITS or (is_tied and not stands_out):
                continue
            before = groups[max(first - 3, 0) : first] if cuts[0].isspace() else []
            after = groups[stop : stop + 3] if cuts[1].isspace() else []
            right = matches[stop - 1].end()
            left = _opened(text, matches[first].start(), right)
            yield Candidate(text, left, right, chosen, before + after)


def _in_ascii(digits: str) -> str:
    return "".join(str(int(digit)) for digit in digits)


def _opened(text: str, start: int, end: int) -> int:
    """Find where the number starts, with its plus sign and any bracket that closes within it."""
    opening = _OPENING.search(text, max(start - 4, 0), start)
    if opening is None:
        return start
    written = text[opening.start() : end]
    if written.startswith("(") and written.count("(") > written.count(")"):
        return opening.start() + 1
    return opening.start()


@lru_cache(maxsize=1024)
def _look_up(digits: str) -> ParsedNumber:
    if len(digits) < 10 and digits.isdecimal():  # too short to dial without an area code
        return ParsedNumber(digits, is_possible=False, is_valid=False)

    import phonenumbers  # most builds never need it

    try:
        number = phonenumbers.parse(digits, _REGION)
    except phonenumbers.NumberParseException:
        return ParsedNumber(digits, is_possible=False, is_valid=False)
    is_possible = phonenumbers.is_possible_number(number)
    is_valid = is_possible and phonenumbers.is_valid_number(number)
    return ParsedNumber(str(number.national_number), is_possible, is_valid)
