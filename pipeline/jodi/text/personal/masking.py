"""Mask phone numbers, e-mail addresses and user handles."""

import re

EMAIL, HANDLE = "[email]", "@user"

# Quick tests, in the syntax that Python and polars share, of whether the slow ones are needed.
_NEAR_AN_ADDRESS = (
    r"[@＠]|[\[({](?i:at)[\])}]| (?i:dot) |\.(?i:com|me)/| (?i:at) [A-Za-z]+ ?\. ?[ciCI]"
)
_SEVEN_DIGITS = r"\d(?:[\s()./_‐-―−-]{0,4}\d){6}|\d{5}, ?\d{5}"
MAY_BE_PERSONAL = f"{_NEAR_AN_ADDRESS}|{_SEVEN_DIGITS}"

_NAME = r"(?<![\w.%+-])(?:[od]')?[\w.%+-]++"
_DOT = r"(?:\.| \. | dot | ?[\[({]dot[\])}] ?)"
_ENDING = rf"(?:{_DOT}(?:com|in|org|net|edu|gov|co|io|ac|uk|me|info)\b)+"
_PROVIDER = r"(?:gmail|yahoo|hotmail|outlook|rediffmail|protonmail|icloud)"
_AMOUNT = r"(?:rs|inr|usd)(?![a-z_])|\d[\d.,:]{0,20}+(?:[ap]m|k|kg|km|rs|baje|st|nd|rd|th)?(?!\w)"
_KDE_MARKER = r"(?:title|info|label|action|item|option)\b(?![.-]\w)"  # as in @title:window
_EMAIL = re.compile(
    rf"{_NAME}(?:(?:[@＠]| @ | ?[\[({{]at[\])}}] ?)[\w-]++(?:{_DOT}[\w-]++){{0,3}}?{_ENDING}"
    r"|(?: @ ?|@)[\w-]++(?:\. ?[\w-]++){0,2}?\. (?-i:com|org|net|edu|gov)\b"  # once tokenised
    rf"| at {_PROVIDER}{_ENDING}|(?: @ ?|@ ){_PROVIDER}(?:{_ENDING}|\b)"
    rf"| at [\w-]++ dot (?:com|in|org|net|edu)\b"
    # Any domain, or none: a payment address has none.
    rf"|(?<=[\w.%+-]{{2}})[@＠](?!{_AMOUNT}|user\b|{_KDE_MARKER})[a-z\d][a-z\d-]++(?:\.[a-z\d-]++)*"
    r"|[@＠](?:[\w-]++\.)+[a-z]{2,})",
    re.IGNORECASE,
)
_HANDLE = re.compile(
    rf"[@＠](?!(?i:{_AMOUNT})|user\b|{_KDE_MARKER})"
    # It ends with its script, since people type the next word straight after it.
    r"(?:[A-Za-z\d_À-ɏ]++(?:[.-][a-z\d_][A-Za-z\d_]*+)*|[\w\u0900-\u0963\u0966-\u0dff]++)"
)
_PROFILE = re.compile(
    r"\b(?<!pic\.)((?:(?:instagram|twitter|x|facebook|fb|tiktok|github|snapchat|linkedin)\.com|t\.me)"
    r"/(?:in/|add/)?)[\w-]++(?:\.[\w-]++)*",
    re.IGNORECASE,
)


def mask(*texts: str) -> list[str]:
    """Mask the sides of one pair. What either side shows about a number counts for both."""
    masked = [_mask_addresses(text) for text in texts]
    if not any(re.search(_SEVEN_DIGITS, text) for text in masked):
        return masked

    from jodi.text.personal.phones import mask_phones  # its patterns are slow to compile

    return mask_phones(masked)


def _mask_addresses(text: str) -> str:
    if not re.search(_NEAR_AN_ADDRESS, text):
        return text
    return _PROFILE.sub(r"\1user", _HANDLE.sub(HANDLE, _EMAIL.sub(EMAIL, text)))
