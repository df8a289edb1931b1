"""The working table's columns.

origin, line, use     where a row came from
english, other        its normalised text
reason                why it is rejected; null while it is kept
english_id, other_id  each side's loose key, hashed. Good for this run only, and never stored
english_key           the English loose key, which decides `lot`
lot, split            a stable hash, and the split that it picks
pair_id               equal for duplicates
"""

import polars as pl

IS_KEPT = pl.col("reason").is_null()
IS_BENCHMARK = pl.col("use").is_in(["validation", "test"])
IS_CANDIDATE = IS_KEPT & ~IS_BENCHMARK


def reject(rows: pl.DataFrame, condition: pl.Expr, reason: str) -> pl.DataFrame:
    """Rows are marked and never dropped, so none can vanish. A benchmark's are never marked."""
    marked = pl.when(IS_CANDIDATE & condition).then(pl.lit(reason)).otherwise("reason")
    return rows.with_columns(reason=marked)
