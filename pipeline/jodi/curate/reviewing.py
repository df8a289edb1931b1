"""One pair under review: what a reviewer sees, and what they may decide."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import polars as pl

from jodi.corpus.decisions import WITH_TEXT, Decision, Kind
from jodi.corpus.report.reasons import REASONS
from jodi.corpus.steps.cleaning import clean
from jodi.curate.corpus_rows import read_corpus_rows
from jodi.curate.corrections import Corrections
from jodi.curate.decision_log import DecisionLog
from jodi.curate.queue import as_queued, in_order_of_doubt
from jodi.curate.workspace_pair import WorkspacePair
from jodi.reading.parts import Part
from jodi.text.languages import SIDES
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError

Row = dict[str, Any]  # with the columns that queue.py lists
Texts = tuple[str, str]  # English, and the other side
Action = Literal["keep", "drop", "edit", "undo"]


@dataclass(frozen=True)
class Proposal:
    """What a reviewer wants done with a row."""

    row: Row
    action: Action
    texts: Texts | None = None  # of an edit


class Review:
    """A pair's rows and decisions. It follows a new build, and other people's decisions."""

    def __init__(self, place: WorkspacePair, corrections: Path, scores: bool = True) -> None:
        self.place = place
        self.log = DecisionLog(place)
        self._corrections = Corrections(corrections)
        self._scores = scores
        self._read_corpus = lru_cache(1)(self._read_corpus_built_at)

    def rows(self) -> pl.DataFrame:
        """Return the submitted corrections, and then the rows of the corpus."""
        manifest = self.place.corpus / MANIFEST
        if not manifest.exists():
            name = self.place.pair.name
            raise JodiError(f"There is no {name} corpus yet. Run `dvc repro corpus@{name}`.")
        self.log.refresh()
        built = self._read_corpus(manifest.stat().st_mtime_ns)
        waiting = as_queued(self._corrections.read(self.place.pair))
        taken_in = built.filter("is_correction")["row"]
        waiting = waiting.filter(~pl.col("row").is_in(taken_in.implode()))
        return pl.concat([waiting, built], how="diagonal_relaxed")

    def decision_on(self, row: str) -> Decision | None:
        """Return the decision that holds for a row, if there is one."""
        decision = self.log.latest.get(row)
        return decision if decision and decision.decision != "undecided" else None

    def decided(self) -> list[str]:
        """List the names of the rows for which a decision holds."""
        return [row for row in self.log.latest if self.decision_on(row)]

    def texts_of(self, row: Row) -> Texts:
        """Return the text that a row will have after the next build."""
        decision = self.decision_on(row["row"])
        if decision and decision.decision in WITH_TEXT:
            return decision.english or "", decision.other or ""
        return unedited_texts(row)

    def weigh(self, proposals: Sequence[Proposal], by: str) -> list[Decision | JodiError]:
        """Turn each proposal into its decision, or into the reason why it cannot be one."""
        texts = [each.texts or self.texts_of(each.row) for each in proposals]
        rows = pl.DataFrame(texts, dict.fromkeys(SIDES, pl.String), orient="row")
        rows = rows.with_row_index("line").with_columns(reason=pl.lit(None, pl.String))
        part = Part("", rows.lazy(), mask_personal=True)
        cleaned = clean([part], self.place.pair, self.place.settings.promised_rules())
        return [
            self._weigh(proposal, (english, other), reason, by)
            for proposal, (english, other, reason) in zip(
                proposals, cleaned.select(*SIDES, "reason").iter_rows(), strict=True
            )
        ]

    def is_new(self, decision: Decision) -> bool:
        """Tell whether a decision changes anything."""
        latest = self.log.latest.get(decision.row)
        return latest.outcome != decision.outcome if latest else decision.decision != "undecided"

    def _weigh(
        self, proposal: Proposal, texts: Texts, reason: str | None, by: str
    ) -> Decision | JodiError:
        row, action = proposal.row, proposal.action
        name = row["row"]

        def decided(kind: Kind) -> Decision:
            english, other = texts if kind in WITH_TEXT else (None, None)
            at = self.log.time_for(name)
            return Decision(row=name, decision=kind, by=by, at=at, english=english, other=other)

        if action == "undo":
            return decided("undecided")
        if row["is_benchmark"]:
            return JodiError("This row is in a benchmark, which always stays whole.")
        if action == "drop":
            return decided("decline" if row["is_correction"] else "drop")
        if reason == "too_long":
            limit = self.place.settings.max_words
            return JodiError(f"A side has more than {limit} words. Edit it to make it shorter.")
        if reason:
            return JodiError(f"{REASONS[reason].meaning} Edit the row, or drop it.")
        if row["is_correction"]:
            return decided("add")
        # To keep an edited row is to keep its edit.
        is_edited = (proposal.texts or self.texts_of(row)) != unedited_texts(row)
        return decided("edit" if is_edited else "keep")

    def _read_corpus_built_at(self, time: int) -> pl.DataFrame:
        rows = read_corpus_rows(self.place.corpus, self.log.latest)
        min_score = self.place.settings.min_score if self._scores else None
        return in_order_of_doubt(rows, self.place.pair, min_score)


def unedited_texts(row: Row) -> Texts:
    """Return the text that a row has in its file."""
    if row["earlier_english"] is None:
        return row["english"], row["other"]
    return row["earlier_english"], row["earlier_other"]
