"""Count what became of the rows, and refuse a source whose counts show that it is broken."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from jodi.corpus.rows import IS_KEPT, IS_PIECE
from jodi.corpus.splits import SPLITS
from jodi.reading.parts import Part
from jodi_formats.corpus import SYNTHETIC
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CutRows, Origin

# A source is faulty when it has at least this many bad rows, and they are this share of it.
_FEWEST_FAULTS = 10
_MOST_FAULTY = 0.9
# These rows are good pairs that the corpus has already or has no room for, or a reviewer saw them.
_NO_FAULT = ("duplicate", "leak", "benchmark_overlap", "too_long", "held_out_share", "dropped")


@dataclass(frozen=True)
class Counts:
    """A corpus's counts. Each goes into the field of `CorpusManifest` with the same name."""

    rows_read: int
    kept: dict[str, int]
    rejected: dict[str, int]
    masked: int
    review: int
    pairs: dict[str, int] | None
    cut: CutRows | None
    romanised: int | None
    origins: dict[str, Origin]


def tally(rows: pl.DataFrame) -> pl.DataFrame:
    """Reduce judged rows to a count, in `len`, for each origin, split, reason and kind of row."""
    kinds = rows.group_by("origin", "split", "reason", "counts_as_row", is_piece=IS_PIECE)
    return kinds.agg(pl.len(), pl.sum("masked", "review", SYNTHETIC))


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
    romanised = None if synthetic else int(counts.filter(IS_KEPT)[SYNTHETIC].sum()) or None
    return Counts(
        rows_read=whole.read,
        kept=whole.kept,
        rejected=whole.rejected,
        masked=whole.masked,
        review=review,
        pairs=whole.pairs,
        cut=whole.cut,
        romanised=romanised,
        origins=origins,
    )


def _add_up(counts: pl.DataFrame) -> Origin:
    rows, pieces = counts.filter("counts_as_row"), counts.filter("is_piece")
    cut = None
    if pieces.height:
        cut = CutRows(
            rows=int(rows.filter("is_piece")["len"].sum()),
            pieces_kept=int(pieces.filter(IS_KEPT)["len"].sum()),
            pieces_rejected=_by_reason(pieces),
        )
    return Origin(
        read=int(rows["len"].sum()),
        kept=_by_split(rows),
        rejected=_by_reason(rows),
        masked=int(rows["masked"].sum()),
        pairs=_by_split(counts) if cut else None,
        cut=cut,
    )


def _by_split(counts: pl.DataFrame) -> dict[str, int]:
    return {name: int(counts.filter(IS_KEPT, split=name)["len"].sum()) for name in SPLITS}


def _by_reason(counts: pl.DataFrame) -> dict[str, int]:
    reasons = counts.filter(~IS_KEPT).group_by("reason").agg(pl.col("len").sum())
    return dict(reasons.sort("len", "reason", descending=[True, False]).iter_rows())


def refuse_faulty_sources(origins: dict[str, Origin], remedies: Mapping[str, str]) -> None:
    """Stop the build if nearly all of a source was rejected, which would pass unnoticed.

    `remedies` names the sources to check, each with the advice to give.
    """
    refusals = []
    for source, remedy in remedies.items():
        kept = 0
        rejected = Counter[str]()
        for origin in origins.values():
            # A benchmark is never filtered, so its rows would vouch for a broken training file.
            if origin.source == source and origin.use not in ("validation", "test"):
                kept += sum(origin.kept.values())
                rejected.update(origin.rejected)
        del rejected["other_pair"]  # a file may serve several pairs
        if _is_faulty(kept, rejected):
            reasons = ", ".join(f"{reason} {count:,}" for reason, count in rejected.most_common())
            refusals.append(
                f"The source {source} is faulty: {rejected.total():,} of its "
                f"{kept + rejected.total():,} rows were rejected ({reasons}). {remedy}"
            )
    if refusals:
        raise JodiError("\n".join(refusals))


def _is_faulty(kept: int, rejected: Counter[str]) -> bool:
    faults = sum(count for reason, count in rejected.items() if reason not in _NO_FAULT)
    judged = kept + rejected.total()
    return faults >= max(_FEWEST_FAULTS, _MOST_FAULTY * judged)
