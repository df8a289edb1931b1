"""A line in which each thing that a model cannot spell is held by one placeholder character."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from jodi_formats.errors import JodiError

# Private-use characters, which the normaliser and the spelling map leave alone.
_FIRST, _LAST = 0xF0000, 0x10FFFD
PLACEHOLDERS = f"{chr(_FIRST)}-{chr(_LAST)}"  # for a character class
PLACEHOLDER = re.compile(f"[{PLACEHOLDERS}]")


class Kind(Enum):
    """What sort of thing is carried."""

    LINK = auto()  # or an address, a handle or a hashtag
    VERBATIM = auto()  # a code, a format placeholder or a word in a foreign script
    AMOUNT = auto()  # a number with a sign, a currency or a unit, or a phone number
    NUMBER = auto()  # a plain one that the model got wrong
    TERM = auto()  # of a glossary, or a name that the model got wrong
    EMOJI = auto()
    OPENING = auto()  # a tag or a Markdown mark that has a partner
    CLOSING = auto()
    BREAK = auto()  # a mark that parts the text, such as <br>


# The model is shown a small number, a stand-in, for each of these.
WORDLIKE = {Kind.LINK, Kind.VERBATIM, Kind.AMOUNT, Kind.NUMBER, Kind.TERM}


@dataclass(frozen=True)
class Item:
    """One thing that is carried past the model."""

    kind: Kind
    typed: str  # as it is in the source
    output: str  # as it is in the translation
    partner: str = ""  # the placeholder of the other mark of a pair


class Carried:
    """The items of one line, by placeholder."""

    def __init__(self) -> None:
        self._items: dict[str, Item] = {}

    def __getitem__(self, placeholder: str) -> Item:
        # The normaliser can make a private-use character out of an entity.
        return self._items.get(placeholder) or Item(Kind.VERBATIM, placeholder, placeholder)

    def hold(self, kind: Kind, typed: str, output: str | None = None) -> str:
        """Keep a piece of text, which may hold placeholders itself, and return its placeholder."""
        placeholder = self._next_placeholder()
        written = self.as_output(typed if output is None else output)
        self._items[placeholder] = Item(kind, self.as_typed(typed), written)
        return placeholder

    def hold_pair(self, opening: str, closing: str) -> tuple[str, str]:
        """Keep two marks that belong together, and return their placeholders."""
        first, second = self.hold(Kind.OPENING, opening), self.hold(Kind.CLOSING, closing)
        self._items[first] = Item(Kind.OPENING, opening, opening, second)
        self._items[second] = Item(Kind.CLOSING, closing, closing, first)
        return first, second

    def find(self, text: str, *kinds: Kind) -> list[str]:
        """Return the text's placeholders that are of these kinds, in order."""
        return [found for found in PLACEHOLDER.findall(text) if self[found].kind in kinds]

    def as_typed(self, text: str) -> str:
        """Put the items back into a text as the source has them."""
        return PLACEHOLDER.sub(lambda found: self[found[0]].typed, text)

    def as_output(self, text: str) -> str:
        """Put the items back into a text as the translation is to have them."""
        return PLACEHOLDER.sub(lambda found: self[found[0]].output, text)

    def _next_placeholder(self) -> str:
        if _FIRST + len(self._items) > _LAST:
            raise JodiError(
                f"A line has over {_LAST - _FIRST:,} links, codes, tags and emoji. "
                "Break it into several lines."
            )
        return chr(_FIRST + len(self._items))
