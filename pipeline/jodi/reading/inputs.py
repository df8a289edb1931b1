"""The one way from files to parts of a corpus."""

import logging
from dataclasses import replace

import polars as pl

from jodi.frames import no_frames
from jodi.languages import Pair
from jodi.parts import Part, Use
from jodi.reading.aligned import check_not_alone, match_aligned, read_aligned
from jodi.reading.columns import Columns
from jodi.reading.file import File
from jodi.reading.files import OnRefusal, refusing, stop
from jodi.reading.pairs import read_pairs
from jodi.reading.table import NoPairs
from jodi.reading.tables import read_tables

_log = logging.getLogger("jodi")


def read_parts(
    files: list[File],
    pair: Pair,
    use: Use = "split",
    columns: Columns | None = None,
    refuse: OnRefusal = stop,
) -> list[Part]:
    def finish(part: Part) -> Part:
        if refuse is not stop:  # a fault far down a file is one of its refusals too
            part = replace(part, rows=pl.concat(part.frames()).lazy(), later=no_frames)
        return replace(part, use=use)

    couples, rest = match_aligned(files, pair)
    parts = []
    for origin, (english, other) in couples.items():
        with refusing(origin, refuse):
            parts.append(finish(read_aligned(origin, english, other, pair)))
    for file in rest:
        with refusing(file.name, refuse):
            parts += map(finish, _read_file(file, pair, columns))
    return parts


def _read_file(file: File, pair: Pair, columns: Columns | None) -> list[Part]:
    check_not_alone(file, pair)
    tables = read_tables(file)
    parts, skipped = [], []
    for table in tables:
        try:
            if part := read_pairs(table, pair, columns, optional=len(tables) > 1):
                parts.append(part)
        except NoPairs as error:
            skipped.append(error)
    if skipped and not parts:
        raise NoPairs(" ".join(map(str, skipped)))
    if not parts:
        _log.warning(f"{file.name} has no rows.")
    for why in skipped:
        _log.warning(f"Skipped a sheet. {why}")
    return parts
