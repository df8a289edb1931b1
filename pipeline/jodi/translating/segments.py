"""What a model cannot write is kept from it, and put back afterwards."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from jodi.languages import Language
from jodi.text.numbers import NUMBER, carry_numbers
from jodi.translating.sentences import split_sentences, split_to_fit

_PICTURE = "\u2190-\u21ff\u2300-\u27bf\u2900-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff"
_EMOJI = (
    rf"(?:[#*0-9]\ufe0f?\u20e3|[©®‼⁉™ℹ]\ufe0f|[{_PICTURE}])"
    rf"[{_PICTURE}\u200d\ufe0f\U000e0020-\U000e007f]*+"
)
_LINK = (
    r"(?<![\w@#.+-])(?:"
    r"(?:(?i:https?|ftp)://|www\.)\S*(?:[^\s.,;:!?।\"'”’)\]>]|\(\w*\))"
    r"|[A-Za-z0-9][\w.+-]*+@[\w-]+(?:\.[\w-]+)+"
    r"|(?:[A-Za-z0-9-]++\.){1,4}(?:com|org|net|edu|gov|in|io)\b(?:/\S*[\w/])?"
    r"|[@#](?!\d)[\w\u0900-\u0963\u0966-\u0dff]+"
    r")|(?<!\S)\S{100,}"  # and whatever is too long for a word
)
# A model would lose the sign, or part the groups of a phone number.
_AMOUNT = (
    rf"(?<![\w.,:/-])(?:[₹$€£] ?(?>{NUMBER.pattern})|(?>{NUMBER.pattern})%"
    r"|\+\d{1,3}(?:[ -]?\d{2,})++|\d{5} \d{5}|\d{1,3}(?:,\d{2,3})++(?![.,]\d))(?!\w)"
)
_CARRIED = re.compile(f"(?P<link>{_LINK}|(?P<amount>{_AMOUNT}))|{_EMOJI}")
_LIST_MARK = re.compile(r"(?:[-*•>]|#{1,6}|\d{1,3}[.)]) ")


@dataclass(frozen=True)
class Segment:
    before: str = ""
    source: str = ""  # for the model, with a number in place of each link or amount
    after: str = ""
    links: dict[str, str] = field(default_factory=dict)

    def restore(self, translation: str) -> str:
        translation, links = carry_numbers(self.source, translation), dict(self.links)
        if links:
            translation = NUMBER.sub(lambda found: _link_for(found, links), translation)
        return " ".join(filter(None, (self.before, translation, *links.values(), self.after)))


def _link_for(number: re.Match[str], links: dict[str, str]) -> str:
    if (link := links.pop(number[0], None)) is None:
        return number[0]
    # Whatever touched a link would become part of it.
    before, after = number.string[: number.start()], number.string[number.end() :]
    gaps = re.search(r"[^ (\"“]$", before), re.match(r"[.,;:!?।)\"”]*[^ .,;:!?।)\"”]", after)
    return " " * bool(gaps[0]) + link + " " * bool(gaps[1])


def segment_line(line: str, language: Language, fits: Callable[[str], bool]) -> list[Segment]:
    mark = _LIST_MARK.match(line)
    segments = [Segment(mark[0].strip())] if mark else []
    for sentence in split_sentences(line[mark.end() if mark else 0 :], language):
        for part in split_to_fit(sentence, fits):
            segment = _segment(part)
            is_text = any(map(str.isalpha, segment.source)) and fits(segment.source)
            segments.append(segment if is_text else Segment(part))
    return segments


def _segment(sentence: str) -> Segment:
    """Emoji at either end stay there, as do links at the last. An emoji within goes to the end."""
    found, start, stop = list(_CARRIED.finditer(sentence)), 0, len(sentence)
    if not found:
        return Segment(source=sentence)
    while found and not found[0]["link"] and not sentence[start : found[0].start()].strip():
        start = found.pop(0).end()
    while found and not found[-1]["amount"] and not sentence[found[-1].end() : stop].strip():
        stop = found.pop().start()
    free = (str(number) for number in count(47, 11) if str(number) not in sentence)
    words, emoji, links, done = [], [], {}, start
    for carried in found:
        if carried["link"]:
            links[stand_in := next(free)] = carried[0]
        else:
            emoji.append(carried[0])
            stand_in = " " * sentence[carried.end()].isalnum()
        words += [sentence[done : carried.start()], stand_in]
        done = carried.end()
    source = " ".join("".join([*words, sentence[done:stop]]).split())
    return Segment(sentence[:start], source, " ".join([*emoji, sentence[stop:]]).strip(), links)
