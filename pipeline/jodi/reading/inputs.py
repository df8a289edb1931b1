"""The one way from files to parts of a corpus."""

import logging
from dataclasses import replace

import polars as pl

from jodi.reading.aligned import read_aligned
from jodi.reading.columns.choice import Columns
from jodi.reading.columns.sections import read_pairs
from jodi.reading.files.exports import find_exported, without_metadata
from jodi.reading.files.file import File
from jodi.reading.files.paths import OnRefusal, refusing, stop
from jodi.reading.formats import read_tables
from jodi.reading.frames import no_frames
from jodi.reading.matching import check_not_alone, match_aligned
from jodi.reading.parts import Part, Use
from jodi.reading.table import NoPairs
from jodi.text.languages import Pair

_log = logging.getLogger("jodi")


def read_parts(
    files: list[File],
    pair: Pair,
    use: Use = "split",
    columns: Columns | None = None,
    refuse: OnRefusal = stop,
) -> list[Part]:
    """An export's files keep their splits, unless `use` gives all of the files another use."""
    exported, others = find_exported(without_metadata(files), pair)

    def finish(part: Part, file: File) -> Part:
        if refuse is not stop:  # a fault far down a file is one of its refusals too
            part = replace(part, rows=pl.concat(part.frames()).lazy(), later=no_frames)
        return replace(part, use=exported.get(file, use) if use == "split" else use)

    couples, rest = match_aligned([*exported, *others], pair)
    parts = []
    for couple in couples:
        with refusing(couple.origin, refuse):
            part = read_aligned(couple.origin, couple.english, couple.other, pair)
            parts.append(finish(part, couple.english))
    for file in rest:
        with refusing(file.name, refuse):
            found = _read_file(file, pair, columns, is_exported=file in exported)
            parts += (finish(part, file) for part in found)
    return parts


def _read_file(file: File, pair: Pair, columns: Columns | None, is_exported: bool) -> list[Part]:
    check_not_alone(file, pair)
    tables = read_tables(file, pair)
    if is_exported:
        tables, columns = [replace(table, is_verbatim=True) for table in tables], None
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
