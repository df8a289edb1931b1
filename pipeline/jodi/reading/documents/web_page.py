"""HTML: the text that a reader sees, without the site's menus and the page's code."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from jodi.reading.documents.paragraphs import Paragraph, is_note_mark, text_of
from jodi.reading.documents.wrapping import typed_line, unwrap
from jodi.reading.files.file import File

_NOT_TEXT = (
    "script, style, noscript, template, svg, math, iframe, object, video, audio, pre code, rt, rp,"
    "del, s, strike, nav, select, button, textarea, [hidden], [aria-hidden=true], [role=search],"
    "[role=navigation], [role=banner], [role=contentinfo], [style*='display:none'],"
    "[style*='display: none'], footer:not(article *, main *, blockquote *)"
)
INLINE = {
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "dfn", "em"),
    *("font", "i", "img", "ins", "kbd", "label", "mark", "nobr", "q", "ruby", "samp"),
    *("small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_LINE_BREAK = "\u2028"
_WHITE_SPACE = re.compile(r"[ \t\n\r\f]+")


def read_web_page(file: File) -> list[Paragraph]:
    """Read an HTML file. A paragraph's place is its number."""
    blocks = enumerate(visible_blocks(text_of(file)), 1)
    return unwrap([[typed_line(line, number) for line in lines] for number, lines in blocks])


def visible_blocks(html: str) -> Iterator[list[str]]:
    """Yield the lines of each paragraph, heading, list item and cell. Only `<br>` ends a line."""
    for nodes in _runs_of_text(LexborHTMLParser(html)):
        if _is_menu_item(nodes):
            continue
        pieces = [""]
        for node in nodes:
            text = _text_of(node)
            if not (_is_within(node, "sup") and is_note_mark(text, pieces[-1])):
                pieces.append(text)
        # Two breaks in a row are how many pages start a paragraph.
        for block in re.split(rf"{_LINE_BREAK}\s*{_LINE_BREAK}", "".join(pieces)):
            if lines := [line for line in block.split(_LINE_BREAK) if line.strip()]:
                yield lines


def _runs_of_text(page: LexborHTMLParser) -> Iterator[list[LexborNode]]:
    """Yield the text nodes and line breaks that stand between two edges of blocks."""
    hidden = {node.mem_id for node in page.css(_NOT_TEXT)}
    run: list[LexborNode] = []
    # None stands for the end of a block.
    waiting: list[LexborNode | None] = [page.css_first("main:not([hidden])") or page.body]
    while waiting:
        node = waiting.pop()
        if node is not None and (node.is_text_node or node.tag == "br"):
            run.append(node)
            continue
        if node is not None and (not node.is_element_node or node.mem_id in hidden):
            continue
        is_edge = node is None or node.tag not in INLINE
        if is_edge and run:
            yield run
            run = []
        if node is not None:
            if is_edge:
                waiting.append(None)
            waiting += reversed(list(node.iter(include_text=True)))


def _text_of(node: LexborNode) -> str:
    if node.tag == "br":
        return _LINE_BREAK
    text = node.text_content or ""
    if _is_within(node, "pre"):
        return text.replace("\n", _LINE_BREAK)
    return _WHITE_SPACE.sub(" ", text)


def _is_menu_item(nodes: list[LexborNode]) -> bool:
    """Tell whether all the words of a block are links, and it is no heading."""
    for node in nodes:
        if any(map(str.isalpha, node.text_content or "")):
            around = list(_around(node))
            is_link = any(each.tag == "a" and "href" in each.attributes for each in around)
            if not is_link or any(each.tag in ("h1", "h2", "h3") for each in around):
                return False
    return True


def _is_within(node: LexborNode, tag: str) -> bool:
    return any(each.tag == tag for each in _around(node))


def _around(node: LexborNode) -> Iterator[LexborNode]:
    """Yield the few elements that are nearest around a node."""
    for _ in range(3):
        if node.parent is None:
            return
        node = node.parent
        yield node
