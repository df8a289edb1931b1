"""Measure a workbook before it is loaded: one stray far cell could fill the memory."""

import io
import re
from string import ascii_uppercase, digits
from xml.parsers import expat

import polars as pl

from jodi.reading.archives import open_zip
from jodi.reading.limits import Allowance, check_not_sparse

_TAG = r"<(?:\w+:)?"
_CELL_WITH_VALUE = rf"{_TAG}c(?:\s[^>]*[^/>])?>\s*{_TAG}(?:v>\d*|\w)"
_STRINGS = re.compile(rb"<(?:\w+:)?sst[\s>]")
_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_START = 2**16  # of a member, within which its kind shows


def check_extent(name: str, content: bytes) -> None:
    """For .xlsx and .ods files, which are zips of XML."""
    allowance = Allowance(name, len(content))
    archive = open_zip(io.BytesIO(content), allowance)
    string_sizes, references = pl.Series(dtype=pl.UInt64), [pl.Series(dtype=pl.UInt32)]
    for member in archive.namelist():
        xml = archive.read(member) if member.endswith(".xml") else b""
        if member == "content.xml":
            _OpenDocument(name, allowance).measure(xml)
        elif b"sheetData>" in xml:
            references.append(_measure_sheet(name, xml))
        elif _STRINGS.search(xml, 0, _START):
            string_sizes = pl.Series(map(len, _STRING.split(xml)[1:]), dtype=pl.UInt64)
    # A cell only refers to its text, which is copied for each cell when the sheet is loaded.
    used = pl.concat(references)
    allowance.spend(int(string_sizes.gather(used.filter(used < len(string_sizes))).sum()))


def _measure_sheet(name: str, xml: bytes) -> pl.Series:
    """Refuse a sheet that is nearly all empty. Returns the shared strings that its cells use."""
    cells = pl.Series([xml.decode(errors="replace")]).str.extract_all(_CELL_WITH_VALUE)[0]
    places = cells.str.replace_all("'", '"', literal=True).str.split(' r="')
    places = places.list.get(1, null_on_oob=True).str.split('"').list.first().drop_nulls()
    rows = places.str.strip_chars_start(ascii_uppercase).cast(pl.UInt64, strict=False)
    columns = places.str.strip_chars_end(digits).unique()
    height, width = (
        int(rows.drop_nulls().sort().last() or 0),
        max(map(_column_number, columns), default=0),
    )
    check_not_sparse(name, height, width, len(cells))
    shared = cells.filter(cells.str.contains(r"""\st=["']s["']"""))
    return shared.str.split(">").list.last().cast(pl.UInt32, strict=False).drop_nulls()


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[:4][::-1]))


class _OpenDocument:
    """An .ods file gives no places. It says how often each row and cell is repeated."""

    def __init__(self, name: str, allowance: Allowance) -> None:
        self._name, self._allowance = name, allowance
        self._row = self._column = self._height = self._width = self._values = 0
        self._row_repeats = self._copies = 1

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._allowance.spend(len(text) * self._copies)
        try:
            parser.Parse(xml, True)
        except expat.ExpatError as error:
            raise ValueError(error) from None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._row = self._height = self._width = self._values = 0
        elif tag == "table:table-row":
            self._row_repeats = int(attributes.get("table:number-rows-repeated", 1))
            self._row, self._column = self._row + self._row_repeats, 0
        elif tag.endswith("table-cell"):
            repeats = int(attributes.get("table:number-columns-repeated", 1))
            self._column, self._copies = self._column + repeats, repeats * self._row_repeats
            if "office:value-type" in attributes:
                self._height, self._width = self._row, max(self._width, self._column)
                self._values += 1

    def _end(self, tag: str) -> None:
        if tag == "table:table":
            self._copies = 1
            check_not_sparse(self._name, self._height, self._width, self._values)
