"""Excel and OpenDocument workbooks."""

import logging
from contextlib import suppress

import polars as pl

from jodi.reading.files.file import UNPACKING_ERRORS, File
from jodi.reading.formats.labelled import with_label_column_read
from jodi.reading.formats.plain_text import lines_as_table
from jodi.reading.formats.spreadsheet_size import check_extent
from jodi.reading.limits import MOST_COLUMNS, too_wide
from jodi.reading.table import NoPairs, Table, as_rows
from jodi.text.languages import Pair

_log = logging.getLogger("jodi")


def read_spreadsheet(file: File, pair: Pair) -> list[Table]:
    """Read each visible sheet of a workbook as a table."""
    return [_as_table(name, sheet, pair) for name, sheet in _load_sheets(file).items()]


def _as_table(name: str, sheet: pl.DataFrame, pair: Pair) -> Table:
    if sheet.width == 1:  # lines of `English|Hinglish`, pasted into one column
        lines = sheet.select(text=pl.first().fill_null("")).with_row_index("line", offset=1)
        with suppress(NoPairs):
            return lines_as_table(name, lambda: iter([lines]), pair)
    return with_label_column_read(Table(name, as_rows(sheet)), pair)


def _load_sheets(file: File) -> dict[str, pl.DataFrame]:
    """Return the cells of each visible sheet that has any, by the origin of its rows."""
    import fastexcel

    content = file.read()
    sheets = {}
    try:
        if content.startswith(b"PK"):  # a zip, as all but the old .xls are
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
    """Drop the empty columns before a stray cell. Each would take as long as a full one."""
    far = [column for column in sheet[:, MOST_COLUMNS:] if column.null_count() < sheet.height]
    if len(far) > MOST_COLUMNS:
        raise too_wide(name)
    return sheet[:, :MOST_COLUMNS].hstack(far)
