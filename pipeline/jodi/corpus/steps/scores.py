"""Score the rows of the sources that ask for it, and reject the low ones."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import polars as pl

from jodi.corpus.rows import IS_CANDIDATE, in_parts, reject, sides_of
from jodi.corpus.rules.base import Rule
from jodi.corpus.steps.spill import Spill
from jodi.corpus.steps.workers import Workers
from jodi.reading.frames import in_pieces
from jodi.reading.parts import Part, Scorer
from jodi.text.languages import SIDES, Pair

FEWEST_ROWS_TO_REJECT = 5000  # a dictionary learned from fewer is only good for hints
# A pool is the rows that are scored together, and so have to fit in memory.
MOST_IN_A_POOL: dict[Scorer, int] = {"learned": 200_000, "labse": 20_000}
_MOST_OTHER_ROWS = 200_000  # rows that are only learned from, and not scored


def mark_scorers(rows: pl.DataFrame, parts: list[Part]) -> pl.DataFrame:
    """Note in `scorer` what is to score each row, or "" for nothing.

    This runs before duplicates go, so that a pair that an unscored source also has is trusted.
    So is one that a reviewer has kept.
    """
    rows = rows.with_columns(score=pl.lit(None, pl.Float64), review=False)
    if not any(part.scorer for part in parts):
        return rows
    scorer = pl.lit("")
    for name in sorted({part.scorer for part in parts if part.scorer}):
        chosen = in_parts([part.scorer == name for part in parts])
        scorer = pl.when(chosen & ~pl.col("decided")).then(pl.lit(name)).otherwise(scorer)
    # A pair that two scorers have goes to one of them, whichever copy is kept. "" sorts first.
    agreed = pl.col("scorer").filter(IS_CANDIDATE).min().over("pair_id")
    return rows.with_columns(scorer=scorer).with_columns(scorer=agreed)


def reject_by_score(
    partitions: Iterable[pl.DataFrame],
    pair: Pair,
    rules: dict[Scorer, Rule],
    review_only: bool,
    workers: Workers,
    scratch: Path | None,
) -> Iterator[pl.DataFrame]:
    """Fill `score`, where higher is better, and reject the low rows or mark them for `review`.

    The rows are gone through three times: to count them, to score them, and to judge them.
    """
    spill = Spill(scratch)
    candidates = 0
    to_score = dict.fromkeys(rules, 0)
    for rows in partitions:
        spill.add(rows.sort("split_hash", *SIDES))  # so that the files' order picks no pool
        candidates += rows.select(IS_CANDIDATE.sum()).item()
        for name in rules:
            to_score[name] += rows.select(_is_scored_by(name).sum()).item()

    scores: dict[Scorer, pl.Series] = {}  # in the order of the rows
    for name, rule in rules.items():
        if to_score[name]:
            pools = _pools(spill.replay(), name, to_score[name])
            scores[name] = pl.concat(workers.map_heavy(partial(_score, rule, pair), pools))

    for rows in spill.replay():
        for name, remaining in scores.items():
            indices = rows.select(_is_scored_by(name).arg_true()).to_series()
            rows = rows.with_columns(rows["score"].scatter(indices, remaining[: len(indices)]))
            scores[name] = remaining[len(indices) :]
            low = _is_scored_by(name) & (-pl.col("score") > rules[name].threshold).fill_null(False)
            if review_only or (name == "learned" and candidates < FEWEST_ROWS_TO_REJECT):
                rows = rows.with_columns(review=pl.col("review") | low)
            else:
                rows = reject(rows, low, rules[name].reason)
        yield rows


def _is_scored_by(name: Scorer) -> pl.Expr:
    return IS_CANDIDATE & pl.col("scorer").eq_missing(name)


def _pools(partitions: Iterator[pl.DataFrame], name: Scorer, count: int) -> Iterator[pl.DataFrame]:
    """Cut the `count` rows to score into equal pools. A lone pool also gets rows to learn from."""
    pools = math.ceil(count / MOST_IN_A_POOL[name])
    most_others = _MOST_OTHER_ROWS if name == "learned" and pools == 1 else 0

    def chosen() -> Iterator[pl.DataFrame]:
        scored = pl.col("scored")
        room_for_others = most_others
        for rows in partitions:
            rows = rows.filter(IS_CANDIDATE).select(*SIDES, scored=pl.col("scorer") == name)
            rows = rows.filter(scored | ((~scored).cum_sum() <= room_for_others))
            room_for_others -= rows.select((~scored).sum()).item()
            yield rows

    return in_pieces(chosen(), math.ceil(count / pools) + most_others)


def _score(rule: Rule, pair: Pair, pool: pl.DataFrame) -> pl.Series:
    return pool.with_columns(score=-rule.score(*sides_of(pair))).filter("scored")["score"]
