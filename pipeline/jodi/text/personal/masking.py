"""Mask phone numbers, e-mail addresses and user handles."""

import re

from jodi.text.letters import INDIC_LETTERS_AND_DIGITS

EMAIL = "[email]"
HANDLE = "@user"

# Quick tests, in the syntax that Python and polars share, of whether the slow ones are needed.
NEAR_AN_ADDRESS = (
    r"[@＠]|[\[({](?i:at)[\])}]| (?i:dot) |\.(?i:com|me)/| (?i:at) [A-Za-z]+ ?\. ?[ciCI]"
)
SEVEN_DIGITS = r"\d(?:[\s()./_‐-―−-]{0,4}\d){6}|\d{5}, ?\d{5}"
MAY_BE_PERSONAL = f"{NEAR_AN_ADDRESS}|{SEVEN_DIGITS}"

# The parts of an address. People also write `name [at] host dot com`, to hide it from programs.
_NAME = r"(?<![\w.%+-])(?:[od]')?[\w.%+-]++"
_DOT = r"(?:\.| \. | dot | ?[\[({]dot[\])}] ?)"
_ENDING = rf"(?:{_DOT}(?:com|in|org|net|edu|gov|co|io|ac|uk|me|info)\b)+"
_PROVIDER = r"(?:gmail|yahoo|hotmail|outlook|rediffmail|protonmail|icloud)"
# What follows an @ in a price or a time, as in `2@Rs50` and `@5pm`.
_AMOUNT = r"(?:rs|inr|usd)(?![a-z_])|\d[\d.,:]{0,20}+(?:[ap]m|k|kg|km|rs|baje|st|nd|rd|th)?(?!\w)"
_KDE_MARKER = r"(?:title|info|label|action|item|option)\b(?![.-]\w)"  # as in @title:window
_EMAIL = re.compile(
    rf"{_NAME}(?:"
    # Any way to write the @, and a domain with a well-known ending.
    rf"(?:[@＠]| @ | ?[\[({{]at[\])}}] ?)[\w-]++(?:{_DOT}[\w-]++){{0,3}}?{_ENDING}"
    # A tokeniser has put spaces in: name @ host. com
    r"|(?: @ ?|@)[\w-]++(?:\. ?[\w-]++){0,2}?\. (?-i:com|org|net|edu|gov)\b"
    # A bare `at` or a spaced @ needs a well-known provider, or else a spelt-out dot.
    rf"| at {_PROVIDER}{_ENDING}|(?: @ ?|@ ){_PROVIDER}(?:{_ENDING}|\b)"
    r"| at [\w-]++ dot (?:com|in|org|net|edu)\b"
    # Any domain, or none: a payment address has none.
    rf"|(?<=[\w.%+-]{{2}})[@＠](?!{_AMOUNT}|user\b|{_KDE_MARKER})[a-z\d][a-z\d-]++(?:\.[a-z\d-]++)*"
    r"|[@＠](?:[\w-]++\.)+[a-z]{2,})",
    re.IGNORECASE,
)
_HANDLE = re.compile(
    rf"[@＠](?!(?i:{_AMOUNT})|user\b|{_KDE_MARKER})"
    # It ends with its script, since people type the next word straight after it.
    rf"(?:[A-Za-z\d_À-ɏ]++(?:[.-][a-z\d_][A-Za-z\d_]*+)*|[\w{INDIC_LETTERS_AND_DIGITS}]++)"
)
# A link to someone's page. The group holds the site, which stays. pic.twitter.com is a picture.
_PROFILE = re.compile(
    r"\b(?<!pic\.)((?:(?:instagram|twitter|x|facebook|fb|tiktok|github|snapchat|linkedin)\.com|t\.me)"
    r"/(?:in/|add/)?)[\w-]++(?:\.[\w-]++)*",
    re.IGNORECASE,
)


def mask(*texts: str) -> list[str]:
    """Return the sides of one pair with their personal data masked.

    What either side shows about a number counts for both.
    """
    masked = [_mask_addresses(text) for text in texts]
    if not any(re.search(SEVEN_DIGITS, text) for text in masked):
        return masked

    from jodi.text.personal.phones import mask_phones  # its patterns are slow to compile

    return mask_phones(masked)


def _mask_addresses(text: str) -> str:
    if not re.search(NEAR_AN_ADDRESS, text):
        return text
    text = _EMAIL.sub(EMAIL, text)
    text = _HANDLE.sub(HANDLE, text)
    return _PROFILE.sub(r"\1user", text)
