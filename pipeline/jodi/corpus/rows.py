"""The columns of the table that the steps of a build hand on, and tests on them.

origin, line, use     where a row came from, and which splits it may go to
part, position        the index of its part, and the row's index within that part
is_context            in a shard, true for the neighbouring rows that belong to another shard
english, other        its normalised text
piece                 0 for a row as it was read; the pieces of a cut row count from 1
unit                  "row", or for a piece what its English is: "sentence", "sentences" or "clause"
synthetic             whether a program wrote its other side
reason                why it is rejected; null while it is kept
usable                whether it passed the rules that look at one row
english_id, other_id  each side's loose key, hashed. Good for this run only, and never stored
english_key           the English loose key, until `split_hash` is made from it
split_hash, split     a hash that is the same in every release, and the split that it picks
pair_id               equal for duplicates; only a partition has it
masked                whether personal data was taken out of it
decided               whether a reviewer has kept, dropped or edited it
scorer, score         what is to score it, if anything; and the result, where higher is better
review                whether it is kept in spite of a low score
counts_as_row         true once for each row that was read, also if it has become several pieces
"""

import polars as pl

from jodi.corpus.rules.base import Side
from jodi.text.languages import Pair
from jodi_formats.corpus import SYNTHETIC

UNITS = pl.Enum(["row", "sentence", "sentences", "clause"])

ROW_ID = pl.col("part").cast(pl.UInt64) * 2**32 + pl.col("position")  # a row's pieces share it
IS_PIECE = pl.col("piece") > 0
IS_KEPT = pl.col("reason").is_null()
IS_BENCHMARK = pl.col("use").is_in(["validation", "test"])
IS_CANDIDATE = IS_KEPT & ~IS_BENCHMARK  # the rows that a step may still reject
# The pair itself is good: it is kept, or the corpus has it or cannot take it.
IS_SOUND = IS_KEPT | pl.col("reason").is_in(
    ["duplicate", "leak", "benchmark_overlap", "held_out_share"]
)
# These only train, and never keep a row out of a held-out split.
GIVES_WAY = pl.col(SYNTHETIC) | pl.col("unit").is_in(["sentences", "clause"])
# Not merely the rows still kept: one that a later step rejects may have trained an earlier
# version's model, so it must go on keeping its sentences out of the test set.
TRAINS = pl.col("usable") & (pl.col("split") == "train") & ~GIVES_WAY
HELD_OUT = pl.col("usable") & (pl.col("split") != "train")


def sides_of(pair: Pair) -> list[Side]:
    """Return the English side and the other side, as a rule takes them. Every text is suspect."""
    return [
        Side(language, text=pl.col(side), key=pl.col(f"{side}_key"), suspect=pl.col(side))
        for side, language in pair.sides.items()
    ]


def in_parts(chosen: list[bool]) -> pl.Expr:
    """Tell whether a row's part is chosen. `chosen` has a value for each part."""
    return pl.col("part").is_in([index for index, is_chosen in enumerate(chosen) if is_chosen])


def reject(rows: pl.DataFrame, condition: pl.Expr, reason: str) -> pl.DataFrame:
    """Give `reason` to the kept rows that meet `condition`, except in a benchmark.

    Rows are marked and never dropped, so none can vanish.
    """
    marked = pl.when(IS_CANDIDATE & condition).then(pl.lit(reason)).otherwise("reason")
    return rows.with_columns(reason=marked)
