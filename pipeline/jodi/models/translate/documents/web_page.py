"""HTML: every tag, comment and script stays as it was typed, and the text between is translated.

The reader of documents parses a page into a tree, which cannot be written back unchanged.
"""

import html
import re
from functools import partial
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import NamedTuple

from jodi.models.translate.documents.passages import (
    Document,
    Mark,
    Passage,
    Piece,
    has_words,
    written,
)
from jodi.reading.documents.web_page import INLINE

_INLINE = {*INLINE, "del", "s", "strike", "math", "svg"}
_VOID = {
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
}  # fmt: skip
_NOT_TRANSLATED = {
    "script",
    "style",
    "pre",
    "code",
    "kbd",
    "samp",
    "var",
    "textarea",
    "svg",
    "math",
}
_DECLARED_ENCODING = re.compile(
    r"""(?i)(<meta\b[^<>]*charset\s*=\s*["']?|<\?xml[^<>]*encoding=["'])([\w-]+)"""
)


class _Token(NamedTuple):
    offset: int
    tag: str = ""  # "" for text, and "!" for a comment or a declaration
    closes: bool = False
    is_void: bool = False
    is_kept: bool = False  # whether what it encloses is not to be translated


class _Tokeniser(HTMLParser):
    """Notes where each tag and each run of text begins."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.tokens: list[_Token] = []
        self.feed(text)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").lower() for name, value in attrs}
        is_marked = values.get("translate") == "no" or "notranslate" in values.get("class", "")
        # On a whole page, that mark is meant for browsers.
        is_kept = tag in _NOT_TRANSLATED or (is_marked and tag not in ("html", "body"))
        self._note(_Token(0, tag, is_void=tag in _VOID, is_kept=is_kept and tag not in _VOID))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note(_Token(0, tag, is_void=True))

    def handle_endtag(self, tag: str) -> None:
        self._note(_Token(0, tag, closes=True))

    def handle_data(self, data: str) -> None:
        self._note(_Token(0))

    def handle_comment(self, data: str) -> None:
        self._note(_Token(0, "!"))

    def handle_decl(self, decl: str) -> None:
        self._note(_Token(0, "!"))

    def handle_pi(self, data: str) -> None:
        self._note(_Token(0, "!"))

    def unknown_decl(self, data: str) -> None:
        self._note(_Token(0, "!"))

    def _note(self, token: _Token) -> None:
        line, column = self.getpos()
        self.tokens.append(token._replace(offset=self._line_starts[line - 1] + column))


def cut_web_page(text: str) -> Document:
    """Cut a page, or a part of one, into a passage for each paragraph, heading, item and cell."""
    document: Document = []
    run: list[Piece] = []
    for token, raw in _elements(text):
        if not token.tag:
            run.append(raw)
        elif token.tag in _INLINE:
            stands_alone = token.is_void or token.is_kept
            run.append(Mark(raw, "" if stands_alone else token.tag, token.closes))
        else:
            document += _as_passage(run)
            document.append(raw if token.is_kept else _DECLARED_ENCODING.sub(_as_utf8, raw))
            run = []
    return document + _as_passage(run)


def inline_mark(tag: str) -> Mark:
    """Return the mark of one tag that stands among the words of another format."""
    (token, *_) = [*_Tokeniser(tag).tokens, _Token(0, "!")]
    if token.tag in _INLINE and token.is_void:
        return Mark(tag)
    return Mark(tag, token.tag or "!", token.closes)


def _elements(text: str) -> list[tuple[_Token, str]]:
    """Return each token with its source. An element that is not translated is one token."""
    tokens = [_Token(0, "!"), *_Tokeniser(text).tokens, _Token(len(text), "!")]
    starts = []
    kept, depth = "", 0
    for token in tokens[:-1]:
        if not depth:
            starts.append(token)
            kept, depth = token.tag, token.is_kept
        elif token.tag == kept and not token.is_void:
            depth += -1 if token.closes else 1
    return [
        (each, text[each.offset : after.offset]) for each, after in pairwise([*starts, tokens[-1]])
    ]


def _as_passage(run: list[Piece]) -> Document:
    """Make a passage of source text and inline marks. The white space at its ends stays."""
    source = written(run)
    pieces = [html.unescape(piece) if isinstance(piece, str) else piece for piece in run]
    if not has_words(pieces):
        return [source]
    before, after = source.removesuffix(source.lstrip()), source.removeprefix(source.rstrip())
    write = partial(written, escape=partial(html.escape, quote=False))
    return [before, Passage(pieces, write), after]


def _as_utf8(declared: re.Match[str]) -> str:
    """The translation is written in UTF-8, whatever its source was in."""
    return declared[0] if declared[2].lower() == "utf-8" else f"{declared[1]}utf-8"
