"""Markdown: the text of each paragraph, heading and cell is translated, and the rest stays."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token

from jodi.models.translate.documents.passages import (
    Document,
    Mark,
    Passage,
    Piece,
    has_words,
    written,
)
from jodi.models.translate.documents.web_page import cut_web_page, inline_mark
from jodi.reading.documents.markdown import markdown_parser, without_front_matter

_SPECIAL = r"[\\`*_\[\]<>|~&!]"
_STARTS_A_BLOCK = re.compile(r"^( *\d*)((?<=\d)[.)](?= |$)|(?<!\d)(?:[-+*#=]+(?= |$)|>|~~~|```))")
_TASK_OR_NOTE = re.compile(r"\[(?:[ xX]|![A-Z]+)\](?=\s|$)\s*|\[\^[^\]\s]+\]:\s*")


def cut_markdown(text: str) -> Document:
    """Cut a file into passages. A paragraph that was wrapped becomes one line."""
    parser = _parser()
    references: dict[str, object] = {}
    tokens = parser.parse(without_front_matter(text), references)
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    document: Document = []
    done = 0
    in_a_cell = False
    for token in tokens:
        in_a_cell = token.type in ("th_open", "td_open") or (in_a_cell and token.type == "inline")
        if token.type not in ("inline", "html_block") or not (token.map and token.content.strip()):
            continue
        content = token.content.replace("|", r"\|") if in_a_cell else token.content
        within = max(done, line_starts[token.map[0]]), line_starts[token.map[1]]
        if not (lines := _find_lines(text, content, *within)):
            continue
        start, end = lines[0][0], lines[-1][1]
        # What leads each later line, such as the mark of a quotation.
        margin = text[lines[0][1] : lines[1][0]].rpartition("\n")[2] if lines[1:] else ""
        if token.type == "inline":
            parts = _cut_inline(content, parser, references, f"\n{margin}", in_a_cell)
        else:
            page = cut_web_page(content.strip())
            parts = [p.replace("\n", f"\n{margin}") if isinstance(p, str) else p for p in page]
        if any(isinstance(part, Passage) for part in parts):
            document += [text[done:start], *parts]
            done = end
    return [*document, text[done:]]


def _parser() -> MarkdownIt:
    """Return the reader's parser, set to keep links, escapes and entities as they were typed."""
    parser = markdown_parser().disable("text_join")
    parser.options["store_labels"] = True
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    return parser


def _find_lines(text: str, content: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return where each line of a block's content begins and ends in the file."""
    places: list[tuple[int, int]] = []
    for line in content.strip().split("\n"):
        # The second of two lines keeps its indent, so that HTML keeps that of its `pre`.
        wanted = line if places and text.find(line, start, end) >= 0 else line.strip()
        at = text.find(wanted, start, end)
        if at < 0:
            return []
        start = at + len(wanted)
        places.append((at, start))
        start += text[start : start + 1] == "\n"
    return places


def _cut_inline(
    content: str, parser: MarkdownIt, references: dict[str, object], newline: str, in_a_cell: bool
) -> Document:
    """Make a passage of one block's content. `newline` is what a line break within it becomes."""
    box = _TASK_OR_NOTE.match(content)
    lead = box[0].replace("\n", newline) if box else ""
    (inline,) = parser.parseInline(content[box.end() if box else 0 :], references)
    pieces = list(_pieces(inline.children or [], newline))
    if not has_words(pieces):
        return []
    # A sign that the text has does no harm, and one that a model brings in might.
    typed = "".join(piece for piece in pieces if isinstance(piece, str))
    safe = set(typed + "!") - {"|"} if in_a_cell else set(typed + "!")
    return [lead, Passage(pieces, partial(_write, safe=safe))]


def _pieces(tokens: list[Token], newline: str) -> Iterator[Piece]:
    links: list[Token] = []
    for token in tokens:
        kind, _, edge = token.type.rpartition("_")
        if links and links[-1].markup == "autolink" and token.type != "link_close":
            yield Mark(f"<{token.content}>")
        elif token.type == "text":
            yield token.content
        elif token.type == "softbreak":
            yield " "
        elif token.type == "hardbreak":
            yield Mark(f"  {newline}", "break", closes=True)
        elif token.type == "text_special":
            is_plain = token.content == "&" or not re.match(_SPECIAL, token.content)
            yield token.content if is_plain else Mark(token.markup)
        elif token.type == "code_inline":
            space = " " if re.search(r"^`|`$|^ .*\S.* $", token.content) else ""
            yield Mark(f"{token.markup}{space}{token.content}{space}{token.markup}")
        elif token.type == "html_inline":
            yield inline_mark(token.content.replace("\n", " "))
        elif token.type == "image":
            yield Mark(f"![{' '.join(token.content.split())}{_link_end(token, 'src')}")
        elif token.type == "link_open":
            links.append(token)
            if token.markup != "autolink":
                yield Mark("[", "link")
        elif token.type == "link_close":
            if (link := links.pop()).markup != "autolink":
                yield Mark(_link_end(link, "href"), "link", closes=True)
        else:  # emphasis, and the like
            yield Mark(token.markup, kind, closes=edge == "close")


def _link_end(link: Token, attribute: str) -> str:
    """Write what follows a link's text. A bare `[label]` gets its label, as its text changes."""
    if label := link.meta.get("label"):
        return f"][{label.lower()}]"
    address = str(link.attrs[attribute])
    if " " in address or address.count("(") != address.count(")"):
        address = f"<{address}>"
    title = str(link.attrs.get("title", "")).replace('"', r"\"")
    return f']({address} "{title}")' if title else f"]({address})"


def _write(pieces: list[Piece], safe: set[str]) -> str:
    def escape(text: str) -> str:
        return re.sub(_SPECIAL, lambda sign: sign[0] if sign[0] in safe else rf"\{sign[0]}", text)

    return _STARTS_A_BLOCK.sub(r"\1\\\2", written(pieces, escape))
