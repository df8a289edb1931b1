"""One function for each export format. It writes a split to `stem`, with its own suffix."""

from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

import polars as pl

from jodi.corpus.report.hub_metadata import BCP47_TAGS
from jodi.corpus.store import write_table
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

MOST_SHEET_ROWS = 2**20 - 1  # Excel's limit, less the headings

_Rows = Iterator[pl.DataFrame]


def _codes(pair: Pair) -> list[str]:
    return [pair.english.code, pair.other.code]


def _nested(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Put both sides in one column `translation`, as `jodi.load` and most sets on the hub do."""
    return rows.select(pl.struct(_codes(pair)).alias("translation"), pl.exclude(_codes(pair)))


def _text(frames: _Rows, pair: Pair, stem: Path) -> None:
    """Write a file for each language, with a sentence on each line."""
    for rows in frames:
        for code in _codes(pair):
            with stem.with_suffix(f".{code}").open("ab") as file:
                file.write((rows[code] + "\n").str.join("").item().encode())


def _tsv(frames: _Rows, pair: Pair, stem: Path) -> None:
    with stem.with_suffix(".tsv").open("wb") as file:
        for index, rows in enumerate(frames):
            text = rows[_codes(pair)].write_csv(separator="\t", include_header=index == 0)
            file.write(text.encode())


def _json_lines(frames: _Rows, pair: Pair, stem: Path) -> None:
    with stem.with_suffix(".jsonl").open("wb") as file:
        file.writelines(_nested(rows, pair).write_ndjson().encode() for rows in frames)


def _parquet(frames: _Rows, pair: Pair, stem: Path) -> None:
    write_table((_nested(rows, pair) for rows in frames), stem.with_suffix(".parquet"))


def _tmx(frames: _Rows, pair: Pair, stem: Path) -> None:
    """Write a translation memory, for translators' tools."""

    def variant(code: str) -> pl.Expr:
        text = pl.col(code).str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
        return pl.format(
            f'<tuv xml:lang="{BCP47_TAGS.get(code, code)}"><seg>{{}}</seg></tuv>', text
        )

    unit = pl.format("<tu>{}{}</tu>\n", *map(variant, _codes(pair))).str.join("")
    with stem.with_suffix(".tmx").open("w", encoding="utf-8", newline="\n") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
            f'<header creationtool="Jodi" creationtoolversion="{version("jodi")}" o-tmf="Jodi" '
            'segtype="sentence" adminlang="en" srclang="en" datatype="plaintext"/>\n<body>\n'
        )
        file.writelines(rows.select(unit).item() for rows in frames)
        file.write("</body>\n</tmx>\n")


def _workbook(frames: _Rows, pair: Pair, stem: Path) -> None:
    """Write a spreadsheet for a reviewer, with an empty column for remarks."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    book = Workbook(stem.with_suffix(".xlsx"), {"constant_memory": True, "tmpdir": stem.parent})
    sheet = book.add_worksheet(stem.name)
    # The text format keeps what a reviewer types from becoming a formula or a date.
    sheet.set_column(0, 2, 55, book.add_format({"num_format": "@", "text_wrap": True}))
    sheet.set_column(3, 3, 40)
    sheet.freeze_panes(1, 0)
    headings = pair.english.name, pair.other.name, "Remarks", "Origin", "Line"
    sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
    row = 0
    for rows in frames:
        for english, other, origin, line in rows[[*_codes(pair), "origin", "line"]].iter_rows():
            row += 1
            for column, text in ((0, english), (1, other), (3, origin)):
                was_cut = sheet.write_string(row, column, text) != 0
                if was_cut:
                    raise JodiError(f"{origin}, line {line}: too long for a cell. Use tsv.")
            sheet.write_number(row, 4, line)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError within, such as a full disk


WRITERS: dict[str, Callable[[_Rows, Pair, Path], None]] = {
    "text": _text,
    "tsv": _tsv,
    "jsonl": _json_lines,
    "tmx": _tmx,
    "xlsx": _workbook,
    "hub": _parquet,
}
