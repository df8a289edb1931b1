"""Spreadsheets."""

import logging

import polars as pl

from jodi.reading.files.file import UNPACKING_ERRORS, File
from jodi.reading.formats.spreadsheet_size import check_extent
from jodi.reading.limits import MOST_COLUMNS, too_wide

SHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_log = logging.getLogger("jodi")


def read_sheets(file: File) -> dict[str, pl.DataFrame]:
    """The cells of each visible sheet that has any, by the origin of its rows."""
    import fastexcel

    content, sheets = file.read(), {}
    try:
        if content.startswith(b"PK"):
            check_extent(file.name, content)
        book = fastexcel.read_excel(content)
        for title in book.sheet_names:
            name = f"{file.name}/{title}" if len(book.sheet_names) > 1 else file.name
            sheet = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width and sheet.visible != "visible":
                _log.warning(
                    f"{name} is a hidden sheet, and was skipped. Unhide it to have it read."
                )
            elif sheet.width:
                sheets[name] = _without_far_columns(name, sheet.to_polars())
    except (fastexcel.FastExcelError, *UNPACKING_ERRORS) as error:
        raise file.unreadable(error) from None
    return sheets


def _without_far_columns(name: str, sheet: pl.DataFrame) -> pl.DataFrame:
    """The empty columns before a stray cell would each take as long as a full one."""
    far = [column for column in sheet[:, MOST_COLUMNS:] if column.null_count() < sheet.height]
    if len(far) > MOST_COLUMNS:
        raise too_wide(name)
    return sheet[:, :MOST_COLUMNS].hstack(far)
