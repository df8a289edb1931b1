"""The stored rows of a corpus."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT
from jodi.corpus.splits import SPLITS
from jodi.corpus.steps.spill import Spill
from jodi.reading.frames import compact_copy, in_pieces
from jodi.text.languages import SIDES, Pair
from jodi_formats.errors import DamagedSplitError, JodiError
from jodi_formats.manifests.corpus import CorpusManifest

_ROW_GROUP = 100_000
_READ_AT_ONCE = 20_000  # larger buffers come fresh from the system each time, which is slow
_DOUBTED = IS_KEPT & pl.col("review")
_BY_ORIGIN_AND_LINE = (
    pl.col("origin").to_physical().cast(pl.Int64) * 2**16 + pl.col("line") // 2**18
)


def write_rows(partitions: Iterable[pl.DataFrame], pair: Pair, folder: Path) -> str:
    """Write the Parquet files, and return the corpus's version."""
    spill, given = Spill(folder), []
    for rows in partitions:
        # Sorting by the hash also shuffles, so a split's head is a fair sample of it.
        kept = rows.select(*SIDES, "origin", "line", "reason", "split_hash", "split", "use")
        kept = kept.filter(IS_KEPT).sort("split_hash", *SIDES).drop("reason", "split_hash")
        for name in SPLITS:
            for piece in in_pieces([kept.filter(split=name)], _READ_AT_ONCE):
                spill.add(piece, name)
        given.append(compact_copy(kept.filter(IS_BENCHMARK)))
        for name, chosen, why in (("rejected", ~IS_KEPT, "reason"), ("review", _DOUBTED, "score")):
            own = rows.select(*SIDES, "origin", "line", "reason", "score", "review").filter(chosen)
            key = _BY_ORIGIN_AND_LINE if name == "rejected" else None
            spill.add(own.select(*SIDES, "origin", "line", why), name, key)

    def write(name: str, frames: Iterable[pl.DataFrame], *more: str) -> None:
        texts = [pl.col(side).alias(language.code) for side, language in pair.sides.items()]
        place = pl.col("origin").cast(pl.String), pl.col("line").cast(pl.Int64)
        write_table((f.select(*texts, *place, *more) for f in frames), folder / f"{name}.parquet")

    version = Version(pair.name)
    rejected = (rows.sort("origin", "line", "reason") for rows in spill.take("rejected"))
    with ThreadPoolExecutor(1) as beside:
        written = beside.submit(write, "rejected", rejected, "reason")
        for name in SPLITS:
            rest = version.add(name, spill.heights[name], spill.replay(name), SIDES)
            # A benchmark comes first, in its publisher's order.
            benchmark = pl.concat(given).filter(split=name).sort("origin", "line")
            write(name, chain([benchmark], (rows.filter(~IS_BENCHMARK) for rows in rest)))
        written.result()
    write("review", (r.sort("score", "origin", "line") for r in spill.take("review")), "score")
    return version.hexdigest()


class Version:
    """A hash of a title, and of each split's name, height and rows as tab-separated lines."""

    def __init__(self, title: str) -> None:
        self._hash = hashlib.sha256(f"{title}\n".encode())
        self.hexdigest = self._hash.hexdigest

    def add(
        self, split: str, height: int, frames: Iterable[pl.DataFrame], columns: Iterable[str]
    ) -> Iterator[pl.DataFrame]:
        """Pass the frames on, and hash each while the caller writes it."""
        self._hash.update(f"{split} {height}\n".encode())
        with ThreadPoolExecutor(1) as beside:
            for rows in in_pieces(frames, _ROW_GROUP):
                hashed = beside.submit(self._update, rows.select(columns))
                yield rows
                hashed.result()

    def _update(self, rows: pl.DataFrame) -> None:
        text = io.BytesIO()
        rows.write_csv(text, separator="\t", include_header=False, quote_style="never")
        self._hash.update(text.getbuffer())


def write_table(frames: Iterable[pl.DataFrame], path: Path) -> None:
    """Fixed row groups make the bytes repeat too, so DVC stores an unchanged split once."""
    from pyarrow.parquet import ParquetWriter

    tables = (rows.rechunk().to_arrow() for rows in in_pieces(frames, _ROW_GROUP))
    first = next(tables)
    options = {"compression_level": 1, "use_dictionary": ["origin"], "write_statistics": False}
    with ParquetWriter(path, first.schema, compression="zstd", **options) as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def only_pair(folder: Path) -> Pair:
    languages = CorpusManifest.read(folder).languages
    if len(languages) > 2:
        raise JodiError(f"{folder} mixes several pairs. Name a corpus of one pair.")
    return Pair.from_description(languages)


def read_rows(folder: Path, name: str, pair: Pair) -> pl.DataFrame:
    """A stored split, or the rejected rows, with the text columns named by side."""
    path = folder / f"{name}.parquet"
    try:
        rows = pl.read_parquet(path, glob=False)
    except pl.exceptions.PolarsError:
        raise DamagedSplitError(path) from None
    return rows.rename({language.code: side for side, language in pair.sides.items()})
