"""Find what must come out exactly as it was typed: links, codes, placeholders, tags and marks.

This runs before the normaliser, which would spoil the `&amp;` in a link or the spaces in code.
"""

import re

from jodi.models.translate.preparing.carried import PLACEHOLDERS, Carried, Kind
from jodi.text.numbers import LETTER

_PICTURE = "\u2190-\u21ff\u2300-\u27bf\u2900-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff"
_EMOJI = (
    rf"(?:[#*0-9]\ufe0f?\u20e3|[©®‼⁉™ℹ]\ufe0f|[{_PICTURE}])"
    rf"[{_PICTURE}\u200d\ufe0f\U000e0020-\U000e007f]*+"
)

# Brackets belong to a link only in pairs, and a sentence's last mark does not.
_IN_A_LINK = r"(?:[^\s<>\"“”()\[\]।॥]|\([^\s()<>]*\)|\[[^\s\[\]<>]*\](?!\())"
_PATH = rf"{_IN_A_LINK}*(?<![.,;:!?'’*~])"
_LABEL = r"[A-Za-z0-9][A-Za-z0-9-]*+"
# Only endings that are no word, since people leave out the space after a full stop.
_DOMAIN = r"(?i:com|org|net|edu|gov|info|biz|io|ai|app|dev|xyz|ly|gl|uk|tv)|in|co"
_LINK = (
    rf"(?i:https?://){_PATH}|(?<![A-Za-z0-9@#.+-])(?:"
    rf"(?i:s?ftp://|file://|ssh://|upi://|www\.|mailto:|tel:)(?=[\w+/]){_PATH}"
    r"|[A-Za-z0-9][\w.+-]*+@[\w-]+(?:\.[\w-]+)*"
    rf"|(?:{_LABEL}\.){{1,5}}(?:[A-Za-z]{{2,12}}(?::\d+)?/(?=[\w@~#?]){_PATH}"
    rf"|(?:{_DOMAIN})\b(?::\d+)?(?:[/?#](?=\S){_PATH})?/?)"
    rf"|(?<![\w&])[@#](?=_|{LETTER})(?:\w|{LETTER})+"
    r")"
)

_FILE_TYPES = "pdf|docx?|xlsx?|pptx?|txt|csv|json|xml|html?|md|py|js|png|jpe?g|gif|mp[34]|zip|exe"
_PLACEHOLDER = (
    r"\{\{[^{}]{1,60}\}\}|[$%#]?\{[\w.:!,<>^%\[\] -]{0,40}\}|\$\(\w+\)|\$[A-Za-z_]\w+"
    r"|(?<!\d)%(?:\(\w+\)|\d+\$)?[-+0#]?\d*(?:\.\d+)?(?:hh|ll|[hlzL])?[A-Za-z@](?![a-z]{2})"
    r"|(?<![\w%])%(?:\d\d?(?![\d.,]\d)|[A-Z_]{2,}%)|%%"
    r"|\[(?:phone|email|\^\w+|\d+)\]|\\[nt]|(?:&[lg]t;)[^\s&]*+(?:&gt;)?"
    r"|(?<!\S):[a-z_][a-z_\d+-]+:"
)
_UNITS = "AM|PM|ST|ND|RD|TH|K|M|B|L|CR|MN|BN|KG|KM|[KMGT]B|[KMG]W|[KMG]?Hz|Cr|Rs|Kg|Km|Am|Pm"
_CODE = (
    r"(?<![A-Za-z0-9\\])(?:"
    rf"(?:[A-Za-z]:\\|~/|(?<!\S)/(?=\w+/))[\w./\\-]*\w|[\w./-]{{0,80}}\w\.(?:{_FILE_TYPES})"
    # snake_case, but not a menu's Mi_nimize, or a line break as Excel writes it.
    r"|(?![A-Z][a-z]*_[a-z]+\b)[A-Za-z][A-Za-z0-9]*+(?:(?!_x00)_[A-Za-z0-9]++)+"
    r"|[CF](?:\+\+|#)|\w{0,40}+[™®](?!\ufe0f)"
    # Letters with digits, but not 9PM, Rs500, Apollo-11, or the gr8 and 2moro of a chat.
    rf"|(?!(?:\d+(?:{_UNITS})|(?i:rs|inr|usd)\d+)(?![A-Za-z0-9]))"
    r"(?:(?=[A-Za-z0-9/-]{0,40}?(?:[A-Z]\d|\d[A-Z]|[A-Z][a-z]+\d|[a-z]\d\d|\d[a-z]+\d))"
    r"(?![A-Za-z]+-\d+(?![\w/-])|\d+(?:[ap]m|st|nd|rd|th)\b)"
    r"|(?=[A-Z]+[-/]\d|v\d+\.\d))"
    r"[A-Za-z0-9]++(?:[-/][A-Z0-9][A-Za-z0-9]*+|(?<=\d)\.\d++)*+"
    r")(?![A-Za-z0-9])"
)
_SOURCE_CODE = (
    r"(?P<ticks>`+)[^`]{1,500}(?P=ticks)|<!--.{0,2000}?-->|<(?:[a-z]+:|[\w.]+@)[^\s<>]+>"
    r"|<(?P<element>(?i:code|kbd|samp|script|style))\b[^<>]*>.{0,2000}?</(?P=element)>"
    r"|\\[*_`#\[\]|]"
)
_TAG = (
    r"<(?P<slash>/)?(?P<name>[A-Za-z][\w:-]*+|\d+(?=/?>))"
    r"(?:\s++[\w:@.-]++(?:\s*=\s*(?:\"[^\"]*+\"|'[^']*+'|[^\s<>\"']++))?)*+\s*+/?>"
)
_LINK_END = r"\](?:\((?:[^()\s]|\([^()\s]*\))*+(?: \"[^\"]*\")?\)|\[[\w -]{0,40}\])"

_ANYTHING = re.compile(
    r"_x00[01][0-9A-Fa-f]_|"  # left for the normaliser
    rf"(?P<code>{_SOURCE_CODE})|(?P<tag>{_TAG})|(?P<link_end>{_LINK_END})|(?P<link>{_LINK})"
    rf"|(?P<emoji>{_EMOJI})|(?P<verbatim>{_PLACEHOLDER}|{_CODE}|[{PLACEHOLDERS}])"
    r"|(?P<link_start>!?\[)|(?P<emphasis>\*{1,3}|_{1,3}|~~)|(?P<bar>\|)"
)
# Most lines are plain words, and skip the slow pattern.
_MAY_HOLD_ANY = re.compile(r"[^A-Za-z\u0900-\u0dff ,.'\"?!;()‘’“”–—-]|\.[A-Za-z]")
_KINDS = {"code": Kind.VERBATIM, "verbatim": Kind.VERBATIM, "link": Kind.LINK, "emoji": Kind.EMOJI}
_BLOCK_TAGS = re.compile(
    r"(?i)br|hr|p|div|h[1-6]|[uod]l|li|d[td]|table|t[rdh]|t(?:head|body|foot)|blockquote|title"
    r"|html|head|body|section|article|header|footer|nav|option|caption|figcaption|pre"
)
_INLINE_TAGS = re.compile(r"(?i)a|b|i|u|s|em|strong|span|font|mark|small|su[bp]|label|button")
_MOST_OPEN = 20  # marks that wait for a partner


def hold_verbatim(line: str, carried: Carried) -> str:
    """Return the line with a placeholder for each such thing."""
    if not _MAY_HOLD_ANY.search(line):
        return line
    pieces: list[str] = []
    waiting: list[tuple[str, int]] = []  # each open mark's name, and its index in `pieces`
    tags: dict[int, Kind] = {}  # what each tag is, should it find no partner
    done = 0
    for found in _ANYTHING.finditer(line):
        pieces += [line[done : found.start()], found[0]]
        done, index, group = found.end(), len(pieces) - 1, found.lastgroup
        if group in _KINDS:
            pieces[index] = carried.hold(_KINDS[group], found[0])
        elif group == "bar":
            if line.lstrip().startswith("|"):  # a row of a Markdown table
                pieces[index] = carried.hold(Kind.BREAK, "|")
        elif group == "tag" and _BLOCK_TAGS.fullmatch(found["name"]):
            pieces[index] = carried.hold(Kind.BREAK, found[0])
        elif group:
            if group == "tag":
                is_mark = found["slash"] or _INLINE_TAGS.fullmatch(found["name"])
                tags[index] = Kind.BREAK if is_mark else Kind.VERBATIM
            if (opening := _pair_up(found, index, waiting)) is not None:
                pieces[opening], pieces[index] = carried.hold_pair(pieces[opening], found[0])
                tags.pop(opening, None)
                tags.pop(index, None)
            elif group == "link_end" and found[0].startswith("]("):
                pieces[index] = carried.hold(Kind.BREAK, found[0])
    for index, kind in tags.items():
        pieces[index] = carried.hold(kind, pieces[index])
    return "".join([*pieces, line[done:]])


def _pair_up(mark: re.Match[str], index: int, waiting: list[tuple[str, int]]) -> int | None:
    """Return the index of the mark that this one closes. One that opens joins `waiting`."""
    if mark.lastgroup == "tag":
        name, closes = mark["name"].lower(), bool(mark["slash"])
        opens = not closes and not mark[0].endswith("/>")
    elif mark.lastgroup == "emphasis":
        line, name = mark.string, mark[0]
        before, after = line[mark.start() - 1 : mark.start()], line[mark.end() : mark.end() + 1]
        opens = bool(after.strip()) and not re.fullmatch(rf"\d|{LETTER}", before)
        closes = bool(before.strip()) and (len(name) > 1 or not after.isalnum())
    else:
        name, closes = "[", mark.lastgroup == "link_end"
        opens = not closes
    names = [open_name for open_name, _ in waiting]
    if closes and name in names:
        # Marks opened since then would overlap this pair, so they stay single.
        depth = len(names) - 1 - names[::-1].index(name)
        opening = waiting[depth][1]
        del waiting[depth:]
        return opening
    if opens:
        waiting.append((name, index))
        del waiting[:-_MOST_OPEN]
    return None
