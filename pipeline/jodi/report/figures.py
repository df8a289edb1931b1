"""The figures that the report shows and the manifest does not hold."""

from typing import Any

import polars as pl

from jodi.corpus.rows import IS_KEPT, IS_SOUND
from jodi.corpus.verdicts import Verdicts
from jodi.languages import SIDES, Pair
from jodi.report.reasons import REASONS, STEPS

_EXAMPLES = 4
_MOST_FOR_REVIEW = 50
_MOST_OVERLAPS = 30
_MOST_BARS = 40
_SHOWN = (pl.col(SIDES).str.head(300), pl.col("origin").cast(pl.String), "line", "score")


def funnel(manifest: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows left after each step."""
    steps = [{"name": "Read", "left": manifest["read"], "lost": 0}]
    for step in STEPS:
        lost = sum(n for reason, n in manifest["rejected"].items() if REASONS[reason].step == step)
        steps.append({"name": step, "left": steps[-1]["left"] - lost, "lost": lost})
    return steps


def examples(rows: pl.DataFrame) -> dict[str, list[dict[str, Any]]]:
    """A few rows for each reason, from as many files as can be."""
    rejected = rows.select("reason", "origin", "lot", "line").with_row_index().filter(~IS_KEPT)
    turns = rejected.sort("lot", "origin", "line").group_by("reason", "origin", maintain_order=True)
    chosen = turns.head(_EXAMPLES).with_columns(
        turn=pl.int_range(pl.len()).over("reason", "origin")
    )
    chosen = chosen.sort("turn", maintain_order=True).group_by("reason").head(_EXAMPLES)
    found = rows[chosen["index"]].partition_by("reason", as_dict=True)
    return {str(reason): part.select(_SHOWN).to_dicts() for (reason,), part in found.items()}


def for_review(rows: pl.DataFrame) -> list[dict[str, Any]]:
    flagged = rows.filter("review", IS_KEPT).sort("score", "origin", "line")
    return flagged.head(_MOST_FOR_REVIEW).select(_SHOWN).to_dicts()


def overlaps(verdicts: Verdicts) -> list[dict[str, Any]]:
    """The usable pairs that two sources share. Each contributor's file counts as a source."""
    names = [part.source or part.origin for part in verdicts.parts]
    if len(set(names)) < 2:
        return []
    source = pl.lit(pl.Series(names, dtype=pl.Enum(sorted(set(names))))).gather("part")
    pairs = verdicts.rows.filter(IS_SOUND).select("pair_id", source=source).unique()
    pairs = pairs.with_columns(size=pl.len().over("source")).filter(
        pl.col("pair_id").is_duplicated()
    )
    shared = (
        pairs.join(pairs, "pair_id")
        .filter(pl.col("source") < pl.col("source_right"))
        .group_by("source", "source_right", "size", "size_right")
        .len("pairs")
    )
    shared = shared.sort("pairs", "source", "source_right", descending=[True, False, False])
    return shared.head(_MOST_OVERLAPS).to_dicts()


def lengths(rows: pl.DataFrame, pair: Pair) -> list[dict[str, Any]]:
    """For each side, the kept sentences by their number of words, on one scale."""
    counts = pl.col(SIDES).str.count_matches(" ", literal=True) + 1
    words = rows.lazy().filter(IS_KEPT).select(counts).collect()
    # A benchmark's few long sentences would squeeze all the others to the left.
    longest = int(words.select(pl.max_horizontal(pl.all().quantile(0.995, "higher"))).item())
    width = -(-longest // _MOST_BARS)
    last = (longest - 1) // width
    plots = []
    for side, language in pair.sides.items():
        bins = dict(((words[side] - 1) // width).clip(0, last).value_counts().iter_rows())
        plots.append(
            {
                "language": language.name,
                "median": words[side].median(),
                "width": width,
                "bars": [bins.get(index, 0) for index in range(last + 1)],
            }
        )
    return plots
