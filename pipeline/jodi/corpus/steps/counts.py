"""Count the rows that were read, kept in each split and rejected for each reason."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import polars as pl

from jodi.corpus.rows import IS_KEPT
from jodi.corpus.splits import SPLITS
from jodi.reading.parts import Part
from jodi_formats.manifests.corpus import Origin


@dataclass(frozen=True)
class Counts:
    """A corpus's counts. Each goes into the field of `CorpusManifest` with the same name."""

    rows_read: int
    kept: dict[str, int]
    rejected: dict[str, int]
    masked: int
    review: int
    origins: dict[str, Origin]


def tally(rows: pl.DataFrame) -> pl.DataFrame:
    """Reduce judged rows to a count, in `len`, for each origin, split and reason."""
    return rows.group_by("origin", "split", "reason").agg(pl.len(), pl.sum("masked", "review"))


def count_rows(
    tallies: list[pl.DataFrame], parts: Sequence[Part] = (), synthetic: Collection[str] = ()
) -> Counts:
    """Add up the results of `tally`, for the whole corpus and for each origin.

    `parts` give each origin's source and use. `synthetic` names the origins that a program made.
    """
    counts = pl.concat(tallies)
    parts_by_origin = {part.origin: part for part in parts}
    origins = {}
    for (name,), of_origin in counts.sort("origin").partition_by("origin", as_dict=True).items():
        origins[name] = replace(_add_up(of_origin), synthetic=name in synthetic)
        if part := parts_by_origin.get(name):
            origins[name] = replace(origins[name], source=part.source, use=part.use)
    whole = _add_up(counts)
    review = int(counts.filter(IS_KEPT)["review"].sum())
    return Counts(whole.read, whole.kept, whole.rejected, whole.masked, review, origins)


def _add_up(counts: pl.DataFrame) -> Origin:
    kept = counts.filter(IS_KEPT)
    reasons = counts.filter(~IS_KEPT).group_by("reason").agg(pl.col("len").sum())
    return Origin(
        read=int(counts["len"].sum()),
        kept={name: int(kept.filter(split=name)["len"].sum()) for name in SPLITS},
        rejected=dict(reasons.sort("len", "reason", descending=[True, False]).iter_rows()),
        masked=int(counts["masked"].sum()),
    )
