"""The kinds of document that Jodi reads. To add one, write its reader and list it in `FORMATS`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from jodi.reading.documents.letters import has_wrong_letters
from jodi.reading.documents.paragraphs import Paragraph, UnusableDocument, damaged_text
from jodi.reading.files.file import File
from jodi.reading.limits import LARGEST_DOCUMENT, LARGEST_TEXT, check_document_size
from jodi_formats.errors import JodiError, needing_extra


@dataclass(frozen=True)
class Format:
    """A kind of document, and where its reader is. The reader's library loads on first use."""

    suffixes: tuple[str, ...]  # in lower case
    reader: str  # as `module:function`, within this folder
    unit: str  # what the place of a paragraph counts
    largest: int = LARGEST_TEXT  # bytes

    def load(self) -> Callable[[File], list[Paragraph]]:
        """Return the reader, or say how to install what it needs."""
        module, _, function = self.reader.partition(":")
        with needing_extra(f"Reading {self.suffixes[0]} files", "documents"):
            return getattr(import_module(f"jodi.reading.documents.{module}"), function)


PLAIN_TEXT = Format((".txt",), "plain_text:read_plain_text", "line")  # also for any other name
PDF = Format((".pdf",), "pdf.reader:read_pdf", "page", LARGEST_DOCUMENT)
_WORD = Format((".docx",), "word:read_word", "paragraph", LARGEST_DOCUMENT)
SUBTITLES = Format((".srt", ".vtt"), "subtitles:read_subtitles", "cue")
MARKDOWN = Format((".md", ".markdown"), "markdown:read_markdown", "line")
WEB_PAGE = Format((".html", ".htm", ".xhtml"), "web_page:read_web_page", "paragraph")
FORMATS = (PLAIN_TEXT, MARKDOWN, WEB_PAGE, _WORD, PDF, SUBTITLES)
_NOT_READ = (".doc", ".odt", ".rtf", ".epub", ".pages", ".ppt", ".pptx")
_ADVICE = {
    _NOT_READ: "is in a format that Jodi does not read. Save it as .docx.",
    (".jpg", ".jpeg", ".png", ".tif", ".tiff"): "is a scanned picture. Run an OCR program over it.",
    (".xlsx", ".xls", ".ods"): "is a workbook. Save its text as .txt, or give it to `jodi build`.",
}
DOCUMENT_SUFFIXES = (*(suffix for each in FORMATS for suffix in each.suffixes), *_NOT_READ)


def format_of(file: File) -> Format:
    """Return a document's format, by the ending of its name."""
    return next((each for each in FORMATS if file.suffix in each.suffixes), PLAIN_TEXT)


def read_paragraphs(file: File) -> list[Paragraph]:
    """Read a document in any format."""
    for suffixes, advice in _ADVICE.items():
        if file.suffix in suffixes:
            raise UnusableDocument("unreadable", f"{file.name} {advice}")
    form = format_of(file)
    check_document_size(file.name, len(file.read(form.largest + 1)), form.largest)
    paragraphs = form.load()(file)
    # Text that was copied from a PDF has the same damage.
    if has_wrong_letters(" ".join(paragraph.text for paragraph in paragraphs)):
        raise damaged_text(file)
    return paragraphs


def is_only_a_document(file: File) -> bool:
    """Tell whether a file's format cannot hold rows of pairs, as Markdown and plain text can."""
    return file.suffix in _NOT_READ or format_of(file) in (PDF, _WORD, SUBTITLES)


def not_sentence_pairs(file: File) -> JodiError:
    """Make the error for a document that was given as a file of sentence pairs."""
    return JodiError(
        f"{file.name} is a document, and not a file of sentence pairs. Put it and its translation "
        "in a folder called documents, or pair their sentences with `jodi align`. If it holds a "
        "table of pairs, copy the table into a spreadsheet."
    )
