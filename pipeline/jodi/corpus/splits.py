"""Give each row its split."""

from collections.abc import Sequence
from hashlib import blake2s

import numpy as np
import polars as pl

from jodi.corpus.settings import CorpusSettings

SPLITS = ("train", "validation", "test")
_SLICE = 100_000


def assign_splits(
    rows: pl.DataFrame, settings: CorpusSettings, replaced: Sequence[str] = ()
) -> pl.DataFrame:
    """A row's split follows from its English letters and digits alone, so it never moves.

    The hash is part of the corpus format: changing it would leak old training data into new tests.
    It sends no row to the splits that a benchmark has `replaced`.
    """
    keys = rows["english_key"].cast(pl.Binary)
    digests = b"".join(
        b"".join([blake2s(key, digest_size=8).digest() for key in keys[at : at + _SLICE].to_list()])
        for at in range(0, len(keys), _SLICE)
    )
    rows = rows.with_columns(split_hash=np.frombuffer(digests, "<u8")).drop("english_key")

    # Percent and half are drawn apart, so 90/10's test set lies within 80/20's.
    percent, half, use = pl.col("split_hash") // 2 % 100, pl.col("split_hash") % 2, pl.col("use")
    held_out = (use == "split") & (percent >= settings.training_percent)
    split = pl.lit("train", pl.Enum(SPLITS))
    for index, name in enumerate(SPLITS[1:]):
        belongs = use == name if name in replaced else (use == name) | (held_out & (half == index))
        split = pl.when(belongs).then(pl.lit(name, pl.Enum(SPLITS))).otherwise(split)
    return rows.with_columns(split=split)
