"""A segment's translation, and how it is written out with all that was carried."""

import re
import unicodedata
from dataclasses import dataclass, field

from jodi.models.translate.finishing.mending import Lost
from jodi.models.translate.preparing.carried import PLACEHOLDER, PLACEHOLDERS, Kind
from jodi.models.translate.preparing.segments import Segment, set_apart

_WOULD_JOIN_A_LINK = re.compile(rf"[^\s.,;:!?।)\"”'’{PLACEHOLDERS}]")


@dataclass
class Draft:
    """A translation of a segment, with placeholders in it."""

    segment: Segment
    text: str
    score: float
    missing: list[Lost] = field(default_factory=list)

    @property
    def output_words(self) -> list[str]:
        """Its words with their items put back. One of them may then hold spaces."""
        return [PLACEHOLDER.sub(self._put_back, word) for word in self.text.split()]

    @property
    def around(self) -> tuple[str, str]:
        """What goes before and after its words."""
        segment = self.segment
        before, after = segment.carried.as_output(segment.before), segment.after
        # A model may write a handle or an emoji that it never saw, and each comes out once.
        for item in segment.carried.find(after, Kind.LINK, Kind.EMOJI) if self.text else ():
            if segment.carried[item].output in self.text:
                after = re.sub(f" ?{item}", "", after)
        return before, segment.carried.as_output(after)

    @property
    def output(self) -> str:
        """The translation as the user gets it."""
        before, after = self.around
        return before + " ".join(self.output_words) + after

    def _put_back(self, place: re.Match[str]) -> str:
        item = self.segment.carried[place[0]]
        if item.kind in (Kind.OPENING, Kind.CLOSING):
            return item.output
        # Whatever touched a link would become part of it. A number or a term can take an ending.
        written = set_apart(item.output, place)
        following = place.string[place.end() : place.end() + 1]
        takes_endings = item.kind in (Kind.NUMBER, Kind.TERM)
        if takes_endings and following and unicodedata.category(following) == "Lo":
            return written.rstrip()
        if item.kind is Kind.LINK and _WOULD_JOIN_A_LINK.match(following):
            return f"{written.rstrip()} "
        return written
