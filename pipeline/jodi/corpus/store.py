"""Write and read a corpus's Parquet files, and work out its version."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT, IS_PIECE, UNITS
from jodi.corpus.splits import SPLITS
from jodi.corpus.steps.spill import Spill
from jodi.reading.frames import compact_copy, in_pieces
from jodi.text.languages import SIDES, Pair
from jodi_formats.corpus import SYNTHETIC
from jodi_formats.errors import DamagedSplitError, JodiError
from jodi_formats.manifests.corpus import CorpusManifest

REJECTED_PIECES = "rejected_pieces"
EDITED = "edited"
_MARKS = {SYNTHETIC: pl.col(SYNTHETIC), "unit": pl.col("unit") != "row"}
_ROW_GROUP = 100_000
_READ_AT_ONCE = 20_000  # larger buffers come fresh from the system each time, which is slow
# A key that rises with the origin, and within an origin with each block of 2**18 lines. It lets
# the rejected rows be sorted a block at a time.
_BY_ORIGIN_AND_LINE = (
    pl.col("origin").to_physical().cast(pl.Int64) * 2**16 + pl.col("line") // 2**18
)


def write_rows(partitions: Iterable[pl.DataFrame], pair: Pair, folder: Path) -> str:
    """Write the splits, the rejected rows and those to review. Return the corpus's version.

    The kept rows' `split_hash` must rise from one partition to the next.
    """
    spill = Spill(folder)
    marks: set[str] = set()  # the optional columns that some kept row needs
    of_benchmarks = []
    for rows in partitions:
        of_benchmarks.append(_file_by_fate(rows, spill))
        marks |= needed_marks(rows)
    benchmarks = pl.concat(of_benchmarks)
    optional = [name for name in _MARKS if name in marks]
    hashed_columns = [*SIDES, SYNTHETIC] if SYNTHETIC in marks else SIDES

    def write(name: str, frames: Iterable[pl.DataFrame], *more_columns: str) -> None:
        stored = (rows.select(*_stored_columns(pair), *more_columns) for rows in frames)
        stored = (rows.cast({UNITS: pl.String}) for rows in stored)
        write_table(stored, folder / f"{name}.parquet")

    version = VersionHash(pair.name)
    rejected, rejected_pieces = (
        (rows.sort("origin", "line", "position", "piece") for rows in spill.take(table))
        for table in ("rejected", REJECTED_PIECES)
    )
    with ThreadPoolExecutor(1) as background:
        writing_rejected = background.submit(write, "rejected", rejected, "reason")
        for name in SPLITS:
            hashed = version.add_split(
                name, spill.heights[name], spill.replay(name), hashed_columns
            )
            # A benchmark is hashed among the other rows, but stored first, in its own order.
            benchmark = benchmarks.filter(split=name).sort("origin", "line", "position")
            write(
                name, chain([benchmark], (rows.filter(~IS_BENCHMARK) for rows in hashed)), *optional
            )
        writing_rejected.result()
    write(REJECTED_PIECES, rejected_pieces, "reason")
    doubted = (rows.sort("score", "origin", "line", *SIDES) for rows in spill.take("review"))
    write("review", doubted, "score")
    return version.hexdigest()


def write_edited(edited: list[pl.DataFrame], pair: Pair, folder: Path) -> None:
    """Write what the rows that reviewers edited said before, if there are any."""
    if edited:
        rows = pl.concat(edited).select(*_stored_columns(pair), "row", "new_row")
        write_table([rows.sort("origin", "line", "row")], folder / f"{EDITED}.parquet")


def _stored_columns(pair: Pair) -> list[pl.Expr]:
    texts = [pl.col(side).alias(language.code) for side, language in pair.sides.items()]
    return [*texts, pl.col("origin").cast(pl.String), pl.col("line").cast(pl.Int64)]


def needed_marks(rows: pl.DataFrame) -> set[str]:
    """Name the optional columns of a split in which some kept row is not as rows usually are."""
    needed = rows.select(**{name: (IS_KEPT & mark).any() for name, mark in _MARKS.items()})
    return {column.name for column in needed if column.item()}


def _file_by_fate(rows: pl.DataFrame, spill: Spill) -> pl.DataFrame:
    """Add each row of a partition to its file's table in `spill`. Return the benchmarks' rows."""
    stored = (*SIDES, "origin", "line")
    kept = rows.select(*stored, "reason", "split_hash", "split", "use", "position", *_MARKS).filter(
        IS_KEPT
    )
    # Sorting by the hash also shuffles, so a split's head is a fair sample of it.
    kept = kept.sort("split_hash", *SIDES).drop("reason", "split_hash")
    for name in SPLITS:
        for piece in in_pieces([kept.filter(split=name)], _READ_AT_ONCE):
            spill.add(piece, name)
    rejected = rows.select(*stored, "position", "piece", "reason").filter(~IS_KEPT)
    spill.add(rejected.filter(~IS_PIECE), "rejected", _BY_ORIGIN_AND_LINE)
    spill.add(rejected.filter(IS_PIECE), REJECTED_PIECES, _BY_ORIGIN_AND_LINE)
    doubted = rows.select(*stored, "score", "reason", "review").filter(IS_KEPT & pl.col("review"))
    spill.add(doubted.drop("reason", "review"), "review")
    return compact_copy(kept.filter(IS_BENCHMARK))


class VersionHash:
    """The hash that is a corpus's version, whether the corpus is built or derived.

    It covers a title, and each split's name, height and rows as tab-separated lines. So it does
    not depend on Parquet's bytes, on paths or on times.
    """

    def __init__(self, title: str) -> None:
        self._hash = hashlib.sha256(f"{title}\n".encode())

    def add_split(
        self, name: str, height: int, frames: Iterable[pl.DataFrame], columns: Iterable[str]
    ) -> Iterator[pl.DataFrame]:
        """Yield a split's rows, and hash these columns of each frame while the caller writes it."""
        self._hash.update(f"{name} {height}\n".encode())
        with ThreadPoolExecutor(1) as background:
            for rows in in_pieces(frames, _ROW_GROUP):
                hashing = background.submit(self._update, rows.select(columns))
                yield rows
                hashing.result()

    def hexdigest(self) -> str:
        """Return the version, once every split's rows have been taken from `add_split`."""
        return self._hash.hexdigest()

    def _update(self, rows: pl.DataFrame) -> None:
        for some in rows.iter_slices(_READ_AT_ONCE):
            text = io.BytesIO()
            some.write_csv(text, separator="\t", include_header=False, quote_style="never")
            self._hash.update(text.getbuffer())


def write_table(frames: Iterable[pl.DataFrame], path: Path) -> None:
    """Write frames to one Parquet file.

    Fixed row groups make the bytes repeat, so DVC stores an unchanged split once.
    """
    from pyarrow.parquet import ParquetWriter

    tables = (rows.rechunk().to_arrow() for rows in in_pieces(frames, _ROW_GROUP))
    table = next(tables)
    options = {"compression_level": 1, "use_dictionary": ["origin"], "write_statistics": False}
    with ParquetWriter(path, table.schema, compression="zstd", **options) as writer:
        writer.write_table(table)
        for table in tables:
            writer.write_table(table)


def only_pair(folder: Path) -> Pair:
    """Return a corpus's pair, and refuse a mix of several."""
    languages = CorpusManifest.read(folder).languages
    if len(languages) > 2:
        raise JodiError(f"{folder} mixes several pairs. Name a corpus of one pair.")
    return Pair.from_description(languages)


def with_marks(stored: pl.DataFrame) -> pl.DataFrame:
    """Give stored rows the columns `synthetic` and `unit`, which only some corpora have."""
    empty = pl.DataFrame(schema={SYNTHETIC: pl.Boolean, "unit": pl.String})
    return pl.concat([stored, empty], how="diagonal").with_columns(
        pl.col(SYNTHETIC).fill_null(False), pl.col("unit").fill_null("row").cast(UNITS)
    )


def read_rows(folder: Path, name: str, pair: Pair) -> pl.DataFrame:
    """Read a split, or "rejected", with the text columns named `english` and `other`."""
    path = folder / f"{name}.parquet"
    try:
        rows = pl.read_parquet(path, glob=False)
    except pl.exceptions.PolarsError:
        raise DamagedSplitError(path) from None
    return rows.rename({language.code: side for side, language in pair.sides.items()})
