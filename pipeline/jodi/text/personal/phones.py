"""Decide which candidates in the sides of a pair are phone numbers, and mask them."""

from collections import defaultdict
from collections.abc import Sequence

from jodi.text.personal import phone_cues as cues
from jodi.text.personal.phone_candidates import Candidate, find_candidates
from jodi.text.personal.phone_evidence import Evidence, weigh

PHONE = "[phone]"

_LONGEST_SERIES = 10  # of numbers that share an area code


def mask_phones(texts: Sequence[str]) -> list[str]:
    """Mask the sides of one pair. What either side shows about a number counts for both."""
    masked = list(texts)
    # A masked number can show that the digits after it are another.
    for _ in range(_LONGEST_SERIES):
        earlier = masked
        masked = _mask_once(earlier)
        if masked == earlier:
            break
    return masked


def _mask_once(texts: Sequence[str]) -> list[str]:
    evidence_by_number: dict[str, set[Evidence]] = defaultdict(set)
    candidates_by_side = []
    for text in texts:
        candidates = []
        for candidate in find_candidates(text):
            if evidence := weigh(candidate):
                candidates.append(candidate)
                evidence_by_number[candidate.number.national].add(evidence)
        candidates_by_side.append(candidates)

    phones = _choose_phones(evidence_by_number, texts)
    return [
        _replace(text, [each for each in candidates if each.number.national in phones])
        for text, candidates in zip(texts, candidates_by_side, strict=True)
    ]


def _choose_phones(evidence_by_number: dict[str, set[Evidence]], texts: Sequence[str]) -> set[str]:
    """Return the numbers to mask. The strongest evidence from any of its mentions decides each."""
    phones = set()
    possible = set()
    for number, evidence in evidence_by_number.items():
        if Evidence.SURE in evidence:
            phones.add(number)
        elif Evidence.AGAINST in evidence:
            continue
        elif Evidence.LIKELY in evidence:
            phones.add(number)
        elif Evidence.POSSIBLE in evidence:
            possible.add(number)
    if possible and any(cues.SPEAKS_OF_CALLING.search(text) for text in texts):
        phones |= possible
    return phones


def _replace(text: str, phones: list[Candidate]) -> str:
    """Put the mask in place of each phone number. Of those that overlap, only the best counts."""
    if not phones:
        return text
    characters = list(text)
    for phone in sorted(phones, key=_valid_and_long_first):
        is_untouched = "".join(characters[phone.start : phone.end]) == phone.written
        if is_untouched:
            # The list keeps its length, so that the other candidates' places stay right.
            padding = [""] * (len(phone.written) - 1)
            characters[phone.start : phone.end] = [PHONE, *padding]
    return "".join(characters)


def _valid_and_long_first(phone: Candidate) -> tuple[bool, int]:
    return not phone.number.is_valid, -len("".join(phone.groups))
