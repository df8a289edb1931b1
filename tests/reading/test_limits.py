"""Small files that would take minutes or gigabytes are read or refused at once."""

import gzip
import io
import json
import time
import zipfile

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from jodi import JodiError
from support import lines, pairs_of, read, workbook

PAIRS = [("Come here.", "यहाँ आओ।"), ("Go home now.", "अब घर जाओ।")]
WIDE = [list(pair) * 1000 for pair in PAIRS]


def with_stray_cell(place):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for row, pair in enumerate(PAIRS):
            sheet.write_row(row, 0, pair)
        sheet.write(place, "x")
    return content.getvalue()


def open_document(last_row=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    gap = '<table:table-cell table:number-columns-repeated="90"/>'
    rows = lines(PAIRS, f"<table:table-row>{cell}{cell}{gap}</table:table-row>")
    rows += f'<table:table-row table:number-rows-repeated="1048000">{gap}</table:table-row>'
    if last_row:
        rows += f"<table:table-row>{gap}{cell.format(last_row)}</table:table-row>"
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    return content.getvalue()


def parquet(table):
    pq.write_table(table, content := io.BytesIO(), store_schema=False, compression="zstd")
    return content.getvalue()


def one_sentence_many_times():
    column = pa.DictionaryArray.from_arrays([0] * 20_000, ["word " * 100_000])
    return parquet(pa.table({"en": column, "hi": column}))


REFUSED = {
    "far.xlsx": (lambda: with_stray_cell("CQ1048576"), "row 1,048,576 and column 95"),
    "far.ods": (lambda: open_document("x"), "row 1,048,003 and column 91"),
    "repeats.xlsx": (lambda: workbook(Sheet1=[["word " * 6000]] * 2000), "too large"),
    "wide.csv": (lambda: "\n".join(map(",".join, WIDE)), "over 200 columns"),
    "wide.xlsx": (lambda: workbook(Sheet1=WIDE), "over 200 columns"),
    "wide.json": (lambda: json.dumps(WIDE), "over 200 columns"),
    "wide.parquet": (lambda: parquet(pl.DataFrame(WIDE, orient="row").to_arrow()), "200 columns"),
    "less-wide.csv": (lambda: "\n".join(",".join(row[:199]) for row in WIDE), "cannot tell"),
    "zeros.json.gz": (lambda: gzip.compress(b"0," * 500_000) * 100, "too large"),
    "zeros.json": (lambda: "[" + "0," * 1_000_000 + "0]", "too short to be sentences"),
    "copies.json": (lambda: json.dumps({"a " * 50_000: ["क"] * 20_000}), "20,000 translations"),
    "blank.txt.gz": (lambda: gzip.compress(b"\n" * 1_000_000) * 200, "too large"),
    "repeats.parquet": (one_sentence_many_times, "too large"),
    "rows.parquet": (lambda: parquet(pa.table({"en": pa.repeat("a", 10**6)})), "too large"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_at_once(name):
    make, message = REFUSED[name]
    content, start = make(), time.process_time()
    with pytest.raises(JodiError, match=f"{name}.*{message}"):
        read({name: content})
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    "files",
    [
        {"x.csv": lines(PAIRS, "{},{}" + "," * 16_382 + "\n")},
        {"x.tsv": lines(PAIRS) + "\n" * 1_100_000},
        {"x.xlsx": with_stray_cell("XFD1")},
        {"x.ods": open_document()},
    ],
    ids=lambda files: "+".join(files),
)
def test_a_spreadsheets_padding_does_no_harm(files):
    assert pairs_of(files) == PAIRS
