"""`jodi check`: what a build would make of some files, without building."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from jodi.config.layout import CONTRIBUTIONS, CORPORA, find_workspace
from jodi.config.settings import PARAMS, read_entry, read_section
from jodi.corpus.known_rows import corpus_parts
from jodi.corpus.report.reasons import REASONS
from jodi.corpus.rows import IS_KEPT, IS_SOUND
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps.verdicts import judge
from jodi.corpus.store import only_pair
from jodi.reading.columns import Columns
from jodi.reading.files import find_files, shared_folder
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part
from jodi.sources.options import SourceOptions
from jodi.text.languages import ENGLISH, OTHER, SIDES, Pair, find_pair
from jodi.text.spelling import with_folders_spellings, with_spellings
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.records import to_json


def check_files(
    inputs: Sequence[Path],
    pair_name: str,
    corpus: Path | None = None,
    columns: Columns | None = None,
    **overrides: object,
) -> dict[str, Any]:
    """By default the corpus, settings and spelling map are the surrounding workspace's."""
    pair, workspace = find_pair(pair_name), find_workspace(Path.cwd()) or Path.cwd()
    contributions = workspace / CONTRIBUTIONS / pair.name
    if corpus is None and (workspace / CORPORA / pair.name / MANIFEST).exists():
        corpus = workspace / CORPORA / pair.name
    manifest = CorpusManifest.read(corpus) if corpus else None
    if manifest and manifest.pair != pair.name:
        raise JodiError(f"{corpus} is a corpus of {manifest.pair}, not of {pair.name}.")
    values = manifest.settings if manifest else {}
    if pair.name in read_section("pairs"):
        values = read_entry("pairs", pair.name)
    settings = CorpusSettings.parse({**values, **overrides}, f"Options and {PARAMS}")
    pair = with_folders_spellings(pair, [contributions, *inputs])
    if corpus and not pair.other.spellings:
        stored = only_pair(corpus).other.spellings
        pair = with_spellings(pair, list(stored.items()), corpus)

    files: list[dict[str, Any]] = []

    def refuse(name: str, error: JodiError) -> None:
        files.append({"file": name, "usable": False, "error": str(error), "problems": []})

    found = find_files(inputs, skip=[corpus] if corpus else [], refuse=refuse)
    parts = SourceOptions(score=True).apply(read_parts(found, pair, "split", columns, refuse))
    if parts:
        own = _origins_in_corpus(inputs, contributions, parts)
        known = corpus_parts(corpus, parts, own, pair) if corpus else []
        files += _check_parts(parts, known, pair, settings)
    if not files:
        raise JodiError(f"There are no sentences in {', '.join(map(str, inputs))}.")
    return {
        "pair": pair.name,
        "usable": all(file["usable"] for file in files),
        "corpus_version": manifest.version if manifest else None,
        "files": sorted(files, key=lambda file: file["file"]),
    }


def has_faults(result: dict[str, Any]) -> bool:
    """Whether any problem is surely the contributor's to put right."""
    reasons = {problem["reason"] for file in result["files"] for problem in file["problems"]}
    return bool(reasons - {"leak", "benchmark_overlap", "low_score"})


def _origins_in_corpus(inputs: Sequence[Path], folder: Path, parts: list[Part]) -> list[str]:
    """A file that a build has taken in is not a repeat of itself."""
    within = Path(os.path.relpath(shared_folder(inputs).resolve(), folder.resolve()))
    return [Path("contributions", within, part.origin).as_posix() for part in parts]


def _check_parts(
    parts: list[Part], known: list[Part], pair: Pair, settings: CorpusSettings
) -> list[dict[str, Any]]:
    verdicts = judge([*parts, *known], pair, settings, review_only=True)
    is_new = pl.col("part") < len(parts)
    repeats = pl.col("pair_id").is_in(pl.col("pair_id").filter(~is_new).implode())
    reason = pl.when(repeats & IS_SOUND).then(pl.lit("already_in_corpus")).otherwise("reason")
    rows = verdicts.rows.with_columns(reason=reason, sound=IS_SOUND).filter(is_new)
    copies = rows.filter(pl.col("reason").ne_missing("duplicate"), "sound").select(
        "pair_id", same_as=pl.format("{}, line {}", pl.col("origin").cast(pl.String), "line")
    )
    rows = rows.join(copies.unique("pair_id"), "pair_id", "left", maintain_order="left")
    results = []
    for index, (given, part) in enumerate(zip(parts, verdicts.parts, strict=False)):
        own = rows.filter(part=index)
        stretches = [found for found in verdicts.stretches if found.origin == part.origin]
        scored = own.filter(pl.col("score").is_not_null())
        reasons = own["reason"].drop_nulls().value_counts().sort("count", "reason", descending=True)
        problems = _problems(own, pair)
        if given.origin != part.origin:
            problems.insert(0, _problem("personal_data", None, "the file's name", "", pair))
        results.append(
            {
                "file": part.origin,
                "usable": own["sound"].any() and not stretches,
                "error": None,
                "columns": dict(zip(pair.describe(), part.read_from or (), strict=True)),
                "read": own.height,
                "accepted": own.filter(IS_KEPT).height,
                "rejected": dict(reasons.iter_rows()),
                "stretches": to_json(stretches),
                "median_score": scored["score"].median(),
                "scores": scored.select("line", "score").to_dicts(),
                "problems": problems,
            }
        )
    return results


def _problems(rows: pl.DataFrame, pair: Pair) -> list[dict[str, Any]]:
    problems = []
    troubled = rows.filter(~IS_KEPT | pl.col("masked") | pl.col("review"))
    for row in troubled.with_columns(pl.col(SIDES).str.head(300)).iter_rows(named=True):
        reason, where = row["reason"], (row["line"], row[ENGLISH], row[OTHER], pair)
        if reason:
            same = {"same_as": row["same_as"]} if reason == "duplicate" else {}
            problems.append({**_problem(reason, *where), "rejected": True, **same})
        elif row["review"]:
            problems.append({**_problem("low_score", *where), "score": row["score"]})
        if row["masked"]:
            problems.append(_problem("personal_data", *where))
    return problems


def _problem(reason: str, line: int | None, english: str, other: str, pair: Pair) -> dict[str, Any]:
    return {
        "line": line,
        "reason": reason,
        "rejected": False,
        "meaning": REASONS[reason].meaning,
        "remedy": REASONS[reason].remedy,
        "text": {pair.english.code: english, pair.other.code: other},
    }
