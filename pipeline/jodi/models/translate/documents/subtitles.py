"""Subtitles: each sentence is translated whole, and shared out again among the cues that had it.

Numbers, times, settings, notes, styles and speakers' names stay as they were typed.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

from jodi.models.translate.documents.passages import (
    Document,
    Mark,
    Passage,
    Piece,
    has_words,
    written,
)
from jodi.reading.documents.subtitles import TAG, Turn, group_turns, speakers_names

_TIME = r"(?:(\d+):)?(\d\d?):(\d\d?)[.,](\d{1,3})"
_CUE = re.compile(
    rf"(?m)^ *{_TIME} *--> *{_TIME}.*\n(?P<text>(?:(?!\d+ *\n.*-->|.*-->).*\S.*\n?)*)"
)
_TAGS = rf"(?:(?:{TAG.pattern})\s*)*"
_NEW_SPEAKER = r"(?:[-–—]|>>)+(?!\d) *|<v[ .][^<>\n]*>\s*"
_STARTS_A_TURN = re.compile(rf"(?m)^(?= *{_TAGS}(?:{_NEW_SPEAKER}))")
# What stands round a turn's words: tags, and the dash of a new speaker.
_WRAPPED = re.compile(rf"(?s)(\s*{_TAGS}(?:{_NEW_SPEAKER})?{_TAGS})(.*?)(\s*{_TAGS})")
# Between two turns of a sentence, with the dots that would seem to end it.
_RUNS_ON = re.compile(r"(?:\.{2,}|…)?\0(?:\.{2,}|…)?")


@dataclass(frozen=True)
class _Spoken(Turn):
    """A turn, with where its words are in the file."""

    place: tuple[int, int]


def cut_subtitles(text: str) -> Document:
    """Cut an .srt or .vtt file into a passage for each sentence, however many cues it runs over."""
    is_vtt = text.lstrip().startswith("WEBVTT")
    document: Document = []
    done = 0
    for group in group_turns(_without_names(list(_turns(text)), text)):
        said = [text[slice(*turn.place)] for turn in group]
        between = [text[one.place[1] : other.place[0]] for one, other in pairwise(group)]
        pieces = _pieces(_RUNS_ON.sub(" ", "\0".join(said)), is_vtt)
        if has_words(pieces):
            write = partial(_write, said=said, between=between, is_vtt=is_vtt)
            document += [text[done : group[0].place[0]], Passage(pieces, write)]
            done = group[-1].place[1]
    return [*document, text[done:]]


def _turns(text: str) -> Iterator[_Spoken]:
    for number, cue in enumerate(_CUE.finditer(text)):
        start, end = _seconds(*cue.groups()[:4]), _seconds(*cue.groups()[4:8])
        edges = [found.start() for found in _STARTS_A_TURN.finditer(text, *cue.span("text"))]
        for first, last in pairwise(sorted({*cue.span("text"), *edges})):
            wrapped = _WRAPPED.fullmatch(text, first, last)
            assert wrapped  # it matches any text
            place = wrapped.span(2)
            if TAG.search(wrapped[2]):  # a tag at its edge may have its partner within
                place = _with_tags(wrapped)
            if words := " ".join(TAG.sub("", wrapped[2]).split()):
                yield _Spoken(words, number, start, end, first in edges, place)


def _with_tags(wrapped: re.Match[str]) -> tuple[int, int]:
    """Return the place of a turn's words and of the tags round them, but for its speaker's."""
    speaker = re.match(rf"\s*(?:\{{\\[^{{}}]*\}}\s*)*(?:{_NEW_SPEAKER})?", wrapped[0])
    assert speaker  # it matches nothing, too
    whole = wrapped[0].rstrip().removesuffix("</v>")
    return wrapped.start() + speaker.end(), wrapped.start() + len(whole)


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str) -> float:
    return 3600 * int(hours or 0) + 60 * int(minutes) + float(f"{seconds}.{fraction}")


def _without_names(turns: list[_Spoken], text: str) -> list[_Spoken]:
    """Leave the speakers' names out of the turns, so that they stay as they are."""
    result = []
    for turn, name in zip(turns, speakers_names(turns), strict=True):
        start, end = turn.place
        if name and text.startswith(name, start):
            place = start + len(name), end
            turn = _Spoken(
                turn.text.removeprefix(name), turn.cue, turn.start, turn.end, True, place
            )
        result.append(turn)
    return result


def _pieces(said: str, is_vtt: bool) -> list[Piece]:
    pieces: list[Piece] = []
    for index, part in enumerate(re.split(f"({TAG.pattern})", said)):
        if index % 2:
            name = re.match(r"</?([a-zA-Z]+)|", part)
            pieces.append(Mark(part, (name and name[1]) or "!", closes=part.startswith("</")))
        else:
            pieces.append(html.unescape(part) if is_vtt else part)
    return pieces


def _write(pieces: list[Piece], said: list[str], between: list[str], is_vtt: bool) -> str:
    """Give each turn, and each of its lines, the share of the words that it had."""
    escape = partial(html.escape, quote=False) if is_vtt else lambda text: text.replace("-->", "->")
    words = _words(written(pieces, escape)) or ["…"]
    shares = _share_out(words, list(map(len, said)))
    texts = []
    for share, original in zip(shares, said, strict=True):
        lengths = list(map(len, original.split("\n")))[: len(share)]
        texts.append("\n".join(" ".join(line) for line in _share_out(share, lengths)))
    return "".join(text + gap for text, gap in zip(texts, [*between, ""], strict=True))


def _words(text: str) -> list[str]:
    """Cut at spaces, but not between two tags of a pair, which have to stay in one cue."""
    words = [""]
    depth = 0
    for part in re.findall(rf"{TAG.pattern}|.", text):
        if part == " " and depth <= 0:
            words.append("")
            continue
        words[-1] += part
        if re.match("</?[a-zA-Z].*>", part):
            depth += -1 if part.startswith("</") else 1
    return list(filter(None, words))


def _share_out(words: list[str], lengths: list[int]) -> list[list[str]]:
    """Cut words into runs in proportion to `lengths`. Too few for that are shown in every run."""
    if len(words) < len(lengths):
        return [words] * len(lengths)
    ends = list(accumulate(map(len, words)))
    cuts = [0]
    for index, so_far in enumerate(accumulate(lengths[:-1]), 1):
        wanted = so_far / sum(lengths) * ends[-1]
        allowed = range(cuts[-1] + 1, len(words) - (len(lengths) - index) + 1)
        cuts.append(min((abs(ends[cut - 1] - wanted), cut) for cut in allowed)[1])
    return [words[start:end] for start, end in pairwise([*cuts, len(words)])]
