"""Run the steps in order, to give every row its split or its reason.

A build stores the result, and `jodi check` reads it out. `jodi.corpus.rows` lists the columns.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path

import polars as pl

from jodi.alignment.lexicon import WordList
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps.cutting import IS_TOO_LONG, as_pieces, cut_rows
from jodi.corpus.steps.deciding import Decider
from jodi.corpus.steps.duplicates import reject_duplicates, with_pair_ids
from jodi.corpus.steps.foreign_files import LanguageCheck
from jodi.corpus.steps.judging import RowJudge
from jodi.corpus.steps.known_words import learn_words
from jodi.corpus.steps.leaks import LeakCheck
from jodi.corpus.steps.mending import SlippedRows
from jodi.corpus.steps.misalignment import join_slips
from jodi.corpus.steps.piece_leaks import reject_leaking_pieces
from jodi.corpus.steps.privacy import mask_origins
from jodi.corpus.steps.scores import mark_scorers, reject_by_score
from jodi.corpus.steps.settling import settle_cut_rows
from jodi.corpus.steps.shards import cut_into_shards
from jodi.corpus.steps.spill import Spill
from jodi.corpus.steps.workers import Workers, open_workers
from jodi.reading.files.paths import OnRefusal, stop
from jodi.reading.frames import in_pieces, no_frames, prefetched
from jodi.reading.parts import Part
from jodi.text.languages import Pair
from jodi_formats.manifests.corpus import MisalignedStretch

# Which of 64 equal ranges the hash lies in. Rows with the same English get the same bucket.
_BUCKET = pl.col("split_hash") // (2**64 // 64)
_PIECES_AT_ONCE = 20_000
_LONG, _PIECES = "long", "pieces"  # tables of rows that wait for a step


@dataclass(frozen=True)
class Verdicts:
    """The judged rows. Read either `partitions`, once, or `rows`."""

    parts: list[Part]  # in the order given, with personal data masked in their origins
    partitions: Iterator[pl.DataFrame]  # their kept rows come by rising `split_hash`
    stretches: list[MisalignedStretch]

    @cached_property
    def rows(self) -> pl.DataFrame:
        """All of the rows in memory, in the order that they were read."""
        return pl.concat(self.partitions).sort("part", "position", "piece")


def judge(
    parts: list[Part],
    pair: Pair,
    settings: CorpusSettings,
    *,
    review_only: bool = False,
    refuse: OnRefusal = stop,
) -> Verdicts:
    """Judge the parts' rows on this machine. See `judge_on`."""
    with open_workers() as workers:
        return judge_on(workers, parts, pair, settings, review_only=review_only, refuse=refuse)


def judge_on(
    workers: Workers,
    parts: list[Part],
    pair: Pair,
    settings: CorpusSettings,
    *,
    review_only: bool = False,
    scratch: Path | None = None,
    refuse: OnRefusal = stop,
    decider: Decider | None = None,
) -> Verdicts:
    """Judge the parts' rows. Those that do not fit in memory wait in the folder `scratch`.

    With `review_only`, a row with a low score is marked for review and not rejected. `refuse` is
    told of each part that is in another language.
    """
    parts = mask_origins(parts)
    row_judge = RowJudge(
        parts=[replace(part, rows=pl.LazyFrame(), later=no_frames) for part in parts],
        pair=pair,
        settings=settings,
        replaced=_replaced_splits(parts) if settings.benchmarks_only else [],
    )

    # First whatever needs no other shard.
    gathering = _Gathering(row_judge, decider or Decider((), pair), scratch)
    slipped = SlippedRows(scratch)
    languages = LanguageCheck(parts, pair, settings)
    for rows, slips, sample in workers.map(row_judge.judge_shard, cut_into_shards(parts)):
        gathering.add(slipped.hold(rows, slips))
        languages.note(sample)
    languages.refuse_foreign(refuse)

    # Then the rows that are aligned anew, with the words that the others teach.
    for rows in slipped.mend(cache(gathering.learn_words), row_judge.judge_mended):
        gathering.add(rows)
    gathering.finish(workers)

    # Then whatever compares rows. These steps run as the caller reads the partitions.
    partitions = map(with_pair_ids, gathering.spill.take())
    judged = prefetched(reject_duplicates(mark_scorers(rows, parts), pair) for rows in partitions)
    if any(part.scorer for part in parts):
        rules = settings.scoring_rules()
        judged = reject_by_score(judged, pair, rules, review_only, workers, scratch)
    settled = settle_cut_rows(map(gathering.leaks.reject, judged), gathering.has_pieces, scratch)
    return Verdicts(parts, settled, join_slips(slipped.slips, parts))


def _replaced_splits(parts: list[Part]) -> list[str]:
    return [part.use for part in parts if part.use != "split" and part.has_sentences()]


class _Gathering:
    """Collects the judged rows by their English, and cuts the long ones when all are there."""

    def __init__(self, judge: RowJudge, decider: Decider, scratch: Path | None) -> None:
        self._judge = judge
        self._decide = partial(decider.apply, judge_again=judge.judge_reviewed)
        self.spill = Spill(scratch)
        self.leaks = LeakCheck()
        self.learn_words = partial(learn_words, self.spill)
        # The pieces of one export were checked against its splits when they were cut.
        exports = {part.export for part in judge.parts}
        self._is_checked = len(exports) == 1 and None not in exports

    @property
    def has_pieces(self) -> bool:
        """Whether any row was cut, or is checked as a piece is."""
        return bool(self.spill.heights[_PIECES])

    def add(self, rows: pl.DataFrame) -> None:
        """Take rows as they were read or mended."""
        rows = self._decide(rows)
        if self._judge.settings.cut_long_rows and (long := rows.filter(IS_TOO_LONG)).height:
            self.spill.add(long, _LONG, _BUCKET)
        is_merged = pl.col("usable") & (pl.col("unit") != "row")
        if not self._is_checked and (merged := rows.filter(is_merged)).height:
            self.spill.add(as_pieces(merged, self._judge.pair), _PIECES)
            rows = rows.filter(~is_merged)
        self._keep(rows)

    def finish(self, workers: Workers) -> None:
        """Add the pieces of the long rows, and prepare the check for leaks."""
        judge, spill = self._judge, self.spill
        self._cut_long_rows(workers)
        if self.has_pieces:
            waiting = partial(spill.replay, _PIECES)
            columns = next(spill.scan()).columns  # those of the whole rows
            for pieces in reject_leaking_pieces(waiting, spill.scan(), judge.pair):
                self._keep(pieces.select(columns))
            spill.clear(_PIECES)
        self.leaks.settle()

    def _cut_long_rows(self, workers: Workers) -> None:
        judge = self._judge
        word_lists: list[WordList] = []

        def learn_once(long_rows: pl.DataFrame) -> WordList:
            # The rows come by their hash, so the first ones are a fair sample.
            if not word_lists:
                word_lists.append(self.learn_words(long_rows))
            return word_lists[0]

        for rows in self.spill.take(_LONG):
            cut = cut_rows(rows, judge.pair, judge.settings.max_words, learn_once, workers)
            for pieces in workers.map(judge.judge_pieces, in_pieces([cut], _PIECES_AT_ONCE)):
                self.spill.add(self._decide(pieces), _PIECES)

    def _keep(self, rows: pl.DataFrame) -> None:
        self.spill.add(rows, key=_BUCKET)
        self.leaks.note(rows)
