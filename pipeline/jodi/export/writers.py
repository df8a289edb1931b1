"""One function for each export format. It writes a split to `stem`, with its own suffix."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

import polars as pl

from jodi.corpus.report.hub_metadata import BCP47_TAGS
from jodi.corpus.store import write_table
from jodi.export.encoding import as_lines, escape_xml, written
from jodi.export.workbook import write_workbook
from jodi.text.languages import Pair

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
                file.write(as_lines(rows, pl.col(code)))


def _tsv(frames: _Rows, pair: Pair, stem: Path) -> None:
    with stem.with_suffix(".tsv").open("wb") as file:
        for index, rows in enumerate(frames):
            write = partial(rows[_codes(pair)].write_csv, separator="\t", include_header=index == 0)
            file.write(written(write))


def _json_lines(frames: _Rows, pair: Pair, stem: Path) -> None:
    with stem.with_suffix(".jsonl").open("wb") as file:
        file.writelines(written(_nested(rows, pair).write_ndjson) for rows in frames)


def _parquet(frames: _Rows, pair: Pair, stem: Path) -> None:
    write_table((_nested(rows, pair) for rows in frames), stem.with_suffix(".parquet"))


def _tmx(frames: _Rows, pair: Pair, stem: Path) -> None:
    """Write a translation memory, for translators' tools."""

    def variant(code: str) -> pl.Expr:
        text = escape_xml(pl.col(code))
        return pl.format(
            f'<tuv xml:lang="{BCP47_TAGS.get(code, code)}"><seg>{{}}</seg></tuv>', text
        )

    unit = pl.format("<tu>{}{}</tu>", *map(variant, _codes(pair)))
    top = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="Jodi" creationtoolversion="{version("jodi")}" o-tmf="Jodi" '
        'segtype="sentence" adminlang="en" srclang="en" datatype="plaintext"/>\n<body>\n'
    )
    with stem.with_suffix(".tmx").open("wb") as file:
        file.write(top.encode())
        file.writelines(as_lines(rows, unit) for rows in frames)
        file.write(b"</body>\n</tmx>\n")


WRITERS: dict[str, Callable[[_Rows, Pair, Path], None]] = {
    "text": _text,
    "tsv": _tsv,
    "jsonl": _json_lines,
    "tmx": _tmx,
    "xlsx": write_workbook,
    "hub": _parquet,
}
# The other formats hold only the two sides.
WITH_MARKS = ("jsonl", "xlsx", "hub")
