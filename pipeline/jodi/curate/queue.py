"""The rows that a reviewer can see, in the order in which they are worth seeing.

They have the columns of `corpus_rows.py`, and also `score`, `is_correction`, `is_doubtful`,
`doubt` (why a row that is not rejected is doubtful), and a rising `index` by which a page asks for
the next ones.
"""

from dataclasses import dataclass
from typing import Literal

import polars as pl

from jodi.corpus.rows import IS_KEPT, sides_of
from jodi.corpus.rules.learned import LowScore
from jodi.corpus.steps.deciding import ADDED, DROPPED
from jodi.text.languages import Pair
from jodi.text.normalise import normalise

# A decision cannot bring these rows back.
BEYOND_SAVING = ["duplicate", "leak", "benchmark_overlap", "held_out_share"]
NOT_DOUBTFUL = [*BEYOND_SAVING, DROPPED, "header", "other_pair", "missing_sentence"]
# Most of these have to be typed anew, where one key saves the others.
_SEEN_LAST = ["too_long", "garbled", "legacy_font", "untranslated", "missing_cell", "empty"]
_MOST_SCORED = 25_000  # they take a few seconds, for which the reviewer waits
_FIRST_CORRECTION = -(2**40)  # so that a new correction moves no other row's index

View = Literal["queue", "all", "decided"]


@dataclass(frozen=True)
class Search:
    """What a reviewer asks to see. An empty field lets every row through."""

    view: View = "queue"
    text: str = ""
    contributor: str = ""
    source: str = ""
    reason: str = ""  # or `low_score`, `correction`, or a split

    def condition(self, pair: Pair, decided: list[str]) -> pl.Expr:
        """Tell whether a row is among them. `decided` has the names of the rows that are."""
        is_decided = pl.col("row").is_in(decided)
        views = {"queue": pl.col("is_doubtful") & ~is_decided, "decided": is_decided}
        conditions = [views.get(self.view, pl.lit(True))]
        for column in ("contributor", "source"):
            if wanted := getattr(self, column):
                conditions.append(pl.col(column) == wanted)
        if self.reason:
            conditions.append(pl.any_horizontal(pl.col("reason", "split", "doubt") == self.reason))
        if self.text.strip():
            found = [pl.col("row") == self.text.strip()]
            for side, language in pair.sides.items():
                (words,) = normalise([self.text], language)
                found.append(pl.col(side).str.contains(f"(?i){pl.escape_regex(words)}"))
            conditions.append(pl.any_horizontal(found))
        return pl.all_horizontal(conditions)


def in_order_of_doubt(rows: pl.DataFrame, pair: Pair, min_score: float | None) -> pl.DataFrame:
    """Score a corpus's rows, and put first those that a person should read.

    Contributors' rows come before downloaded ones, and low scores before rejected rows. Without
    a `min_score`, nothing is scored.
    """
    scores = pl.lit(None, pl.Float64) if min_score is None else _scores(rows, pair)
    rows = rows.with_columns(score=scores, is_correction=pl.col("origin") == ADDED)
    scores_low = (pl.col("score") < (min_score or 0)).fill_null(False)
    may_be_saved = ~pl.col("reason").is_in(NOT_DOUBTFUL).fill_null(True)
    rows = rows.with_columns(
        doubt=pl.when(scores_low).then(pl.lit(LowScore.reason)),
        is_doubtful=scores_low | may_be_saved,
    )
    keys = ~pl.col("is_doubtful"), ~pl.col("is_contributed"), pl.when(scores_low).then("score")
    # Rows with one reason stand together, since a reviewer judges them in one way.
    effort = pl.col("reason").replace_strict(_SEEN_LAST, range(len(_SEEN_LAST)), default=-1)
    by_reason = (pl.when("is_doubtful").then(key) for key in (effort, pl.col("reason")))
    origin = pl.col("origin").cast(pl.Enum(rows["origin"].unique().sort()))  # quicker to sort
    rows = rows.sort(*keys, *by_reason, origin, "line", nulls_last=True)
    return rows.with_columns(index=pl.int_range(pl.len()))


def as_queued(corrections: pl.DataFrame) -> pl.DataFrame:
    """Give submitted corrections the columns that put them at the head of the queue."""
    return corrections.with_columns(
        index=pl.int_range(pl.len()) + _FIRST_CORRECTION,
        source="origin",
        doubt=pl.lit("correction"),
        is_doubtful=True,
        is_correction=True,
        is_benchmark=False,
    )


def _scores(rows: pl.DataFrame, pair: Pair) -> pl.Series:
    """Score the contributed pairs, those of small files first, and then a sample of the others."""
    kept = rows.with_row_index().filter(IS_KEPT, ~pl.col("is_benchmark"))
    size = pl.when("is_contributed").then(pl.len().over("origin")).otherwise(rows.height + 1)
    # A split is stored shuffled, so its head is a fair sample.
    chosen = kept.select("index", size=size).bottom_k(_MOST_SCORED, by=["size", "index"])
    pool = rows.with_row_index()[chosen["index"].sort()]
    scores = pool.select(-LowScore().score(*sides_of(pair))).to_series()
    return pl.Series(dtype=pl.Float64).clear(rows.height).scatter(pool["index"], scores)
