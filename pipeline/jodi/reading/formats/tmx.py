"""Translation memories in TMX: each <tu> has a <tuv> for each language, with the text in <seg>."""

from dataclasses import dataclass, field
from itertools import repeat
from xml.parsers import expat

import polars as pl

from jodi.reading.files.file import File
from jodi.reading.limits import MOST_COLUMNS, check_not_sparse, check_translations, too_wide
from jodi.reading.table import NoPairs, Table, as_rows
from jodi.text.languages import Pair

XML_START = r"^\s*<(?:\?xml|!DOCTYPE tmx|tmx)\b"

# These hold the original document's formatting codes, not text.
_CODES = {"bpt", "ept", "it", "ph", "ut"}


def read_tmx(file: File, pair: Pair) -> list[Table]:
    """Read a TMX file as one table, with a column for each language that it has."""
    text = file.lines(limited=False)["text"].str.join("\n").item()
    try:
        units = _UnitParser().parse(text)
    except expat.ExpatError as error:
        raise file.unreadable(error) from None
    languages = sorted({language for unit in units for language in unit.segments})
    if not languages:
        raise NoPairs(f"{file.name} is XML without translation units. Export it as TMX or CSV.")
    if len(languages) > MOST_COLUMNS:
        raise too_wide(file.name)

    # A second translation within a unit is a row of its own.
    row_counts = [max(map(len, unit.segments.values()), default=1) for unit in units]
    check_translations(file.name, max(row_counts))
    values = sum(len(texts) for unit in units for texts in unit.segments.values())
    check_not_sparse(file.name, sum(row_counts), len(languages), values)
    row_units = [unit for unit, count in zip(units, row_counts, strict=True) for _ in range(count)]
    indices = [index for count in row_counts for index in range(count)]
    columns = {
        str(number): list(map(_Unit.segment, row_units, repeat(language), indices))
        for number, language in enumerate(languages)
    }
    rows = as_rows(pl.DataFrame(columns), pl.Series([unit.line for unit in row_units]))
    return [Table(file.name, rows, headings=languages)]


@dataclass(slots=True)
class _Unit:
    """One translation unit."""

    line: int
    segments: dict[str, list[str]] = field(default_factory=dict)  # by language

    def segment(self, language: str, index: int) -> str:
        """Return that segment of a language. One that has fewer repeats its last."""
        texts = self.segments.get(language, [""])
        return texts[min(index, len(texts) - 1)]


class _UnitParser:
    """Gathers the translation units of one document."""

    def __init__(self) -> None:
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.EntityDeclHandler = self._refuse_entity
        self._units: list[_Unit] = []
        self._language = ""
        self._segment: list[str] | None = None  # the text so far, while within a <seg>
        self._open_codes = 0

    def parse(self, text: str) -> list[_Unit]:
        """Return the units of a whole document."""
        self._parser.Parse(text, True)
        return self._units

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "tu":
            self._units.append(_Unit(self._parser.CurrentLineNumber))
        elif tag == "tuv":
            # The region is dropped, so en-US is `en`. The script stays: hi-Latn is Hinglish.
            code = (attributes.get("xml:lang") or attributes.get("lang") or "").lower()
            language, *details = code.replace("_", "-").split("-")
            self._language = f"{language}_latn" if "latn" in details else language
        elif tag == "seg":
            self._segment = []
        elif tag in _CODES:
            self._open_codes += 1

    def _end(self, tag: str) -> None:
        if tag == "seg" and self._units:
            texts = self._units[-1].segments.setdefault(self._language, [])
            texts.append("".join(self._segment or ()))
            self._segment = None
        elif tag in _CODES:
            self._open_codes -= 1

    def _text(self, text: str) -> None:
        if self._segment is not None and not self._open_codes:
            self._segment.append(text)

    def _refuse_entity(self, *declaration: object) -> None:
        raise expat.ExpatError("it declares entities, which could unpack to any size")
