"""The stored rows of a corpus, and their counts."""

import hashlib
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT
from jodi.corpus.splits import SPLITS
from jodi.languages import SIDES, Pair
from jodi.parts import Part
from jodi_trainer.artifacts import read_manifest
from jodi_trainer.errors import JodiError

_SLICE = 100_000


def write_rows(rows: pl.DataFrame, pair: Pair, folder: Path) -> str:
    """Write the Parquet files, and return the corpus's version."""
    stored = [
        *(pl.col(side).alias(language.code) for side, language in pair.sides.items()),
        pl.col("origin").cast(pl.String),
        pl.col("line").cast(pl.Int64),
    ]
    version = hashlib.sha256(f"{pair.name}\n".encode())
    for name in SPLITS:
        # Sorting by the hash also shuffles, so a split's head is a fair sample of it.
        split = rows.filter(IS_KEPT, pl.col("split") == name).sort("lot", *SIDES)
        version.update(f"{name} {split.height}\n".encode())
        for text in text_of(split.select(SIDES)):
            version.update(text)
        if name != "train":  # a benchmark comes first, in its publisher's order
            given = split.filter(IS_BENCHMARK).sort("origin", "line")
            split = pl.concat([given, split.filter(~IS_BENCHMARK)])
        write_table(split.select(stored), folder / f"{name}.parquet")
    rejected = rows.filter(~IS_KEPT).sort("origin", "line", "reason")
    write_table(rejected.select(*stored, "reason"), folder / "rejected.parquet")
    review = rows.filter(IS_KEPT, "review").sort("score", "origin", "line")
    write_table(review.select(*stored, "score"), folder / "review.parquet")
    return version.hexdigest()


def text_of(rows: pl.DataFrame) -> Iterator[memoryview]:
    """The rows as tab-separated lines, which is what a version is a hash of."""
    for piece in rows.iter_slices(_SLICE):
        text = io.BytesIO()
        piece.write_csv(text, separator="\t", include_header=False, quote_style="never")
        yield text.getbuffer()


def write_table(rows: pl.DataFrame, path: Path) -> None:
    # Fixed row groups make the bytes repeat too, so DVC stores an unchanged split once.
    rows.rechunk().write_parquet(path, compression_level=1, row_group_size=_SLICE)


def only_pair(folder: Path) -> Pair:
    languages = read_manifest(folder, "corpus")["languages"]
    if len(languages) > 2:
        raise JodiError(f"{folder} mixes several pairs. Name a corpus of one pair.")
    return Pair.from_description(languages)


def read_rows(folder: Path, name: str, pair: Pair) -> pl.DataFrame:
    """A stored split, or the rejected rows, with the text columns named by side."""
    path = folder / f"{name}.parquet"
    try:
        rows = pl.read_parquet(path, glob=False)
    except pl.exceptions.PolarsError:
        raise JodiError(f"{path} is damaged. Build or fetch the corpus again.") from None
    return rows.rename({language.code: side for side, language in pair.sides.items()})


def describe_parts(parts: list[Part]) -> dict[str, dict[str, Any]]:
    return {part.origin: {"source": part.source, "use": part.use} for part in parts}


def count_rows(rows: pl.DataFrame, about: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """How many rows were read, kept in each split and rejected for each reason, also by origin."""
    counts = rows.group_by("origin", "split", "reason").agg(pl.len(), pl.sum("masked"))

    def tally(counts: pl.DataFrame) -> dict[str, Any]:
        kept, rejected = counts.filter(IS_KEPT), counts.filter(~IS_KEPT)
        reasons = rejected.group_by("reason").agg(pl.col("len").sum())
        return {
            "read": counts["len"].sum(),
            "kept": {name: kept.filter(split=name)["len"].sum() for name in SPLITS},
            "rejected": dict(reasons.sort("len", "reason", descending=[True, False]).iter_rows()),
            "masked": counts["masked"].sum(),
        }

    origins = counts.sort("origin").partition_by("origin", as_dict=True)
    return {
        **tally(counts),
        "review": rows.select((IS_KEPT & pl.col("review")).sum()).item(),
        "origins": {name: {**about[name], **tally(own)} for (name,), own in origins.items()},
    }
