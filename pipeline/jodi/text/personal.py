"""Mask phone numbers, e-mail addresses and user handles."""

import re
from itertools import pairwise

PHONE, EMAIL, HANDLE = "[phone]", "[email]", "@user"

# Quick tests, in the syntax that Python and polars share, of whether the slow ones are needed.
_NEAR_AN_ADDRESS = (
    r"[@＠]|[\[({](?i:at)[\])}]| (?i:dot) |\.(?i:com|me)/| (?i:at) [A-Za-z]+ ?\. ?[ciCI]"
)
_SEVEN_DIGITS = r"\d(?:[ ().‐–—-]{0,3}\d){6}"
MAY_BE_PERSONAL = f"{_NEAR_AN_ADDRESS}|{_SEVEN_DIGITS}"

_NAME = r"(?<![\w.%+-])(?:[od]')?[\w.%+-]++"
_DOT = r"(?:\.| \. | dot | ?[\[({]dot[\])}] ?)"
_ENDING = rf"(?:{_DOT}(?:com|in|org|net|edu|gov|co|io|ac|uk|me|info)\b)+"
_PROVIDER = r"(?:gmail|yahoo|hotmail|outlook|rediffmail|protonmail|icloud)"
_AMOUNT = r"(?:rs|inr|usd)(?![a-z_])|\d[\d.,:]{0,20}+(?:[ap]m|k|kg|km|rs|baje|st|nd|rd|th)?(?!\w)"
_EMAIL = re.compile(
    rf"{_NAME}(?:(?:[@＠]| @ | ?[\[({{]at[\])}}] ?)[\w-]++(?:{_DOT}[\w-]++){{0,3}}?{_ENDING}"
    rf"| at {_PROVIDER}{_ENDING}|(?: @ ?|@ ){_PROVIDER}(?:{_ENDING}|\b)"
    rf"| at [\w-]++ dot (?:com|in|org|net|edu)\b"
    # Any domain, or none: a payment address has none.
    rf"|(?<=[\w.%+-]{{2}})[@＠](?!{_AMOUNT}|user\b)[a-z\d][a-z\d-]++(?:\.[a-z\d-]++)*"
    r"|[@＠](?:[\w-]++\.)+[a-z]{2,})",
    re.IGNORECASE,
)
_HANDLE = re.compile(
    rf"[@＠](?!(?i:{_AMOUNT})|user\b)[\w\u0900-\u0963\u0966-\u0dff]++(?:[.-][a-z\d_]\w*+)*"
)
_PROFILE = re.compile(
    r"\b(?<!pic\.)((?:(?:instagram|twitter|x|facebook|fb|tiktok|github|snapchat|linkedin)\.com|t\.me)"
    r"/(?:in/|add/)?)[\w-]++(?:\.[\w-]++)*",
    re.IGNORECASE,
)

_DIGITS = re.compile(
    r"(?:\(?\+ ?|\((?=\d{2,5}\)))?\d(?:(?:[ .‐–—-]| [-–] |\) ?-?| ?\((?=\d{1,5}\)))?\d)*+"
)
_MONEY = r"rs|inr|usd|rupees?|rupa(?:y|ye|iye)|dollars?|tyngka|रु|रुप[एय]े?|रूप[एय]े?|రూ|రూపాయలు"
_ALONE = r"(?<!\d)(?<!\d[./-])"
_NOT_A_PHONE = re.compile(
    r"(?=[\d₹$€£¥riudtरర])(?:"  # how each case starts: a quick way past other letters
    rf"(?:[₹$€£¥]|(?<!\w)(?:{_MONEY}|isbn)[.:]?) ?-?\d[\d,]*+(?:[.-]\d++)*"  # prices
    rf"|(?<![\d,.])\d[\d,.]*+(?:-\d++)? ?(?:/-|%|(?:{_MONEY})(?![\w\u0900-\u0dff])(?!\.? ?\d))"
    r"|(?<!\d)\d{1,3}(?:,\d{2,3})++(?!\d)"
    rf"|{_ALONE}(?:[0-3]?\d([./-])[0-3]?\d\1(?:\d\d){{1,2}}|[12]\d{{3}}([./-])[01]?\d\2[0-3]?\d)"
    r"(?!\d|\.\d|-\d\d(?![./-]))"  # dates
    r"|(?<!\d)(?<!\d )[0-3]?\d( [./-] | )[01]?\d\3(?:19|20)\d\d(?!\d)"
    r"|(?<!\d)\d\d?(?::\d\d)++(?!\d)"  # times
    r"|(?<![\d.])[0-2]?\d\.[0-5]\d(?!\.?\d)"
    r"|(?<![\d.+])\d{1,2}\.\d++(?!\.\d))",  # fractions
    re.IGNORECASE,
)
_ABOUT_CALLING = re.compile(
    r"\b(?:call|phone|mobile|mob|cell|whatsapp|contact|dial|landline|tel|ph|number|sms|fax)\b"
    "|फ़?ोन|नंबर|नम्बर|कॉल|मोबाइल|संपर्क|ఫోన్|నంబర్|నెంబర్|కాల్|మొబైల్",
    re.IGNORECASE,
)


def mask(*texts: str) -> list[str]:
    """Mask the sides of one pair. A word about calling on either side counts for both."""
    masked = []
    for text in texts:
        if re.search(_NEAR_AN_ADDRESS, text):
            text = _PROFILE.sub(r"\1user", _HANDLE.sub(HANDLE, _EMAIL.sub(EMAIL, text)))
        if re.search(_SEVEN_DIGITS, text):
            text = _mask_phones(text, texts)
        masked.append(text)
    return masked


def _mask_phones(text: str, context: tuple[str, ...]) -> str:
    # Blanked first, so that a date and the time after it do not add up to ten digits.
    blanked = _NOT_A_PHONE.sub(lambda found: "x" * len(found[0]), text)
    pieces, done = [], 0
    for found in _DIGITS.finditer(blanked):
        if _is_phone(found[0], context):
            pieces += [text[done : found.start()], PHONE]
            done = found.end()
    return "".join([*pieces, text[done:]])


def _is_phone(run: str, context: tuple[str, ...]) -> bool:
    groups = re.findall(r"\d+", run)
    count = sum(map(len, groups))
    if count < 7 or "+" in run:
        return count >= 7
    about_calling = any(map(_ABOUT_CALLING.search, context))
    numbers = [int(group[-18:]) for group in groups]
    are_years = all(1800 < number < 2100 for number in numbers)
    is_a_list = len(numbers) > 3 and all(before < after for before, after in pairwise(numbers))
    are_round = all(number % 100 == 0 for number in numbers)
    if are_years or (is_a_list and not about_calling):
        return False
    if count >= 10:
        return about_calling or not are_round or (len(groups[0]) == 10 and numbers[0] % 10**6 != 0)
    return about_calling and not are_round
