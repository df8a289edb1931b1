"""Subtitles: what is said and when, in whole sentences, without tags, sounds and speakers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

import pysubs2

from jodi.reading.documents.paragraphs import Paragraph, ends_a_sentence, text_of
from jodi.reading.documents.wrapping import join_lines, typed_line
from jodi.reading.files.file import File

TAG = re.compile(r"</?[A-Za-z0-9][^<>\n]{0,200}>|\{\\[^{}\n]{0,200}\}")
_VOICE = re.compile(r"<v[ .][^<>\n]{0,200}>")
_SOUND = re.compile(r"\[[^\[\]]*\]|(?m:(?:^|(?<=^-)|(?<=^- ))\([^()]*\)|\([^()]*\) *$)|[♪♫]")
_NEW_SPEAKER = re.compile(r"(?m)^ *(?:[-–—]|>>)+(?!\d) *|(?<=[.?!।]) +[-–] *(?=\D)")
_SPEAKER_NAME = re.compile(r"([^\s\d:]+(?: [^\s:]+)?): +")
_DOTS_AT_START, _DOTS_AT_END = re.compile(r"^(?:\.{2,}|…) *"), re.compile(r" *(?:\.{2,3}|…)$")
_LONGEST_PAUSE = 1.5  # seconds within a sentence, if nothing else shows that it goes on
_LONGEST_MARKED_PAUSE = 5
_FEWEST_FULL_STOPS = 0.2  # as a share of the cues. With fewer, their lack shows nothing


@dataclass(frozen=True)
class Turn:
    """What one speaker says in one cue."""

    text: str
    cue: int
    start: float
    end: float
    is_new_speaker: bool


_AnyTurn = TypeVar("_AnyTurn", bound=Turn)


def read_subtitles(file: File) -> list[Paragraph]:
    """Read an .srt or .vtt file. A paragraph's place is the number of its first cue."""
    turns = _without_names([turn for turn in _turns(file) if any(map(str.isalnum, turn.text))])
    groups = group_turns(turns)
    paragraphs = join_lines([[typed_line(t.text, t.cue) for t in group] for group in groups])
    return [
        replace(paragraph, seconds=(group[0].start, group[-1].end))
        for paragraph, group in zip(paragraphs, groups, strict=True)
    ]


def group_turns(turns: Sequence[_AnyTurn]) -> list[list[_AnyTurn]]:
    """Put together the turns over which a sentence runs on, without the dots that show it."""
    full_stops = sum(ends_a_sentence(turn.text) for turn in turns)
    has_full_stops = full_stops >= _FEWEST_FULL_STOPS * len(turns)
    groups = [[turn] for turn in turns[:1]]
    for turn, following in pairwise(turns):
        if _goes_on(turn, following, has_full_stops):
            last = groups[-1].pop()
            groups[-1].append(replace(last, text=_DOTS_AT_END.sub("", last.text)))
            groups[-1].append(replace(following, text=_DOTS_AT_START.sub("", following.text)))
        else:
            groups.append([following])
    return groups


def speakers_names(turns: Sequence[Turn]) -> list[str]:
    """Return the name that each turn starts with, if it is in capitals or comes several times."""
    names = [_SPEAKER_NAME.match(turn.text) for turn in turns]
    counts = Counter(name[1] for name in names if name)
    return [
        name[0] if name and (name[1].isupper() or counts[name[1]] > 1) else "" for name in names
    ]


def _turns(file: File) -> Iterator[Turn]:
    # The tags go first, since pysubs2 takes a line with two times in tags for a new cue.
    text = TAG.sub("", _VOICE.sub("- ", text_of(file)))
    form = "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    cues = pysubs2.SSAFile.from_string(text, format_=form)
    if text.strip() not in ("", "WEBVTT") and not cues:
        raise file.unreadable("it has no cue with two times")
    shown: list[str] = []
    shown_until = None
    for number, cue in sorted(enumerate(cues, 1), key=lambda numbered: numbered[1].start):
        # pysubs2 leaves a note, or the name of the next cue, after the blank line that ends a cue.
        lines = cue.plaintext.partition("\n\n")[0].split("\n")
        # Captions that scroll up show each line again.
        scrolls = cue.start == shown_until and lines[:1] == shown[-1:]
        shown, shown_until = lines, cue.end
        said = _SOUND.sub("", "\n".join(lines[1:] if scrolls else lines))
        speeches = [" ".join(speech.split()) for speech in _NEW_SPEAKER.split(said)]
        start = cue.start / 1000
        for index, speech in enumerate(speeches):
            end = start + cue.duration / 1000 * len(speech) / max(sum(map(len, speeches)), 1)
            yield Turn(speech, number, start, end, is_new_speaker=index > 0)
            start = end


def _without_names(turns: list[Turn]) -> list[Turn]:
    return [
        replace(turn, text=turn.text.removeprefix(name), is_new_speaker=True) if name else turn
        for turn, name in zip(turns, speakers_names(turns), strict=True)
    ]


def _goes_on(turn: Turn, following: Turn, has_full_stops: bool) -> bool:
    """Tell whether a sentence runs on from one cue to the next."""
    pause = following.start - turn.end
    if pause > _LONGEST_MARKED_PAUSE:
        return False
    is_lower_case = following.text[0].islower()
    if following.is_new_speaker and not is_lower_case:
        return False
    if _DOTS_AT_END.search(turn.text[-10:]):
        return is_lower_case or bool(_DOTS_AT_START.match(following.text))
    if ends_a_sentence(turn.text) or not has_full_stops:
        return False
    return is_lower_case or turn.text.endswith(",") or pause <= _LONGEST_PAUSE
