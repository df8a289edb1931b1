"""`jodi review`: the routes behind the review page. They need no model."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

import polars as pl
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from jodi.config.layout import TO_REVIEW
from jodi.corpus.decisions import Decision
from jodi.corpus.report.hub_metadata import BCP47_TAGS
from jodi.corpus.report.reasons import REASONS
from jodi.corpus.report.variants import MOST_ROWS, Variant, find_variants
from jodi.corpus.row_names import name_suggestion
from jodi.corpus.rows import IS_KEPT
from jodi.curate.decision_log import reviewer_name
from jodi.curate.queue import BEYOND_SAVING, NOT_DOUBTFUL, Search, View
from jodi.curate.reviewing import Action, Proposal, Review, Row, unedited_texts
from jodi.curate.spellings import current_spellings, set_spellings
from jodi.curate.workspace_pair import WorkspacePair
from jodi.serve.responses import PAGE, Body, guarded_app, read_body
from jodi.serve.server import listen
from jodi.text.languages import SIDES
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest

_ROWS_AT_ONCE = 30
_Text = Annotated[str, Field(max_length=20_000)]
_Answer = dict[str, Any]


class _OfPair(BaseModel):
    pair: str = ""  # the first, if none is named


class _RowsRequest(_OfPair):
    view: View = "queue"
    q: str = Field("", max_length=500)
    contributor: str = ""
    source: str = ""
    reason: str = ""
    after: int | None = Field(None, ge=-(2**62), le=2**62)  # the index of the page's last row


class _DecisionRequest(_OfPair):
    row: str
    action: Action
    texts: tuple[_Text, _Text] | None = None
    by: str = Field("", max_length=100)
    seen: str | None = None  # the time of the row's decision, as the reviewer saw it


class _SpellingRequest(_OfPair):
    group: str
    words: list[str] = Field([], max_length=100)  # to be written as `standard`
    standard: str | None = None
    decline: bool = False  # with neither this nor a standard, the group is undecided again
    by: str = Field("", max_length=100)


class _Desk:
    """Answers the page's requests about one pair."""

    def __init__(self, place: WorkspacePair, corrections: Path, reviewer: str) -> None:
        self.review = Review(place, corrections)
        self.lock = Lock()  # for its rows and its log; the pair's own lock is for the files
        self._reviewer = reviewer
        self._variants = lru_cache(1)(self._find_variants)

    def overview(self, _: _OfPair) -> _Answer:
        """Say what the filters can choose from, and what each reason means."""
        rows, pair = self.review.rows(), self.review.place.pair

        def distinct(*columns: str) -> list[str]:
            return [value for name in columns for value in rows[name].drop_nulls().unique().sort()]

        counts = CorpusManifest.read(self.review.place.corpus).decisions
        return {
            "pair": pair.name,
            "languages": [
                {"name": language.name, "tag": BCP47_TAGS.get(language.code, language.code)}
                for language in pair.sides.values()
            ],
            "reviewer": self._reviewer,
            "maxWords": self.review.place.settings.max_words,
            "contributor": distinct("contributor"),
            "source": distinct("source"),
            "reason": list(dict.fromkeys(distinct("doubt", "reason", "split"))),
            "queued": ["correction", *(name for name in REASONS if name not in NOT_DOUBTFUL)],
            "reasons": {name: reason._asdict() for name, reason in REASONS.items()},
            "gone": len(set(counts.gone) & set(self.review.decided())) if counts else 0,
        }

    def rows(self, asked: _RowsRequest) -> _Answer:
        """Return the next rows that fit a search, and how many fit it in all."""
        rows = self.review.rows()
        search = Search(asked.view, asked.q, asked.contributor, asked.source, asked.reason)
        fits = search.condition(self.review.place.pair, self.review.decided())
        found = rows.select(fits.arg_true()).to_series()
        later = found if asked.after is None else found.filter(rows["index"][found] > asked.after)
        shown = rows[later.head(_ROWS_AT_ONCE)].iter_rows(named=True)
        return {
            "rows": list(map(self._shown, shown)),
            "total": len(found),
            "more": len(later) > _ROWS_AT_ONCE,
        }

    def decide(self, asked: _DecisionRequest) -> _Answer:
        """Record a decision, unless someone else has made one that this reviewer has not seen."""
        review = self.review
        copies = review.rows().filter(pl.col("row") == asked.row).sort("is_benchmark")
        if copies.is_empty():
            raise JodiError("The corpus no longer has this row. Reload the page.")
        row = copies.row(0, named=True)
        by = reviewer_name(asked.by or self._reviewer)
        with review.place.locked():
            review.log.refresh()
            (decision,) = review.weigh([Proposal(row, asked.action, asked.texts)], by)
            if isinstance(decision, JodiError):
                raise decision
            # The same decision twice is a request that was sent again after a lost answer.
            is_new = review.is_new(decision)
            is_conflict = is_new and asked.seen != self._shown(row)["seen"]
            if is_new and not is_conflict:
                review.log.append([decision])
        return {"row": self._shown(row), "conflict": is_conflict}

    def spellings(self, _: _OfPair) -> _Answer:
        """List the groups of spellings that may each be one word."""
        self.review.log.refresh()
        standards = current_spellings(self.review.place)
        groups = []
        for name, variants in self._groups().items():
            words = [{**each, "standard": standards.get(each["word"])} for each in variants]
            is_declined = bool(self.review.decision_on(name))
            groups.append({"group": name, "words": words, "declined": is_declined})
        return {"groups": groups}

    def respell(self, asked: _SpellingRequest) -> _Answer:
        """Put some of a group's spellings into the map, or decline the group, or undo either."""
        review = self.review
        words = [each["word"] for each in self._groups().get(asked.group, ())]
        if not words or not {*asked.words, asked.standard or words[0]} <= set(words):
            raise JodiError("The corpus no longer has these spellings. Reload the page.")
        if asked.standard:
            set_spellings(review.place, asked.words, asked.standard)
        elif asked.words:
            set_spellings(review.place, asked.words, None)
        with review.place.locked():
            review.log.refresh()
            decision = Decision(
                row=asked.group,
                decision="decline" if asked.decline else "undecided",
                by=reviewer_name(asked.by or self._reviewer),
                at=review.log.time_for(asked.group),
            )
            if review.is_new(decision):
                review.log.append([decision])
        return self.spellings(asked)

    def _groups(self) -> dict[str, list[Variant]]:
        return self._variants(CorpusManifest.read(self.review.place.corpus).version)

    def _find_variants(self, version: str) -> dict[str, list[Variant]]:
        kept = self.review.rows().filter(IS_KEPT, pl.col("split").is_not_null())
        # A row's name starts with its `split_hash`, so the lowest names are a fair sample.
        sample = kept.select(*SIDES, split_hash="new_row").bottom_k(MOST_ROWS, by="split_hash")
        groups = find_variants(sample.lazy(), self.review.place.pair.other)
        return {name_suggestion(sorted(v["word"] for v in group)): group for group in groups}

    def _shown(self, row: Row) -> _Answer:
        latest = self.review.log.latest.get(row["row"])
        decision = self.review.decision_on(row["row"])
        told = (
            "row",
            "index",
            "origin",
            "line",
            "contributor",
            "split",
            "reason",
            "doubt",
            "score",
        )
        return {
            **{name: row[name] for name in told},
            "texts": self.review.texts_of(row),
            "unedited": unedited_texts(row),
            "decision": decision.as_json() if decision else None,
            "seen": latest.as_json()["at"] if latest else None,
            "isBenchmark": row["is_benchmark"],
            "isBeyondSaving": row["reason"] in BEYOND_SAVING,
        }


def serve_review(
    places: Sequence[WorkspacePair],
    reviewer: str,
    host: str,
    port: int,
    names: Sequence[str],
    corrections: Path | None,
) -> None:
    """Serve the review page for those of these pairs that are built, until Ctrl-C."""
    built = [place for place in places if CorpusManifest.is_in(place.corpus)]
    if not built:
        raise JodiError("There is no corpus to review yet. Run `dvc repro corpus` first.")
    corrections = corrections or built[0].root / TO_REVIEW
    desks = {place.pair.name: _Desk(place, corrections, reviewer) for place in built}

    def route(
        path: str, method: str, asks: type[Body], answer: Callable[[_Desk, Body], _Answer]
    ) -> Route:
        def work(asked: Any) -> _Answer:
            desk = desks.get(asked.pair or built[0].pair.name)
            if not desk:
                raise JodiError(f"This server reviews {', '.join(desks)}, not {asked.pair[:20]}.")
            with desk.lock:
                return {**answer(desk, asked), "pairs": list(desks)}

        async def endpoint(request: Request) -> Response:
            if method == "POST":
                asked = await read_body(request, asks)
            else:
                asked = asks.model_validate(dict(request.query_params))
            return JSONResponse(await run_in_threadpool(work, asked))

        return Route(f"/review/{path}", endpoint, methods=[method])

    routes = [
        Route("/", lambda _: FileResponse(PAGE / "review.html")),
        route("overview", "GET", _OfPair, _Desk.overview),
        route("rows", "GET", _RowsRequest, _Desk.rows),
        route("decisions", "POST", _DecisionRequest, _Desk.decide),
        route("spellings", "GET", _OfPair, _Desk.spellings),
        route("spellings", "POST", _SpellingRequest, _Desk.respell),
    ]
    notice = f"Decisions are recorded under the name {reviewer}, unless the page gives another."
    listen(lambda every_name: guarded_app(routes, every_name), host, port, names, notice)
