"""Weigh whether some digits are a phone number, by their grouping and by the words beside them."""

import re
from enum import Enum, auto

from jodi.text.personal import phone_cues as cues
from jodi.text.personal.phone_candidates import DASH, FEWEST_DIGITS, Candidate

# As in (555) 123-4567 and 555.123.4567.
_NORTH_AMERICAN = re.compile(r"(?:1[ .-])?(?:\(\d{3}\)[ -]?\d{3}[ .-]|\d{3}([.-])\d{3}\1)\d{4}")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")


class Evidence(Enum):
    """What one mention of some digits shows about whether they are a phone number."""

    SURE = auto()  # it has a country code, or a word about calling stands right beside it
    AGAINST = auto()  # the words beside it make it a price, a count, a code or a list
    LIKELY = auto()  # it is written as a phone number is
    POSSIBLE = auto()  # it is one if the pair speaks of calling
    UNLIKELY = auto()  # it reads as a list, and is masked only along with another mention


def weigh(candidate: Candidate) -> Evidence | None:
    """Judge a candidate by its form, and then by the words beside it.

    The result is None if the digits cannot be a phone number, whatever is said of them.
    """
    by_form = (
        _weigh_international(candidate)
        if candidate.has_country_code
        else _weigh_national(candidate)
    )
    if by_form in (None, Evidence.SURE):
        return by_form
    if candidate.follows(cues.CALLING_BEFORE) or candidate.precedes(cues.CALLING_AFTER):
        return Evidence.SURE
    if _is_code(candidate) or _is_amount(candidate, by_form) or _is_list(candidate):
        return Evidence.AGAINST
    reads_as_a_list = candidate.is_only_spaced and len(candidate.groups) > 3
    is_introduced = candidate.is_a_destination or candidate.follows(cues.NUMBER_BEFORE)
    if by_form is Evidence.POSSIBLE and reads_as_a_list and not is_introduced:
        return Evidence.UNLIKELY
    return by_form


def _weigh_national(candidate: Candidate) -> Evidence | None:
    """Judge digits without a country code by their form alone."""
    groups = candidate.groups
    digits = "".join(groups)
    is_cut_from_a_list = len(groups) > 3 and candidate.is_only_spaced and candidate.neighbours
    runs_on = any(len(group) >= FEWEST_DIGITS for group in groups[:-1])  # into another figure
    if is_cut_from_a_list or runs_on or all(map(_YEAR.fullmatch, groups)):
        return None
    number = candidate.number
    # An Indian mobile number has ten digits, and starts with 6, 7, 8 or 9.
    if number.is_valid and len(number.national) == 10 and number.national[0] in "6789":
        return Evidence.LIKELY if _is_grouped_as_a_mobile(candidate) else Evidence.POSSIBLE
    if _is_written_as_a_landline(candidate):
        return Evidence.LIKELY
    is_in_a_row = candidate.is_only_spaced and candidate.neighbours
    is_in_pieces = len(groups) > 4 or any(len(group) == 1 for group in groups[1:])
    ends_in_a_figure = not candidate.is_only_spaced and re.search(r"\d\s\d\d?$", candidate.written)
    if is_in_a_row or ends_in_a_figure or (is_in_pieces and digits[0] != "0"):
        return None
    if len(digits) > 13 or digits.endswith("00000") or "," in candidate.written:
        return None
    return Evidence.POSSIBLE


def _weigh_international(candidate: Candidate) -> Evidence | None:
    """Judge digits after a plus sign by their form alone."""
    if candidate.number.is_valid:
        return Evidence.SURE
    if len(candidate.groups) == 1 and len(candidate.groups[0]) < 10:  # more often a rise: +1234567
        return Evidence.POSSIBLE
    # People mistype their numbers, and also put a plus before one that has no country code.
    return Evidence.LIKELY if candidate.number.is_possible or not candidate.neighbours else None


def _is_grouped_as_a_mobile(candidate: Candidate) -> bool:
    """Tell 98765 43210 and 98-76-54-32-10 from the figures 98 76 54 32 10 and 9876543.210."""
    sizes = [len(group) for group in candidate.groups]
    if sum(sizes[1:]) >= 10:
        sizes = sizes[1:]  # without the 0 or the country code
    if len(sizes) > 3:
        is_in_thousands = set(sizes[1:]) == {3}
        return not is_in_thousands and (not candidate.is_only_spaced or candidate.is_a_destination)
    is_fraction = len(sizes) == 2 and "." in candidate.written and sizes != [5, 5]
    is_reference = "/" in candidate.written and any(map(_YEAR.fullmatch, candidate.groups))
    return min(sizes) > 1 and not (is_fraction or is_reference or "," in candidate.written)


def _is_written_as_a_landline(candidate: Candidate) -> bool:
    """Tell whether it has an area code or a toll-free prefix. No other figure starts with a 0."""
    groups, number = candidate.groups, candidate.number
    if _NORTH_AMERICAN.fullmatch(candidate.written):
        return True
    if len(groups) > 5:
        return False
    if groups[0].startswith("0") and len(groups[0]) > 2:
        return number.is_valid or len("".join(groups)) == 11
    is_toll_free = number.national.startswith(("1800", "1860"))
    has_prefix = candidate.written.startswith("(") or (groups[0] == "91" and len(groups[-1]) > 3)
    return number.is_valid and (is_toll_free or (has_prefix and len(number.national) == 10))


def _is_code(candidate: Candidate) -> bool:
    """Tell whether it is an order number, an ISBN or the like."""
    if candidate.follows(cues.OTHER_NUMBER_BEFORE):
        return True
    if len(candidate.groups) == 1:
        return candidate.follows(cues.CODE_BEFORE) or candidate.precedes(cues.CODE_AFTER)
    return bool(
        re.match(r"\((?:19|20)\d\d\)", candidate.written)
    )  # a citation: (1976) 428 U.S. 433


def _is_amount(candidate: Candidate, by_form: Evidence) -> bool:
    """Tell whether it is a round figure, a price or a count."""
    groups = candidate.groups
    if any(group.startswith("0") for group in groups[:2]):
        return False
    # The fewer the groups, the more zeros each needs to be a round figure.
    zeros = {1: "000000", 2: "00"}.get(len(groups), "0")
    repeats = len(set(groups)) < len(groups)  # as in a number chosen to be remembered
    if all(group.endswith(zeros) for group in groups) and not repeats:
        return True
    has_unit = candidate.follows(cues.PRICE_BEFORE) or candidate.precedes(cues.UNIT_AFTER)
    if by_form is Evidence.POSSIBLE:
        is_counted = candidate.follows(cues.COUNT_BEFORE) or candidate.precedes(cues.COUNT_AFTER)
        return has_unit or is_counted or bool(re.fullmatch(r"\d+\.\d+", candidate.written))
    is_range = re.fullmatch(rf"\d+ ?{DASH} ?\d+", candidate.written) and groups[0] < groups[1]
    return has_unit and bool(len(groups) == 1 or is_range)


def _is_list(candidate: Candidate) -> bool:
    """Tell whether its groups are separate figures, such as scores or years."""
    if not candidate.is_only_spaced or candidate.groups[0].startswith("0"):
        return False
    figures = [other for other in candidate.neighbours if not other.startswith("0")]
    sizes = {len(group) for group in candidate.groups}
    is_among_its_like = any(len(other) in sizes or _YEAR.fullmatch(other) for other in figures)
    if candidate.is_a_destination:
        return is_among_its_like and len(candidate.groups) > 2
    return is_among_its_like or len(figures) > 2 or candidate.follows(cues.LIST_BEFORE)
