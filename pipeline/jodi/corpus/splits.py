"""Give each row its split, and reject the rows that would leak between splits."""

from hashlib import blake2s

import numpy as np
import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, IS_CANDIDATE, reject
from jodi.corpus.settings import CorpusSettings

SPLITS = ("train", "validation", "test")
_SLICE = 100_000


def assign_splits(rows: pl.DataFrame, settings: CorpusSettings) -> pl.DataFrame:
    """A row's split follows from its English letters and digits alone, so it never moves.

    The hash is part of the corpus format: changing it would leak old training data into new tests.
    """
    keys = rows["english_key"].cast(pl.Binary)
    digests = b"".join(
        b"".join([blake2s(key, digest_size=8).digest() for key in keys[at : at + _SLICE].to_list()])
        for at in range(0, len(keys), _SLICE)
    )
    rows = rows.with_columns(lot=np.frombuffer(digests, "<u8")).drop("english_key")

    # Percent and half are drawn apart, so 90/10's test set lies within 80/20's.
    percent, half, use = pl.col("lot") // 2 % 100, pl.col("lot") % 2, pl.col("use")
    held_out = (use == "split") & (percent >= settings.training_percent)
    replaced = rows["use"].unique().to_list() if settings.benchmarks_only else []
    split = pl.lit("train", pl.Enum(SPLITS))
    for index, name in enumerate(SPLITS[1:]):
        belongs = use == name if name in replaced else (use == name) | (held_out & (half == index))
        split = pl.when(belongs).then(pl.lit(name, pl.Enum(SPLITS))).otherwise(split)
    return rows.with_columns(split=split)


def mark_leaks(rows: pl.DataFrame) -> pl.DataFrame:
    """Note the clashes while every usable row is still in play.

    A row that a later step rejects may have trained an earlier version's model, so it must go on
    keeping its sentences out of the test set.
    """
    trains = pl.col("split") == "train"
    held_out_pairs = pl.col("pair_id").filter(IS_CANDIDATE & ~trains).implode()
    return rows.with_columns(
        overlaps=_shares_a_side_with(IS_BENCHMARK),
        # A held-out pair that a training-only source also has is lost to both splits: keeping it
        # in either would move it, depending on which source was added first.
        leaks=pl.when(trains)
        .then(pl.col("pair_id").is_in(held_out_pairs))
        .otherwise(_shares_a_side_with(IS_CANDIDATE & trains)),
    )


def reject_leaks(rows: pl.DataFrame) -> pl.DataFrame:
    return reject(reject(rows, pl.col("overlaps"), "benchmark_overlap"), pl.col("leaks"), "leak")


def _shares_a_side_with(these: pl.Expr) -> pl.Expr:
    ids = pl.col("english_id"), pl.col("other_id")
    return pl.any_horizontal(side.is_in(side.filter(these).implode()) for side in ids)
