"""How many rows were read, kept in each split and rejected for each reason, also by origin."""

from typing import Any

import polars as pl

from jodi.corpus.rows import IS_KEPT
from jodi.corpus.splits import SPLITS
from jodi.reading.parts import Part


def describe_parts(parts: list[Part]) -> dict[str, dict[str, Any]]:
    return {part.origin: {"source": part.source, "use": part.use} for part in parts}


def tally(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.group_by("origin", "split", "reason").agg(pl.len(), pl.sum("masked", "review"))


def count_rows(tallies: list[pl.DataFrame], about: dict[str, dict[str, Any]]) -> dict[str, Any]:
    def add_up(counts: pl.DataFrame) -> dict[str, Any]:
        kept, rejected = counts.filter(IS_KEPT), counts.filter(~IS_KEPT)
        reasons = rejected.group_by("reason").agg(pl.col("len").sum())
        return {
            "read": counts["len"].sum(),
            "kept": {name: kept.filter(split=name)["len"].sum() for name in SPLITS},
            "rejected": dict(reasons.sort("len", "reason", descending=[True, False]).iter_rows()),
            "masked": counts["masked"].sum(),
        }

    counts = pl.concat(tallies)
    origins = counts.sort("origin").partition_by("origin", as_dict=True)
    return {
        **add_up(counts),
        "review": counts.filter(IS_KEPT)["review"].sum(),
        "origins": {name: {**about[name], **add_up(own)} for (name,), own in origins.items()},
    }
