"""Measure a workbook before it is loaded: one stray far cell could fill the memory."""

import io
import re
from string import ascii_uppercase, digits
from xml.parsers import expat

import polars as pl

from jodi.reading.files.archives import open_zip
from jodi.reading.limits import SMALL_FILE, Allowance, check_not_sparse

_TAG = r"<(?:\w+:)?"  # with any namespace
# A <c> element that is not empty, up to the number in its <v>.
_CELL_WITH_VALUE = rf"{_TAG}c(?:\s[^>]*[^/>])?>\s*{_TAG}(?:v>\d*|\w)"
# The workbook's table of shared strings, and one string in it.
_STRING_TABLE = re.compile(rb"<(?:\w+:)?sst[\s>]")
_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_START = 2**16  # of a member, within which its kind shows


def check_extent(name: str, content: bytes) -> None:
    """Refuse an .xlsx or .ods file that would be too large once loaded. Both are zips of XML."""
    allowance = Allowance(name, len(content))
    archive = open_zip(io.BytesIO(content), allowance)
    cells = [pl.Series(dtype=pl.String)]
    strings = b""
    for member in archive.namelist():
        xml = archive.read(member) if member.endswith(".xml") else b""
        if member == "content.xml":
            _OpenDocument(name, allowance).measure(xml)
        elif _STRING_TABLE.search(xml, 0, _START):
            strings = xml
        elif b"sheetData>" in xml:
            sheet = pl.Series([xml.decode(errors="replace")])
            sheet_cells = sheet.str.extract_all(_CELL_WITH_VALUE)[0]
            _check_sheet(name, sheet_cells)
            cells.append(sheet_cells)
    if len(content) <= SMALL_FILE:
        allowance.check(_size_of_copies(pl.concat(cells), strings))


def _check_sheet(name: str, cells: pl.Series) -> None:
    """Refuse a sheet whose few cells are far apart. Each cell has its place, as in r="CQ1048"."""
    places = cells.str.replace_all("'", '"', literal=True).str.split(' r="')
    places = places.list.get(1, null_on_oob=True).str.split('"').list.first().drop_nulls()
    rows = places.str.strip_chars_start(ascii_uppercase).cast(pl.UInt64, strict=False)
    columns = places.str.strip_chars_end(digits).unique()
    height = max(rows.drop_nulls().top_k(1), default=0)
    width = max(map(_column_number, columns), default=0)
    check_not_sparse(name, height, width, len(cells))


def _column_number(letters: str) -> int:
    """Turn a column's letters into its number: A is 1, and AA is 27."""
    number = 0
    for letter in letters[:4]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _size_of_copies(cells: pl.Series, strings: bytes) -> int:
    """Add up the cells' text. A cell only refers to it, but gets a copy when it is loaded."""
    sizes = pl.Series(map(len, _STRING.split(strings)[1:]), dtype=pl.UInt64)
    shared = cells.filter(cells.str.contains(r"""\st=["']s["']"""))
    used = shared.str.split(">").list.last().cast(pl.UInt32, strict=False)
    return int(sizes.gather(used.filter(used < len(sizes))).sum())


class _OpenDocument:
    """Measures an .ods file, which gives no places, but says how often a row or cell repeats."""

    def __init__(self, name: str, allowance: Allowance) -> None:
        self._name = name
        self._allowance = allowance
        self._row = self._column = 0  # where the parser is
        self._height = self._width = 0  # how far the sheet's values reach
        self._values = 0
        self._row_repeats = 1
        self._copies = 1  # of the current cell

    def measure(self, xml: bytes) -> None:
        """Go through the workbook's XML, and refuse it if a sheet is too large or too sparse."""
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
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
            self._row += self._row_repeats
            self._column = 0
        elif tag.endswith("table-cell"):
            repeats = int(attributes.get("table:number-columns-repeated", 1))
            self._column += repeats
            self._copies = repeats * self._row_repeats
            if "office:value-type" in attributes:
                self._height = self._row
                self._width = max(self._width, self._column)
                self._values += 1

    def _end(self, tag: str) -> None:
        if tag == "table:table":
            self._copies = 1
            check_not_sparse(self._name, self._height, self._width, self._values)
