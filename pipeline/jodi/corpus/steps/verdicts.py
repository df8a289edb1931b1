"""Give every row its split or its reason. A build stores the result; `jodi check` reads it out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import polars as pl

from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps.duplicates import reject_duplicates
from jodi.corpus.steps.leaks import Leaks
from jodi.corpus.steps.misalignment import Slip, join_slips
from jodi.corpus.steps.privacy import mask_origins
from jodi.corpus.steps.scores import mark_scorers, reject_by_score
from jodi.corpus.steps.shards import ShardWork, cut_into_shards
from jodi.corpus.steps.spill import Spill
from jodi.corpus.steps.workers import Workers, open_workers
from jodi.reading.frames import no_frames, prefetched
from jodi.reading.parts import Part
from jodi.text.languages import Pair
from jodi_formats.manifests.corpus import MisalignedStretch

_LOTS_IN_A_BUCKET = 2**64 // 64


@dataclass(frozen=True)
class Verdicts:
    """Take either `partitions`, once, or `rows`."""

    parts: list[Part]  # in the order given, under the names that may be stored
    partitions: Iterator[pl.DataFrame]  # by rising `split_hash`, so like English is never parted
    stretches: list[MisalignedStretch]

    @cached_property
    def rows(self) -> pl.DataFrame:
        """All of them, in the order that they were read."""
        return pl.concat(self.partitions).sort("part", "position")


def judge(
    parts: list[Part], pair: Pair, settings: CorpusSettings, review_only: bool = False
) -> Verdicts:
    """On this machine."""
    with open_workers() as workers:
        return judge_on(workers, parts, pair, settings, review_only)


def judge_on(
    workers: Workers,
    parts: list[Part],
    pair: Pair,
    settings: CorpusSettings,
    review_only: bool = False,
    scratch: Path | None = None,
) -> Verdicts:
    parts = mask_origins(parts)
    bare = [replace(part, rows=pl.LazyFrame(), later=no_frames) for part in parts]
    given = [part for part in parts if settings.benchmarks_only and part.use != "split"]
    work = ShardWork(bare, pair, settings, [part.use for part in given if part.has_sentences()])
    spill, leaks = Spill(scratch), Leaks()
    slips: list[Slip] = []
    for rows, found in workers.map(work, cut_into_shards(parts)):
        spill.add(rows, key=pl.col("split_hash") // _LOTS_IN_A_BUCKET)
        leaks.note(rows)
        slips += found
    leaks.settle()
    judged: Iterator[pl.DataFrame]
    judged = (reject_duplicates(mark_scorers(rows, parts), pair) for rows in spill.take())
    judged = prefetched(judged)
    if any(part.scorer for part in parts):
        rules = settings.scoring_rules()
        judged = reject_by_score(judged, pair, rules, review_only, workers, scratch)
    return Verdicts(parts, map(leaks.reject, judged), join_slips(slips, parts))
