"""A passage: some sentences of a document, with the marks that stand among their words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count


@dataclass(frozen=True)
class Mark:
    """A tag or the like, exactly as the file has it."""

    raw: str
    name: str = ""  # a mark closes the last open one of its name. One without a name stands alone
    closes: bool = False


Piece = str | Mark  # a string is text, as a reader sees it


@dataclass(frozen=True)
class Passage:
    """Text to translate as a whole. `write` turns its translation into the file's format."""

    pieces: Sequence[Piece]
    write: Callable[[list[Piece]], str]

    @property
    def line(self) -> str:
        """What the translator is given. Each mark is a plain tag there, which it can carry."""
        return " ".join("".join(self._shown).split())

    def translated(self, translation: str) -> str:
        """Return what takes the passage's place in the file."""
        marks = dict(zip(self._shown, self.pieces, strict=True))
        parts = re.split(rf"(</?{self._tag}\d+/?>)", translation)
        return self.write([marks[part] if index % 2 else part for index, part in enumerate(parts)])

    @cached_property
    def _tag(self) -> str:
        """A name for tags that the text itself does not have."""
        text = "".join(piece for piece in self.pieces if isinstance(piece, str))
        return next(
            name for name in ("x" * length for length in count(1)) if f"{name}0" not in text
        )

    @cached_property
    def _shown(self) -> list[str]:
        shown: list[str] = []
        unclosed: list[tuple[str, int]] = []  # each name, with the index of its mark
        for index, piece in enumerate(self.pieces):
            if isinstance(piece, str):
                shown.append(piece)
                continue
            names = [name for name, _ in unclosed]
            if piece.closes and piece.name in names:
                depth = len(names) - 1 - names[::-1].index(piece.name)
                opening = unclosed[depth][1]
                del unclosed[depth:]
                shown[opening] = f"<{self._tag}0{opening}>"
                shown.append(f"</{self._tag}0{opening}>")
                continue
            if piece.name and not piece.closes:
                unclosed.append((piece.name, index))
            # One that finds no partner looks like an end tag, at which a sentence is cut. So it
            # keeps its place among the other marks.
            shown.append(f"</{self._tag}0{index}>" if piece.name else f"<{self._tag}0{index}/>")
        return shown


Document = list[str | Passage]  # a string here is a part of the file that stays as it is


def has_words(pieces: Sequence[Piece]) -> bool:
    """Tell whether there is anything in these pieces to translate."""
    return any(isinstance(piece, str) and any(map(str.isalpha, piece)) for piece in pieces)


def written(pieces: Sequence[Piece], escape: Callable[[str], str] = str) -> str:
    """Join marks and text, with the text escaped for its format."""
    return "".join(piece.raw if isinstance(piece, Mark) else escape(piece) for piece in pieces)
