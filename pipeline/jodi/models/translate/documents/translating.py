"""The formats that keep their structure. To add one, write its cutter and list it in `_CUTTERS`."""

from collections.abc import Callable

from jodi.models.translate.documents.markdown import cut_markdown
from jodi.models.translate.documents.passages import Document, Passage
from jodi.models.translate.documents.subtitles import cut_subtitles
from jodi.models.translate.documents.web_page import cut_web_page
from jodi.models.translate.translator import Translator
from jodi.reading.documents.formats import MARKDOWN, SUBTITLES, WEB_PAGE, Format, format_of
from jodi.reading.documents.paragraphs import text_of
from jodi.reading.files import File
from jodi.reading.limits import check_document_size

_CUTTERS: dict[Format, Callable[[str], Document]] = {
    WEB_PAGE: cut_web_page,
    MARKDOWN: cut_markdown,
    SUBTITLES: cut_subtitles,
}
_PASSAGES_AT_ONCE = 2000


def keeps_its_structure(file: File) -> bool:
    """Tell whether a file is translated as a document, and not line by line."""
    return format_of(file) in _CUTTERS


def translate_document(file: File, translator: Translator, beam: int | None = None) -> str:
    """Return the whole text of a file's translation."""
    form = format_of(file)
    check_document_size(file.name, len(file.read(form.largest + 1)), form.largest)
    text = "".join(line.removesuffix("\r") + "\n" for line in text_of(file).split("\n"))
    document = _CUTTERS[form](text)
    if form is SUBTITLES and "-->" not in text and text.strip() not in ("", "WEBVTT"):
        raise file.unreadable("it has no cue with two times")
    return _translate(document, translator, beam)


def translate_html(text: str, translator: Translator) -> str:
    """Translate a page, or a part of one."""
    return _translate(cut_web_page(text), translator, None)


def _translate(document: Document, translator: Translator, beam: int | None) -> str:
    lines = [part.line for part in document if isinstance(part, Passage)]
    translations = (
        translation
        for start in range(0, len(lines), _PASSAGES_AT_ONCE)
        for translation in translator.translate(lines[start : start + _PASSAGES_AT_ONCE], beam)
    )
    return "".join(
        part.translated(next(translations)) if isinstance(part, Passage) else part
        for part in document
    )
