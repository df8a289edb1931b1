"""Translation memories in TMX."""

from xml.parsers import expat

import polars as pl

from jodi.reading.files.file import File
from jodi.reading.limits import MOST_COLUMNS, check_not_sparse, check_translations, too_wide
from jodi.reading.table import ROWS, NoPairs, Table

# These hold the original document's formatting codes, not text.
_CODES = {"bpt", "ept", "it", "ph", "ut"}


class _Units:
    """Gathers each translation unit's line, and its segments by language."""

    def __init__(self) -> None:
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._refuse_entity
        self.found: list[tuple[int, dict[str, list[str]]]] = []
        self._language = ""
        self._segment: list[str] | None = None
        self._open_codes = 0

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "tu":
            self.found.append((self.parser.CurrentLineNumber, {}))
        elif tag == "tuv":
            code = (attributes.get("xml:lang") or attributes.get("lang") or "").lower()
            language, *details = code.replace("_", "-").split("-")
            self._language = f"{language}_latn" if "latn" in details else language
        elif tag == "seg":
            self._segment = []
        self._open_codes += tag in _CODES

    def _end(self, tag: str) -> None:
        if tag == "seg" and self.found:
            self.found[-1][1].setdefault(self._language, []).append("".join(self._segment or ()))
            self._segment = None
        self._open_codes -= tag in _CODES

    def _text(self, text: str) -> None:
        if self._segment is not None and not self._open_codes:
            self._segment.append(text)

    def _refuse_entity(self, *declaration: object) -> None:
        raise expat.ExpatError("it declares entities, which could unpack to any size")


def read_tmx(file: File, lines: pl.DataFrame) -> Table:
    units = _Units()
    try:
        units.parser.Parse(lines["text"].str.join("\n").item(), True)
    except expat.ExpatError as error:
        raise file.unreadable(error) from None
    languages = sorted({language for _, segments in units.found for language in segments})
    if not languages:
        raise NoPairs(f"{file.name} is XML without translation units. Export it as TMX or CSV.")
    if len(languages) > MOST_COLUMNS:
        raise too_wide(file.name)
    # A second translation within a unit is a pair of its own.
    choices = [max(map(len, segments.values()), default=1) for _, segments in units.found]
    check_translations(file.name, max(choices))
    values = sum(len(texts) for _, segments in units.found for texts in segments.values())
    check_not_sparse(file.name, sum(choices), len(languages), values)
    rows = [
        (line, [_choose(segments.get(language, [""]), choice) for language in languages])
        for (line, segments), count in zip(units.found, choices, strict=True)
        for choice in range(count)
    ]
    return Table(file.name, pl.DataFrame(rows, ROWS, orient="row"), languages)


def _choose(texts: list[str], choice: int) -> str:
    return texts[min(choice, len(texts) - 1)]
