"""The figures that the report shows and the manifest does not hold."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import polars as pl

from jodi.corpus.report.reasons import REASONS, STEPS
from jodi.corpus.report.variants import MOST_ROWS, find_variants, has_variants
from jodi.corpus.rows import IS_KEPT, IS_SOUND
from jodi.reading.frames import compact_copy
from jodi.reading.parts import Part
from jodi.text.languages import SIDES, Pair
from jodi_formats.manifests.corpus import CorpusManifest

_EXAMPLES = 4
_MOST_FOR_REVIEW = 50
_MOST_OVERLAPS = 30
_MOST_BARS = 40
_SHOWN = (pl.col(SIDES).str.head(300), pl.col("origin").cast(pl.String), "line", "score")


def funnel(manifest: CorpusManifest) -> list[dict[str, Any]]:
    """The rows left after each step."""
    steps: list[dict[str, Any]] = [{"name": "Read", "left": manifest.rows_read, "lost": 0}]
    for step in STEPS:
        lost = sum(n for reason, n in manifest.rejected.items() if REASONS[reason].step == step)
        steps.append({"name": step, "left": steps[-1]["left"] - lost, "lost": lost})
    return steps


class Figures:
    """Each partition is cut down to what could be shown, and the choice is made among that."""

    def __init__(self, parts: list[Part], pair: Pair) -> None:
        self._pair = pair
        names = [part.source or part.origin for part in parts]  # a contributor's file is a source
        self._sources = pl.Series(names, dtype=pl.Enum(sorted(set(names))))
        self._noted: dict[str, list[pl.DataFrame]] = defaultdict(list)
        self._wanted_for_variants = MOST_ROWS * has_variants(pair.other)

    def note(self, rows: pl.DataFrame) -> None:
        kept = rows.filter(IS_KEPT)
        sample = kept.select("split_hash", *SIDES)
        sample = sample.bottom_k(self._wanted_for_variants, by=["split_hash", *SIDES])
        self._wanted_for_variants -= sample.height
        words = kept.select(pl.col(SIDES).str.count_matches(" ", literal=True) + 1)
        found = {
            "examples": compact_copy(_first_of_each_file(rows)),
            "review": compact_copy(_lowest(kept.filter("review"))),
            "variants": compact_copy(sample),
            **{side: words.group_by(words=side).len() for side in SIDES},
        }
        if self._sources.n_unique() > 1:
            source = pl.lit(self._sources).gather("part")
            pairs = rows.filter(IS_SOUND).select("pair_id", source=source).unique()
            found["sizes"] = pairs.group_by("source").len("size")
            pairs = pairs.filter(pl.col("pair_id").is_duplicated())
            shared = pairs.join(pairs, "pair_id").filter(pl.col("source") < pl.col("source_right"))
            found["shared"] = shared.group_by("source", "source_right").len("pairs")
        for name, frame in found.items():
            self._noted[name].append(frame)

    def _all(self, name: str) -> pl.DataFrame:
        return pl.concat(self._noted[name])

    def examples(self) -> dict[str, list[dict[str, Any]]]:
        """A few rows for each reason, from as many files as can be."""
        turn = pl.int_range(pl.len()).over("reason", "origin")
        chosen = _first_of_each_file(self._all("examples")).with_columns(turn=turn)
        chosen = chosen.sort("turn", maintain_order=True).group_by("reason").head(_EXAMPLES)
        found = chosen.partition_by("reason", as_dict=True)
        return {str(reason): part.select(_SHOWN).to_dicts() for (reason,), part in found.items()}

    def for_review(self) -> list[dict[str, Any]]:
        return _lowest(self._all("review")).select(_SHOWN).to_dicts()

    def variants(self) -> list[list[dict[str, Any]]]:
        return find_variants(self._all("variants").lazy(), self._pair.other)

    def overlaps(self) -> list[dict[str, Any]]:
        """The usable pairs that two sources share."""
        if "shared" not in self._noted:
            return []
        sizes = self._all("sizes").group_by("source").sum()
        shared = self._all("shared").group_by("source", "source_right").sum()
        shared = shared.join(sizes, "source").join(sizes, left_on="source_right", right_on="source")
        shared = shared.sort("pairs", "source", "source_right", descending=[True, False, False])
        return shared.head(_MOST_OVERLAPS).to_dicts()

    def lengths(self) -> list[dict[str, Any]]:
        """For each side, the kept sentences by their number of words, on one scale."""
        counts = {side: self._all(side).group_by("words").sum().sort("words") for side in SIDES}
        # A benchmark's few long sentences would squeeze all the others to the left.
        longest = max(_quantile(own, 0.995, math.ceil) for own in counts.values())
        width = -(-longest // _MOST_BARS)
        last = (longest - 1) // width
        plots = []
        for side, language in self._pair.sides.items():
            bar = ((pl.col("words") - 1) // width).clip(0, last)
            bins = dict(counts[side].group_by(bar).agg(pl.sum("len")).iter_rows())
            middle = (_quantile(counts[side], 0.5, way) for way in (math.floor, math.ceil))
            plots.append(
                {
                    "language": language.name,
                    "median": sum(middle) / 2,
                    "width": width,
                    "bars": [bins.get(index, 0) for index in range(last + 1)],
                }
            )
        return plots


def _first_of_each_file(rows: pl.DataFrame) -> pl.DataFrame:
    rejected = (
        rows.select("reason", "origin", "split_hash", "line").with_row_index().filter(~IS_KEPT)
    )
    turns = rejected.sort("split_hash", "origin", "line").group_by(
        "reason", "origin", maintain_order=True
    )
    return rows[turns.head(_EXAMPLES)["index"]]


def _lowest(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort("score", "origin", "line").head(_MOST_FOR_REVIEW)


def _quantile(counts: pl.DataFrame, share: float, rounded: Callable[[float], int]) -> int:
    passed = counts["len"].cum_sum()
    return int(counts["words"].filter(passed > rounded(share * (passed[-1] - 1)))[0])
