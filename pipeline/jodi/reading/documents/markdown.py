"""Markdown: its text, without the marks, the code and the front matter."""

import re

from markdown_it import MarkdownIt

from jodi.reading.documents.paragraphs import Paragraph, text_of
from jodi.reading.documents.web_page import visible_blocks
from jodi.reading.documents.wrapping import Line, typed_line, unwrap
from jodi.reading.files.file import File

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n[\w-]+ ?[:=].*?\n\1 *$", re.DOTALL | re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,30}\](?:: *)?")


def read_markdown(file: File) -> list[Paragraph]:
    """Read a Markdown file. A paragraph's place is its first line."""
    text = without_front_matter(text_of(file))
    parser = markdown_parser()
    blocks: list[list[Line]] = []
    for token in parser.parse(_FOOTNOTE_MARK.sub("", text)):
        if token.type in ("inline", "html_block") and token.map:
            html = parser.renderer.render([token], parser.options, {})
            for lines in visible_blocks(html):
                blocks.append([typed_line(line, token.map[0] + 1) for line in lines])
    return unwrap(blocks)


def markdown_parser() -> MarkdownIt:
    """Return a parser of CommonMark with tables."""
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def without_front_matter(text: str) -> str:
    """Make blank lines of the settings that a file starts with."""
    return _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
