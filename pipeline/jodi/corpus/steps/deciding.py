"""Carry out what reviewers have decided.

This comes after the rules and the mending, so it meets each row as the reviewer saw it. It comes
before duplicates and leaks are rejected, so no decision can overrule those.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import polars as pl

from jodi.corpus.decisions import DECISIONS, Decision
from jodi.corpus.row_names import name_rows, possible_names, split_hashes_in
from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT, IS_PIECE
from jodi.corpus.steps.privacy import mask_rows
from jodi.reading.parts import Part
from jodi.text.languages import SIDES, Pair
from jodi.text.normalise import restore_rows
from jodi_formats.manifests.corpus import CONTRIBUTIONS, DecisionCounts

DROPPED = "dropped"
ADDED = f"{CONTRIBUTIONS}/{DECISIONS}"  # the origin of the corrections that reviewers took in

_COLUMNS = dict.fromkeys(("row", "decision", "new_english", "new_other"), pl.String)
_TRAINED = (pl.col("split") == "train") & (pl.col("use") == "split")


class Decider:
    """Applies decisions to one build's rows, and keeps count of what became of them."""

    def __init__(self, decisions: Sequence[Decision], pair: Pair) -> None:
        self._pair = pair
        listed = [(each.row, *each.outcome) for each in decisions]
        self._table = pl.DataFrame(listed, _COLUMNS, orient="row").with_row_index("order")
        self._added = self._table.filter(decision="add").with_row_index("line", offset=1)
        self._hashes = split_hashes_in(self._table["row"])
        self._matched: set[str] = set()
        self._applied: set[str] = set()
        self._overruled = Counter[str]()
        self.edited: list[pl.DataFrame] = []  # each such row's earlier text, and its two names

    def added_parts(self) -> list[Part]:
        """Return the corrections that reviewers took in as a part, if there are any."""
        rows = self._added.select(
            "line", english="new_english", other="new_other", reason=pl.lit(None, pl.String)
        )
        return [Part(ADDED, rows.lazy(), mask_personal=True, in_order=False)] if len(rows) else []

    def apply(
        self, rows: pl.DataFrame, judge_again: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> pl.DataFrame:
        """Return the rows with a column `decided`, which is true where a reviewer has spoken.

        `judge_again` is given the rows that were kept or edited, with no reason against them.
        """
        rows = rows.with_columns(decided=False)
        if self._table.is_empty():
            return rows
        found = self._find(rows.with_row_index())
        is_found = pl.int_range(pl.len(), dtype=pl.UInt32).is_in(found["index"].implode())
        found = found.drop("index").with_columns(decided=True)
        # A dropped row stays `usable`: it may have trained a model, and so must not be tested on.
        frames = [found.filter(decision="drop").with_columns(reason=pl.lit(DROPPED))]
        no_reason = pl.lit(None, pl.String)
        if (kept := found.filter(decision="keep")).height:
            frames.append(judge_again(kept.with_columns(reason=no_reason)))
        if (before := found.filter(pl.col("decision").is_in(["edit", "add"]))).height:
            after = judge_again(self._edit(before).with_columns(reason=no_reason))
            frames.append(after)
            new_names = name_rows(after, self._pair)
            self.edited.append(before.select(*SIDES, "origin", "line", "row", new_row=new_names))
        return pl.concat(frame.select(rows.columns) for frame in (rows.filter(~is_found), *frames))

    def note(self, rows: pl.DataFrame) -> None:
        """Count the rows of a finished partition that are rejected though a reviewer kept them."""
        reasons = rows.select("decided", "reason").filter("decided", ~IS_KEPT)["reason"]
        self._overruled.update(reasons.filter(~reasons.is_in([DROPPED, "duplicate"])))

    def counts(self) -> DecisionCounts | None:
        """Say what became of the decisions, once every partition has been noted."""
        if self._table.is_empty():
            return None
        applied = self._table.filter(pl.col("row").is_in(list(self._applied)))
        return DecisionCounts(
            applied=dict(sorted(Counter(applied["decision"]).items())),
            overruled=dict(sorted(self._overruled.items())),
            of_benchmarks=sorted(self._matched - self._applied),
            gone=sorted(set(self._table["row"]) - self._matched - self._applied),
        )

    def _find(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Return the rows that have a decision, each with its latest one."""
        # A piece that a rule has rejected is shown to nobody.
        is_shown = ~IS_PIECE | pl.col("usable")
        near = rows.filter(pl.col("split_hash").is_in(self._hashes.implode()), is_shown)
        named = near.join(possible_names(near, self._pair).join(self._table, "row"), "index")
        self._matched.update(named["row"])
        is_added = (pl.col("origin").cast(pl.String) == ADDED) & ~IS_PIECE
        added = rows.filter(is_added).join(self._added, "line")
        found = pl.concat([named.filter(~IS_BENCHMARK), added.select(named.columns)])
        self._applied.update(found["row"])
        return found.sort("index", "order").unique("index", keep="last", maintain_order=True)

    def _edit(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Give rows their new text. Anyone can write the file, so it is masked here too."""
        rows = rows.with_columns(english="new_english", other="new_other")
        rows = mask_rows(restore_rows(rows, self._pair), pl.lit(True))
        # New English may hash to a test set, while a model has learnt nearly the same pair.
        has_trained = _TRAINED & (pl.col("decision") == "edit")
        only_trains = pl.lit("training-only", rows["use"].dtype)
        return rows.with_columns(use=pl.when(has_trained).then(only_trains).otherwise("use"))
