"""The working table's columns.

origin, line, use     where a row came from
part, position        the index of its part, and its own within that
own                   in a shard, false for the rows that are only there as context
english, other        its normalised text
reason                why it is rejected; null while it is kept
usable                whether it passed the rules that look at one row
english_id, other_id  each side's loose key, hashed. Good for this run only, and never stored
english_key           the English loose key, which decides `split_hash`
lot, split            a stable hash, and the split that it picks
pair_id               equal for duplicates
masked                whether personal data was taken out of it
scorer, score         what is to score it, if anything; and the result, where higher is better
review                whether it is kept in spite of a low score
"""

import polars as pl

from jodi.corpus.rules.base import Side
from jodi.text.languages import Pair

IS_KEPT = pl.col("reason").is_null()
IS_BENCHMARK = pl.col("use").is_in(["validation", "test"])
IS_CANDIDATE = IS_KEPT & ~IS_BENCHMARK
# The pair itself is good: it is kept, or the corpus has it or cannot take it.
IS_SOUND = IS_KEPT | pl.col("reason").is_in(["duplicate", "leak", "benchmark_overlap"])


def sides_of(pair: Pair) -> list[Side]:
    return [Side(lang, pl.col(side), pl.col(f"{side}_key")) for side, lang in pair.sides.items()]


def in_parts(chosen: list[bool]) -> pl.Expr:
    """True for the rows of the parts that are chosen."""
    return pl.col("part").is_in([index for index, is_chosen in enumerate(chosen) if is_chosen])


def reject(rows: pl.DataFrame, condition: pl.Expr, reason: str) -> pl.DataFrame:
    """Rows are marked and never dropped, so none can vanish. A benchmark's are never marked."""
    marked = pl.when(IS_CANDIDATE & condition).then(pl.lit(reason)).otherwise("reason")
    return rows.with_columns(reason=marked)
