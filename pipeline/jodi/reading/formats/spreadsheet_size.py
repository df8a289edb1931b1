"""Measure a workbook before it is loaded: one stray far cell could fill the memory."""

import io
import re
from string import ascii_uppercase, digits
from xml.parsers import expat

import polars as pl

from jodi.reading.files.archives import open_zip
from jodi.reading.limits import SMALL_FILE, Allowance, check_not_sparse

_TAG = r"<(?:\w+:)?"
_CELL_WITH_VALUE = rf"{_TAG}c(?:\s[^>]*[^/>])?>\s*{_TAG}(?:v>\d*|\w)"
_STRINGS = re.compile(rb"<(?:\w+:)?sst[\s>]")
_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_START = 2**16  # of a member, within which its kind shows


def check_extent(name: str, content: bytes) -> None:
    """For .xlsx and .ods files, which are zips of XML."""
    allowance = Allowance(name, len(content))
    archive = open_zip(io.BytesIO(content), allowance)
    cells, strings = [pl.Series(dtype=pl.String)], b""
    for member in archive.namelist():
        xml = archive.read(member) if member.endswith(".xml") else b""
        if member == "content.xml":
            _OpenDocument(name, allowance).measure(xml)
        elif _STRINGS.search(xml, 0, _START):
            strings = xml
        elif b"sheetData>" in xml:
            found = pl.Series([xml.decode(errors="replace")]).str.extract_all(_CELL_WITH_VALUE)
            _check_sheet(name, found[0])
            cells.append(found[0])
    if len(content) <= SMALL_FILE:
        allowance.check(_size_of_copies(pl.concat(cells), strings))


def _check_sheet(name: str, cells: pl.Series) -> None:
    places = cells.str.replace_all("'", '"', literal=True).str.split(' r="')
    places = places.list.get(1, null_on_oob=True).str.split('"').list.first().drop_nulls()
    rows = places.str.strip_chars_start(ascii_uppercase).cast(pl.UInt64, strict=False)
    columns = places.str.strip_chars_end(digits).unique()
    height = max(rows.drop_nulls().top_k(1), default=0)
    check_not_sparse(name, height, max(map(_column_number, columns), default=0), len(cells))


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[:4][::-1]))


def _size_of_copies(cells: pl.Series, strings: bytes) -> int:
    """A cell only refers to its text, which is copied for each cell when the sheet is loaded."""
    sizes = pl.Series(map(len, _STRING.split(strings)[1:]), dtype=pl.UInt64)
    shared = cells.filter(cells.str.contains(r"""\st=["']s["']"""))
    used = shared.str.split(">").list.last().cast(pl.UInt32, strict=False)
    return int(sizes.gather(used.filter(used < len(sizes))).sum())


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
