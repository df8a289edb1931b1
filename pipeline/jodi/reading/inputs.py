"""The one way from files to parts of a corpus."""

import logging
from dataclasses import replace

import polars as pl

from jodi.reading.aligned import read_aligned
from jodi.reading.columns.choice import Columns
from jodi.reading.columns.sections import read_pairs
from jodi.reading.documents.formats import is_only_a_document, not_sentence_pairs
from jodi.reading.files.exports import find_exported, without_metadata
from jodi.reading.files.file import File
from jodi.reading.files.paths import OnRefusal, refusing, stop
from jodi.reading.formats import read_tables
from jodi.reading.frames import no_frames
from jodi.reading.marks import with_marks_of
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
    """Read the files as sentence pairs: a part for each table, and for each two aligned files.

    `columns` are the user's choice of columns, if any. An export's files keep their splits, unless
    `use` gives all of the files another use. `refuse` is told of each file that cannot be read.
    """
    exported, others = find_exported(without_metadata(files), pair)

    def finish(part: Part, file: File) -> Part:
        if file in exported and (marked_pairs := exported[file].marked_pairs):
            for marked in _read_file(marked_pairs, pair, None, is_exported=True):
                part = with_marks_of(marked, part)
        if refuse is not stop:
            # Read it to its end now, so that `refuse` also hears of a fault far down the file.
            part = replace(part, rows=pl.concat(part.frames()).lazy(), later=no_frames)
        if use == "split" and file in exported:
            return replace(part, use=exported[file].use, export=file.name.rpartition("/")[0])
        return replace(part, use=use)

    for file in filter(is_only_a_document, others):
        refuse(file.name, not_sentence_pairs(file))
    others = [file for file in others if not is_only_a_document(file)]
    matches, rest = match_aligned([*exported, *others], pair)
    parts = []
    for match in matches:
        with refusing(match.origin, refuse):
            part = read_aligned(match.origin, match.english, match.other, pair)
            parts.append(finish(part, match.english))
    for file in rest:
        with refusing(file.name, refuse):
            for part in _read_file(file, pair, columns, is_exported=file in exported):
                parts.append(finish(part, file))
    return parts


def _read_file(file: File, pair: Pair, columns: Columns | None, is_exported: bool) -> list[Part]:
    """Read each table of one file. A sheet without pairs is skipped if another has some."""
    check_not_alone(file, pair)
    tables = read_tables(file, pair)
    if is_exported:
        tables = [replace(table, is_verbatim=True) for table in tables]
        columns = None
    parts = []
    skipped = []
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
    for fault in skipped:
        _log.warning(f"Skipped a sheet. {fault}")
    return parts
