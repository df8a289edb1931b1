"""Spreadsheets."""

import io
import re
from contextlib import suppress

import polars as pl

from jodi.reading.archives import open_zip
from jodi.reading.delimited import split_cells
from jodi.reading.file import UNPACKING_ERRORS, File
from jodi.reading.limits import MOST_CELLS, Allowance
from jodi.reading.table import NoPairs, Table, as_rows
from jodi_trainer.errors import JodiError

SHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_FAR_VALUE = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>]*(?<!/)>')
_ROW = re.compile(rb'<row r="(\d+)"')


def read_sheets(file: File) -> list[Table]:
    import fastexcel

    content = file.read()
    try:
        if content.startswith(b"PK"):
            _check_size(file.name, content)
        book = fastexcel.read_excel(content)
        sheets = {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in book.sheet_names
        }
    except (fastexcel.FastExcelError, *UNPACKING_ERRORS) as error:
        raise file.unreadable(error) from None
    return [
        _as_table(f"{file.name}/{name}" if len(sheets) > 1 else file.name, sheet)
        for name, sheet in sheets.items()
        if sheet.width
    ]


def _as_table(name: str, sheet: pl.DataFrame) -> Table:
    if sheet.width == 1:  # lines of `English|Hinglish`, pasted into one column
        lines = sheet.select(text=pl.first().fill_null("")).with_row_index("line", offset=1)
        with suppress(NoPairs):
            return Table(name, pl.concat(split_cells(name, iter([lines]))))
    return Table(name, as_rows(sheet))


def _check_size(name: str, content: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one stray far cell could fill the memory."""
    archive = open_zip(io.BytesIO(content), Allowance(name, len(content)))
    for member in archive.namelist():
        if not member.startswith("xl/worksheets/"):
            continue
        xml = archive.read(member)
        column = max(
            _FAR_VALUE.findall(xml), key=lambda letters: (len(letters), letters), default=b""
        )
        width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column)))
        last = _ROW.match(xml, max(xml.rfind(b'<row r="'), 0))
        if last and width * int(last[1]) > MOST_CELLS:
            raise JodiError(
                f"{name} has a sheet that reaches column {column.decode()} and row {int(last[1])}, "
                f"over the limit of {MOST_CELLS:,} cells. Copy the sentences to a new file."
            )
