"""Give each row its split."""

from collections.abc import Sequence
from hashlib import blake2s

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.corpus.settings import CorpusSettings

SPLITS = ("train", "validation", "test")
_KEYS_AT_ONCE = 100_000


def assign_splits(
    rows: pl.DataFrame,
    settings: CorpusSettings,
    replaced: Sequence[str] = (),
    only_trains: pl.Expr | None = None,
) -> pl.DataFrame:
    """Add `split_hash` and `split`, which follow from a row's English letters and digits alone.

    The hash sends no row to the splits that a benchmark has `replaced`. Those rows train, and so
    do those for which `only_trains` is true.
    """
    rows = rows.with_columns(split_hash=hash_keys(rows["english_key"])).drop("english_key")

    # Percent and half are drawn apart, so 90/10's test set lies within 80/20's.
    half = pl.col("split_hash") % 2
    percent = pl.col("split_hash") // 2 % 100
    use = pl.col("use")
    held_out = (use == "split") & (percent >= settings.training_percent)
    if only_trains is not None:
        held_out &= ~only_trains
    split = pl.lit("train", pl.Enum(SPLITS))
    for name, its_half in (("validation", 0), ("test", 1)):
        belongs = use == name
        if name not in replaced:
            belongs |= held_out & (half == its_half)
        split = pl.when(belongs).then(pl.lit(name, pl.Enum(SPLITS))).otherwise(split)
    return rows.with_columns(split=split)


def hash_keys(keys: pl.Series) -> NDArray[np.uint64]:
    """Hash each key to 64 bits.

    The hash is part of the corpus format: changing it would leak old training data into new tests.
    """
    encoded = keys.cast(pl.Binary)
    fresh_hash = blake2s(digest_size=8).copy  # quicker than setting one up for each key
    digests = bytearray()
    for start in range(0, len(encoded), _KEYS_AT_ONCE):
        for key in encoded[start : start + _KEYS_AT_ONCE].to_list():
            of_key = fresh_hash()
            of_key.update(key)
            digests += of_key.digest()
    return np.frombuffer(digests, "<u8")
