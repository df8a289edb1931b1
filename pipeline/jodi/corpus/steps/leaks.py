"""Reject the rows that would leak between splits."""

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, reject

# Not merely the rows still kept: one that a later step rejects may have trained an earlier
# version's model, so it must go on keeping its sentences out of the test set.
_TRAINS = pl.col("usable") & (pl.col("split") == "train")
_HELD_OUT = pl.col("usable") & (pl.col("split") != "train")


class Leaks:
    """Rows with the same English are in one partition. The other side's ids are gathered here."""

    def __init__(self) -> None:
        self._shards: list[tuple[pl.Series, ...]] = []
        self._benchmark = self._shared = pl.Series(dtype=pl.UInt64)

    def note(self, rows: pl.DataFrame) -> None:
        ids = rows.select("other_id", "usable", "split", "use")
        kinds = (IS_BENCHMARK, _TRAINS, _HELD_OUT)
        self._shards.append(tuple(ids.filter(kind)["other_id"] for kind in kinds))

    def settle(self) -> None:
        """Once every shard is noted."""
        self._benchmark, trained, held_out = map(pl.concat, zip(*self._shards, strict=True))
        self._shared = trained.filter(trained.is_in(held_out.implode())).unique()
        self._shards = []

    def reject(self, rows: pl.DataFrame) -> pl.DataFrame:
        def shares(column: str, these: pl.Expr) -> pl.Expr:
            return pl.col(column).is_in(pl.col(column).filter(these).implode())

        def other_in(ids: pl.Series) -> pl.Expr:
            # The longer list is the one to look through, and not the one to index.
            found = (
                ids.filter(ids.is_in(rows["other_id"].implode())) if len(ids) > len(rows) else ids
            )
            return pl.col("other_id").is_in(found.implode())

        overlaps = shares("english_id", IS_BENCHMARK) | other_in(self._benchmark)
        # A held-out pair that a training-only source also has is lost to both splits: keeping it
        # in either would move it, depending on which source was added first.
        leaks = (
            pl.when(pl.col("split") == "train")
            .then(shares("pair_id", _HELD_OUT))
            .otherwise(shares("english_id", _TRAINS) | other_in(self._shared))
        )
        return reject(reject(rows, overlaps, "benchmark_overlap"), leaks, "leak")
