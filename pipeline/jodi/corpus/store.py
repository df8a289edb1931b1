"""The stored rows of a corpus, and their counts."""

import hashlib
import io
from pathlib import Path
from typing import Any

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT
from jodi.corpus.splits import SPLITS
from jodi.languages import SIDES, Pair
from jodi.parts import Part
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
        for piece in split.select(SIDES).iter_slices(_SLICE):
            text = io.BytesIO()
            piece.write_csv(text, separator="\t", include_header=False, quote_style="never")
            version.update(text.getbuffer())
        if name != "train":  # a benchmark comes first, in its publisher's order
            given = split.filter(IS_BENCHMARK).sort("origin", "line")
            split = pl.concat([given, split.filter(~IS_BENCHMARK)])
        _write(split.select(stored), folder / f"{name}.parquet")
    rejected = rows.filter(~IS_KEPT).sort("origin", "line", "reason")
    _write(rejected.select(*stored, "reason"), folder / "rejected.parquet")
    review = rows.filter(IS_KEPT, "review").sort("score", "origin", "line")
    _write(review.select(*stored, "score"), folder / "review.parquet")
    return version.hexdigest()


def _write(rows: pl.DataFrame, path: Path) -> None:
    # Fixed row groups make the bytes repeat too, so DVC stores an unchanged split once.
    rows.rechunk().write_parquet(path, compression_level=1, row_group_size=_SLICE)


def read_rows(folder: Path, name: str, pair: Pair) -> pl.DataFrame:
    """A stored split, or the rejected rows, with the text columns named by side."""
    path = folder / f"{name}.parquet"
    try:
        rows = pl.read_parquet(path, glob=False)
    except pl.exceptions.PolarsError:
        raise JodiError(f"{path} is damaged. Build or fetch the corpus again.") from None
    return rows.rename({language.code: side for side, language in pair.sides.items()})


def count_rows(rows: pl.DataFrame, parts: list[Part]) -> dict[str, Any]:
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

    about = {part.origin: {"source": part.source, "use": part.use} for part in parts}
    origins = counts.sort("origin").partition_by("origin", as_dict=True)
    return {
        **tally(counts),
        "review": rows.select((IS_KEPT & pl.col("review")).sum()).item(),
        "origins": {name: {**about[name], **tally(own)} for (name,), own in origins.items()},
    }
