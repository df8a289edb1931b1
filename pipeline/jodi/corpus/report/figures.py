"""The figures that the report shows and the manifest does not hold."""

import math
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from jodi.corpus.report.reasons import REASONS, STEPS
from jodi.corpus.report.variants import MOST_ROWS, Variant, find_variants, has_variants
from jodi.corpus.rows import IS_KEPT, IS_SOUND
from jodi.reading.frames import compact_copy
from jodi.reading.parts import Part
from jodi.text.languages import SIDES, Pair
from jodi.text.utf8 import count_spaces
from jodi_formats.manifests.corpus import CorpusManifest

_EXAMPLES = 4
_MOST_LISTED = 2000  # rejected rows; a larger page is slow on a phone
_MOST_FOR_REVIEW = 50
_MOST_OVERLAPS = 30
_MOST_BARS = 40


class FunnelStep(NamedTuple):
    """How many rows a step of the build left, and how many it rejected."""

    name: str
    left: int
    lost: int


class ShownRow(NamedTuple):
    """A row that the report quotes."""

    english: str
    other: str
    origin: str
    line: int
    score: float | None


class Overlap(NamedTuple):
    """The sound pairs that two sources share, and how many each source has."""

    first: str
    second: str
    pairs: int
    first_size: int
    second_size: int

    @property
    def smaller(self) -> tuple[str, int]:
        """The name and the size of the smaller source."""
        if self.first_size <= self.second_size:
            return self.first, self.first_size
        return self.second, self.second_size


class LengthPlot(NamedTuple):
    """A histogram of one side's kept sentences by their number of words."""

    language: str
    median: float
    width: int  # of a bar, in words
    bars: list[int]  # the last also counts all longer sentences


def funnel(manifest: CorpusManifest) -> list[FunnelStep]:
    """Return the rows left after each step."""
    steps = [FunnelStep("Read", manifest.rows_read, 0)]
    for step in STEPS:
        lost = sum(n for reason, n in manifest.rejected.items() if REASONS[reason].step == step)
        steps.append(FunnelStep(step, steps[-1].left - lost, lost))
    return steps


def contributed_rejections(
    folder: Path, manifest: CorpusManifest, pair: Pair, examples: dict[str, list[ShownRow]]
) -> dict[str, list[ShownRow]]:
    """Return by reason the rejected rows of contributors' files, beyond the `examples`."""
    origins = [name for name, origin in manifest.origins.items() if origin.is_contributed]
    stored = pl.scan_parquet(folder / "rejected.parquet", glob=False)
    stored = stored.rename({language.code: side for side, language in pair.sides.items()})
    rows = stored.filter(pl.col("origin").is_in(origins)).head(_MOST_LISTED).collect()
    shown = {(row.origin, row.line) for listed in examples.values() for row in listed}
    by_reason = rows.with_columns(score=None).partition_by("reason", as_dict=True)
    return {
        str(reason): [row for row in _shown(rows) if (row.origin, row.line) not in shown]
        for (reason,), rows in by_reason.items()
    }


class Figures:
    """Gathers the report's figures while the rows pass by. Call `note` on every partition first.

    Each partition is cut down to what could be shown, and the choice is made among that.
    """

    def __init__(self, parts: list[Part], pair: Pair) -> None:
        self._pair = pair
        names = [part.source or part.origin for part in parts]  # a contributor's file is a source
        self._sources = pl.Series(names, dtype=pl.Enum(sorted(set(names))))  # by part
        self._noted: dict[str, list[pl.DataFrame]] = defaultdict(list)  # by figure
        self._wanted_for_variants = MOST_ROWS if has_variants(pair.other) else 0

    def note(self, rows: pl.DataFrame) -> None:
        """Keep what the figures need of one partition. It is copied, so the rest can be freed."""
        kept = rows.filter(IS_KEPT)
        self._noted["examples"].append(compact_copy(_first_of_each_file(rows)))
        self._noted["review"].append(compact_copy(_lowest(kept.filter("review"))))

        sample = kept.select("split_hash", *SIDES)
        sample = sample.bottom_k(self._wanted_for_variants, by=["split_hash", *SIDES])
        self._wanted_for_variants -= sample.height
        self._noted["variants"].append(compact_copy(sample))

        for side in SIDES:
            words = (count_spaces(kept[side]) + 1).to_frame("words")
            self._noted[side].append(words.group_by("words").len())

        if self._sources.n_unique() > 1:
            self._note_overlaps(rows)

    def _note_overlaps(self, rows: pl.DataFrame) -> None:
        source = pl.lit(self._sources).gather("part")
        pairs = rows.filter(IS_SOUND).select("pair_id", source=source).unique()
        self._noted["sizes"].append(pairs.group_by("source").len("size"))
        pairs = pairs.filter(pl.col("pair_id").is_duplicated())
        shared = pairs.join(pairs, "pair_id").filter(pl.col("source") < pl.col("source_right"))
        self._noted["shared"].append(shared.group_by("source", "source_right").len("pairs"))

    def _all(self, name: str) -> pl.DataFrame:
        return pl.concat(self._noted[name])

    def examples(self) -> dict[str, list[ShownRow]]:
        """Return a few rejected rows for each reason, from as many files as can be."""
        # Files take turns: every file's first row comes before any file's second.
        turn = pl.int_range(pl.len()).over("reason", "origin")
        chosen = _first_of_each_file(self._all("examples")).with_columns(turn=turn)
        chosen = chosen.sort("turn", maintain_order=True).group_by("reason").head(_EXAMPLES)
        by_reason = chosen.partition_by("reason", as_dict=True)
        return {str(reason): _shown(rows) for (reason,), rows in by_reason.items()}

    def for_review(self) -> list[ShownRow]:
        """Return the kept rows with the lowest scores."""
        return _shown(_lowest(self._all("review")))

    def variants(self) -> list[list[Variant]]:
        """Return groups of spellings that may each be one word."""
        return find_variants(self._all("variants").lazy(), self._pair.other)

    def overlaps(self) -> list[Overlap]:
        """Return the largest overlaps between two sources."""
        if "shared" not in self._noted:
            return []
        sizes = dict(self._all("sizes").group_by("source").sum().iter_rows())
        shared = self._all("shared").group_by("source", "source_right").sum()
        shared = shared.sort("pairs", "source", "source_right", descending=[True, False, False])
        return [
            Overlap(first, second, pairs, sizes[first], sizes[second])
            for first, second, pairs in shared.head(_MOST_OVERLAPS).iter_rows()
        ]

    def lengths(self) -> list[LengthPlot]:
        """Return a plot for each side, both on one scale."""
        counts = {side: self._all(side).group_by("words").sum().sort("words") for side in SIDES}
        # A benchmark's few long sentences would squeeze all the others to the left.
        longest = max(_quantile(counts[side], 0.995, math.ceil) for side in SIDES)
        width = math.ceil(longest / _MOST_BARS)
        last_bar = (longest - 1) // width
        bar = ((pl.col("words") - 1) // width).clip(0, last_bar)
        plots = []
        for side, language in self._pair.sides.items():
            heights = dict(counts[side].group_by(bar).agg(pl.sum("len")).iter_rows())
            bars = [heights.get(index, 0) for index in range(last_bar + 1)]
            middle = [_quantile(counts[side], 0.5, way) for way in (math.floor, math.ceil)]
            plots.append(LengthPlot(language.name, sum(middle) / 2, width, bars))
        return plots


def _shown(rows: pl.DataFrame) -> list[ShownRow]:
    shown = rows.select(pl.col(SIDES).str.head(300), "origin", "line", "score")
    return [ShownRow(*row) for row in shown.iter_rows()]


def _first_of_each_file(rows: pl.DataFrame) -> pl.DataFrame:
    """Keep a few rejected rows for each file and reason. The hash makes them a fair sample."""
    rejected = rows.select("reason", "origin", "split_hash", "line", "piece").with_row_index()
    rejected = rejected.filter(~IS_KEPT, piece=0).sort("split_hash", "origin", "line")
    chosen = rejected.group_by("reason", "origin", maintain_order=True).head(_EXAMPLES)
    return rows[chosen["index"]]


def _lowest(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort("score", "origin", "line").head(_MOST_FOR_REVIEW)


def _quantile(counts: pl.DataFrame, share: float, rounded: Callable[[float], int]) -> int:
    """Return the length that `share` of the sentences reach, given their counts by `words`."""
    up_to_here = counts["len"].cum_sum()
    rank = rounded(share * (up_to_here[-1] - 1))
    return int(counts["words"].filter(up_to_here > rank)[0])
