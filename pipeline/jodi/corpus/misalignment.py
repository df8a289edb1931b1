"""Reject rows whose sides are not translations of each other."""

from typing import Any

import numpy as np
import polars as pl

from jodi.alignment.slips import find_stretches
from jodi.corpus.rows import IS_CANDIDATE, in_parts, reject, sides_of
from jodi.languages import SIDES, Pair
from jodi.parts import Part, Scorer
from jodi.rules.base import Rule

FEWEST_ROWS_TO_REJECT = 5000  # a dictionary learned from fewer is only good for hints
_MOST_OTHER_ROWS = 200_000
_SAYS_NOTHING = ["header", "missing_cell", "extra_cell", "missing_sentence", "garbled", "empty"]


def reject_stretches(
    rows: pl.DataFrame, parts: list[Part]
) -> tuple[pl.DataFrame, list[dict[str, Any]]]:
    """Also returns each stretch by its lines. A benchmark's is reported, and stays."""
    bad, found = np.zeros(rows.height, bool), []
    starts = rows["part"].search_sorted(np.arange(len(parts) + 1, dtype=np.uint32)).to_list()
    for part, start, stop in zip(parts, starts, starts[1:], strict=False):
        if not part.in_order:
            continue
        own = rows[start:stop]
        unusable = pl.col("reason").is_in(_SAYS_NOTHING).fill_null(False)
        texts = own.select(pl.when(~unusable).then(side).alias(side) for side in SIDES)
        for stretch in find_stretches(texts.fill_null("")):
            bad[start + stretch.start : start + stretch.stop] = True
            first, last = own["line"].gather([stretch.start, stretch.stop - 1])
            found.append(
                {
                    "origin": part.origin,
                    "first_line": first,
                    "last_line": last,
                    "shift": stretch.shift,
                    "rejected": part.use not in ("validation", "test"),
                }
            )
    if found:
        # In a slipped stretch, unequal lengths are a symptom and not the cause.
        blamed = IS_CANDIDATE | (pl.col("reason") == "length_ratio")
        marked = pl.when(pl.lit(bad) & blamed).then(pl.lit("misaligned"))
        rows = rows.with_columns(reason=marked.otherwise("reason"))
    return rows, sorted(found, key=lambda stretch: (stretch["origin"], stretch["first_line"]))


def mark_scorers(rows: pl.DataFrame, parts: list[Part]) -> pl.DataFrame:
    """Run before duplicates go: a pair that an unscored source also has is trusted."""
    scorer = pl.lit(None, pl.String)
    for name in sorted({part.scorer for part in parts if part.scorer}):
        chosen = in_parts([part.scorer == name for part in parts])
        scorer = pl.when(chosen).then(pl.lit(name)).otherwise(scorer)
    rows = rows.with_columns(scorer=scorer, score=pl.lit(None, pl.Float64), review=False)
    if not any(part.scorer for part in parts):
        return rows
    # A pair that two scorers have goes to one of them, whichever copy is kept.
    agreed = pl.col("scorer").fill_null("").filter(IS_CANDIDATE).min().over("pair_id")
    return rows.with_columns(scorer=agreed.replace("", None))


def reject_by_score(
    rows: pl.DataFrame, pair: Pair, rules: dict[Scorer, Rule], review_only: bool
) -> pl.DataFrame:
    """Fill `score`, where higher is better, and reject the low ones or mark them for `review`."""
    for name, rule in rules.items():
        chosen = pl.col("scorer").eq_missing(name)
        if not rows.select((IS_CANDIDATE & chosen).any()).item():
            continue
        pool = rows.with_row_index().filter(IS_CANDIDATE).select("index", "lot", chosen, *SIDES)
        pool = pool.sort("lot", *SIDES)
        others = _MOST_OTHER_ROWS if name == "learned" else 0  # to learn from
        pool = pool.filter(pl.col("scorer") | ((~pl.col("scorer")).cum_sum() <= others))
        scored = pool.with_columns(score=-rule.score(*sides_of(pair))).filter("scorer")
        rows = rows.with_columns(rows["score"].scatter(scored["index"], scored["score"]))
        low = (chosen & (-pl.col("score") > rule.threshold)).fill_null(False)
        if review_only or (name == "learned" and pool.height < FEWEST_ROWS_TO_REJECT):
            rows = rows.with_columns(review=pl.col("review") | low)
        else:
            rows = reject(rows, low, rule.reason)
    return rows
