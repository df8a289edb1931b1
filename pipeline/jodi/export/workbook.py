"""A split as a spreadsheet for a reviewer, with empty columns for remarks and decisions.

XlsxWriter makes the workbook with its headings and styles. It takes a Python call for each cell,
so the rows' XML is made by polars, and goes into the sheet as the file is zipped.
"""

import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from string import ascii_uppercase
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile
from zlib import crc32

import polars as pl

from jodi.corpus.row_names import ROW_NAME, name_rows
from jodi.export.encoding import as_lines, escape_xml
from jodi.reading.frames import prefetched
from jodi.reading.parts import MARKS
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

DECISION, ROW = "Decision", "Row"  # headings
# A row's name, and a checksum of each side, by which an edit shows.
ROW_LABEL = f"r({ROW_NAME})-([0-9a-f]{{8}})-([0-9a-f]{{8}})"
MOST_SHEET_ROWS = 2**20 - 1  # Excel's limit, less the headings
_LONGEST_CELL = 2**15 - 1  # characters
_SHEET = "xl/worksheets/sheet1.xml"
_END_OF_ROWS = b"</sheetData>"
# A workbook writes what XML cannot hold as a code, such as _x0001_. Text that looks like a code
# has its first underscore written as one.
_CODES = {chr(code): f"_x{code:04X}_" for code in (*range(9), *range(11, 32), 0xFFFE, 0xFFFF)}
_LIKE_A_CODE = "_(x[0-9A-Fa-f]{4})"
_NEEDS_CARE = r"[&<>\x00-\x1f\uFFFE\uFFFF]|_x"


def checksum(text: str) -> str:
    """Return what a row's label holds of one side."""
    return f"{crc32(text.encode()):08x}"


def write_workbook(frames: Iterator[pl.DataFrame], pair: Pair, stem: Path) -> None:
    """Write the rows as one sheet, whose cells are text but for the line numbers."""
    first = next(frames)
    marks = [name for name in MARKS if name in first]
    headings = [pair.english.name, pair.other.name, "Remarks", "Origin", "Line"]
    headings += [*map(str.title, marks), DECISION, ROW]
    template, text_style = _empty_workbook(stem.name, headings)
    # The sheet's stated size is that of its headings. It may be left out.
    sheet = re.sub(rb"<dimension [^>]*>", b"", template.read(_SHEET))
    top, bottom = sheet.split(_END_OF_ROWS)
    sides = [pair.english.code, pair.other.code]
    labelled = prefetched(_with_labels(rows, pair) for rows in chain([first], frames))
    elements = prefetched(_rows_as_xml(labelled, sides, marks, text_style))
    blocks = (as_lines(rows, pl.first()) for rows in elements)
    pieces: Iterator[bytes | memoryview] = chain([top], blocks, [_END_OF_ROWS, bottom])

    # The next level of compression saves little and takes far longer.
    with ZipFile(stem.with_suffix(".xlsx"), "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in template.namelist():
            if name != _SHEET:
                book.writestr(name, template.read(name))
        with book.open(_SHEET, "w") as member:
            size = 0
            for piece in pieces:
                size += len(piece)
                if size > ZIP64_LIMIT:
                    raise JodiError(f"The {stem.name} split is too large for a sheet. Use tsv.")
                member.write(piece)


def _with_labels(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Add the `label` by which a row is known again, wherever a sort has moved it."""
    texts = rows.select(pl.col(language.code).alias(side) for side, language in pair.sides.items())
    sums = (pl.Series(list(map(checksum, column.to_list())), dtype=pl.String) for column in texts)
    return rows.with_columns(label=pl.format("r{}-{}-{}", name_rows(texts, pair), *sums))


def _empty_workbook(title: str, headings: list[str]) -> tuple[ZipFile, int]:
    """Return a workbook that has only its headings, and the number of its style for text."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet(title)
        # The text format keeps what a reviewer types from becoming a formula or a date.
        text = book.add_format({"num_format": "@", "text_wrap": True})
        decision = headings.index(DECISION)
        sheet.set_column(0, 1, 50, text)
        sheet.set_column(2, 2, 25, text)
        sheet.set_column(3, 3, 25)
        sheet.set_column(decision, decision, 10, text)
        choices = {"validate": "list", "source": ["keep", "drop"], "show_error": False}
        sheet.data_validation(1, decision, MOST_SHEET_ROWS, decision, choices)
        sheet.autofilter(
            0, 0, MOST_SHEET_ROWS, len(headings) - 1
        )  # so that a sort moves whole rows
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
    return ZipFile(content), text.xf_index


def _rows_as_xml(
    frames: Iterator[pl.DataFrame], sides: list[str], marks: list[str], text_style: int
) -> Iterator[pl.DataFrame]:
    """Turn each frame into one column of <row> elements."""

    def cell(column: int, attributes: str, content: str, value: str) -> pl.Expr:
        element = f'<c r="{ascii_uppercase[column]}{{}}"{attributes}>{content}</c>'
        return pl.format(element, "row", value)

    as_text, text = ' t="inlineStr"', '<is><t xml:space="preserve">{}</t></is>'
    cells = [
        *(cell(at, f' s="{text_style}"{as_text}', text, side) for at, side in enumerate(sides)),
        cell(3, as_text, text, "origin"),
        cell(4, "", "<v>{}</v>", "line"),
        *(cell(at, as_text, text, mark) for at, mark in enumerate(marks, 5)),
        cell(6 + len(marks), as_text, text, "label"),
    ]
    element = pl.concat_str(pl.format('<row r="{}">', "row"), *cells, pl.lit("</row>"))
    next_row = 2  # below the headings
    for rows in frames:
        _refuse_long_cells(rows, [*sides, "origin"])
        texts = (_escaped(rows[name]) for name in (*sides, "origin"))
        rows = rows.with_columns(texts).with_row_index("row", next_row).cast({"row": pl.String})
        yield rows.select(element)
        next_row += rows.height


def _refuse_long_cells(rows: pl.DataFrame, columns: list[str]) -> None:
    too_long = rows.filter(pl.max_horizontal(pl.col(columns).str.len_chars()) > _LONGEST_CELL)
    if too_long.height:
        origin, line = too_long["origin", "line"].row(0)
        raise JodiError(f"{origin}, line {line}: too long for a cell. Use tsv.")


def _escaped(texts: pl.Series) -> pl.Series:
    """Escape the few texts that need it."""
    chosen = texts.str.contains(_NEEDS_CARE).arg_true()
    text = pl.first().str.replace_all(_LIKE_A_CODE, "_x005F_${1}").str.replace_many(_CODES)
    escaped = texts.gather(chosen).to_frame().select(escape_xml(text)).to_series()
    return texts.clone().scatter(chosen, escaped)
