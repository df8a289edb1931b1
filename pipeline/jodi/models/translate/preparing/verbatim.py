"""Find what must come out exactly as it was typed: links, codes, placeholders, tags and marks.

This runs before the normaliser, which would spoil the `&amp;` in a link or the spaces in code.
"""

import re

from jodi.models.translate.preparing import patterns
from jodi.models.translate.preparing.carried import PLACEHOLDERS, Carried, Kind
from jodi.text.letters import INDIC_BLOCKS, LETTER

# The first alternative that matches wins, so nothing is found inside code, a tag or a link.
_ANYTHING = re.compile(
    r"_x00[01][0-9A-Fa-f]_"  # Excel's debris, which is left for the normaliser
    rf"|(?P<code>{patterns.SOURCE_CODE})"
    rf"|(?P<tag>{patterns.TAG})"
    rf"|(?P<link_end>{patterns.MARKDOWN_LINK_END})"
    rf"|(?P<link>{patterns.LINK})"
    rf"|(?P<emoji>{patterns.EMOJI})"
    rf"|(?P<verbatim>{patterns.FORMAT_PLACEHOLDER}|{patterns.CODE}|[{PLACEHOLDERS}])"
    r"|(?P<link_start>!?\[)|(?P<emphasis>\*{1,3}|_{1,3}|~~)|(?P<bar>\|)"
)
# Most lines are plain words, and skip the slow pattern.
_MAY_HOLD_ANY = re.compile(rf"[^A-Za-z{INDIC_BLOCKS} ,.'\"?!;()‘’“”–—-]|\.[A-Za-z]")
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
        done = found.end()
        index = len(pieces) - 1
        group = found.lastgroup
        if group in _KINDS:
            pieces[index] = carried.hold(_KINDS[group], found[0])
        elif group == "bar":
            if line.lstrip().startswith("|"):  # a row of a Markdown table
                pieces[index] = carried.hold(Kind.BREAK, "|")
        elif group == "tag" and _BLOCK_TAGS.fullmatch(found["name"]):
            pieces[index] = carried.hold(Kind.BREAK, found[0])
        elif group:  # a mark that may have a partner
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
        # As in Markdown, a mark touches the text that it encloses.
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
