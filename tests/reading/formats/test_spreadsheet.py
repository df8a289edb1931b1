"""Workbooks."""

from pathlib import Path

import xlsxwriter

from reading.examples import HINDI
from support import pairs_of


def test_a_hidden_sheet_is_skipped_and_said_so(caplog):
    with xlsxwriter.Workbook("x.xlsx") as book:
        for name, pair in zip(("Final", "Drafts", "Older"), HINDI, strict=True):
            book.add_worksheet(name).write_row(0, 0, pair)
        book.get_worksheet_by_name("Drafts").hide()
        book.get_worksheet_by_name("Older").very_hidden()
    assert pairs_of({"x.xlsx": Path("x.xlsx").read_bytes()}) == HINDI[:1]
    assert "x.xlsx/Drafts is a hidden sheet" in caplog.text and "Older" in caplog.text
