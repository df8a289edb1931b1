"""`jodi check`: what a build would make of some files, without building."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import polars as pl

from jodi.config.layout import CONTRIBUTIONS, CORPORA, find_workspace
from jodi.config.settings import PARAMS, read_entry, read_section
from jodi.corpus.report.advice import CheckedFile, CheckResult, Problem, RowScore, UnreadableFile
from jodi.corpus.report.reasons import REASONS
from jodi.corpus.rows import IS_KEPT, IS_PIECE, IS_SOUND
from jodi.corpus.settings import MISALIGNED, CorpusSettings
from jodi.corpus.splits import SPLITS
from jodi.corpus.steps.cleaning import clean
from jodi.corpus.steps.piece_leaks import find_overlapping
from jodi.corpus.steps.verdicts import judge
from jodi.corpus.store import only_pair, read_rows, with_marks
from jodi.reading.columns import Columns
from jodi.reading.files import find_files, shared_folder
from jodi.reading.files.paths import OnRefusal
from jodi.reading.parts import MARKS, Part, Use
from jodi.sources.documents import read_contributions
from jodi.sources.options import SourceOptions
from jodi.text.keys import loose_key
from jodi.text.languages import ENGLISH, OTHER, SIDES, Pair, find_pair
from jodi.text.spelling import with_folders_spellings, with_spellings
from jodi_formats.artifacts import MANIFEST
from jodi_formats.corpus import SYNTHETIC
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest, MisalignedStretch

_ROWS_TO_LEARN_FROM = 8000  # the corpus tops the new rows up to this many, for the learned score
_NOT_SURELY_FAULTS = {"leak", "benchmark_overlap", "held_out_share", "low_score"}


def check_files(
    inputs: Sequence[Path],
    pair_name: str,
    corpus: Path | None = None,
    columns: Columns | None = None,
    **overrides: object,
) -> CheckResult:
    """Judge files as a build would, beside a built corpus, and list each row's problems.

    By default the corpus, the settings and the spelling map are the surrounding workspace's.
    `overrides` are fields of `CorpusSettings`.
    """
    pair = find_pair(pair_name)
    workspace = find_workspace(Path.cwd()) or Path.cwd()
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

    files: list[CheckedFile | UnreadableFile] = []

    def refuse(name: str, error: JodiError) -> None:
        files.append({"file": name, "usable": False, "error": str(error), "problems": []})

    readable = find_files(inputs, skip=[corpus] if corpus else [], refuse=refuse)
    parts = read_contributions(readable, inputs, pair, columns, refuse)
    parts = SourceOptions(score=True).apply(parts)
    if parts:
        taken_in = _origins_in_corpus(inputs, contributions, parts)
        known = _known_parts(corpus, parts, taken_in, pair) if corpus else []
        files += _check_parts(parts, known, pair, settings, refuse)
    if not files:
        raise JodiError(f"There are no sentences in {', '.join(map(str, inputs))}.")
    return {
        "pair": pair.name,
        "usable": all(file["usable"] for file in files),
        "corpus_version": manifest.version if manifest else None,
        "files": sorted(files, key=lambda file: file["file"]),
    }


def has_faults(result: CheckResult) -> bool:
    """Tell whether any problem is surely the contributor's to put right."""
    reasons = {problem["reason"] for file in result["files"] for problem in file["problems"]}
    has_slip = any(file["error"] is None and file["stretches"] for file in result["files"])
    return has_slip or bool(reasons - _NOT_SURELY_FAULTS)


def _origins_in_corpus(inputs: Sequence[Path], folder: Path, parts: list[Part]) -> list[str]:
    """Return the origins that these files have if a build has taken them in from `folder`."""
    within = Path(os.path.relpath(shared_folder(inputs).resolve(), folder.resolve()))
    # The origin of two files that are not named alike has both of their names.
    return [
        " + ".join(Path("contributions", within, name).as_posix() for name in names)
        for names in (part.origin.split(" + ") for part in parts)
    ]


def _known_parts(corpus: Path, new: list[Part], skip: list[str], pair: Pair) -> list[Part]:
    """Return the corpus's rows that share a side with a new row, and a sample to learn from.

    The origins in `skip` are left out, so that a file is not found to repeat itself.
    """
    new_rows = clean(new, pair, [])
    same_english = loose_key(pl.col(ENGLISH), pair.english).is_in(new_rows["english_key"].implode())
    same_other = pl.col(OTHER).is_in(new_rows[OTHER].implode())
    origins = CorpusManifest.read(corpus).origins
    benchmarks = [name for name, origin in origins.items() if origin.use in ("validation", "test")]
    is_benchmark = pl.col("origin").is_in(benchmarks)
    parts = []
    for split in SPLITS:
        wanted = same_english | same_other
        if split == "train":  # it is stored shuffled, so its head is a fair sample
            wanted |= pl.col("index") < _ROWS_TO_LEARN_FROM - new_rows.height
        whole = with_marks(read_rows(corpus, split, pair)).with_row_index()
        pieces = whole.select(pl.when(pl.col("unit") != "row").then(ENGLISH)).to_series()
        if pieces.count():
            wanted |= pl.lit(find_overlapping(pieces, new_rows[ENGLISH], pair.english))
        stored = whole.lazy().filter(~pl.col("origin").is_in(skip), wanted).collect()
        stored = stored.with_columns(pl.col("line").cast(pl.UInt32), reason=pl.lit(None, pl.String))
        stored = stored.drop(MARKS)  # or its pieces would be searched for leaks again
        # Each row gets a use under which it is judged as it was in the build.
        uses: dict[Use, pl.Expr] = {
            "training-only" if split == "train" else "split": ~is_benchmark,
            "test": is_benchmark,
        }
        for use, chosen in uses.items():
            parts.append(Part(f"/{split}/{use}", stored.lazy().filter(chosen), use, in_order=False))
    return parts


def _check_parts(
    parts: list[Part], known: list[Part], pair: Pair, settings: CorpusSettings, refuse: OnRefusal
) -> list[CheckedFile]:
    foreign: dict[str, JodiError] = {}
    verdicts = judge([*parts, *known], pair, settings, review_only=True, refuse=foreign.__setitem__)
    rows = _new_rows(verdicts.rows, new_parts=len(parts))
    results = []
    for index, given in enumerate(parts):
        origin = verdicts.parts[index].origin  # with personal data masked
        if origin in foreign:
            refuse(origin, foreign[origin])
            continue
        file_rows = rows.filter("counts_as_row", part=index)
        kept_pieces = rows.filter(IS_PIECE, IS_KEPT, part=index)
        stretches = [stretch for stretch in verdicts.stretches if stretch.origin == origin]
        scored = file_rows.filter(pl.col("score").is_not_null())
        reasons = file_rows["reason"].drop_nulls().value_counts()
        problems = _problems(file_rows, pair)
        if origin != given.origin:
            problems.insert(0, _problem("personal_data", None, "the file's name", "", pair))
        results.append(
            CheckedFile(
                file=origin,
                usable=file_rows["sound"].any()
                and all(_is_mended(s, file_rows) for s in stretches),
                error=None,
                columns=dict(zip(pair.describe(), given.read_from or (), strict=True)),
                documents=given.documents,
                read=file_rows.height,
                accepted=file_rows.filter(IS_KEPT).height,
                romanised=rows.filter(IS_KEPT, SYNTHETIC, part=index).height,
                cut=kept_pieces["position"].n_unique(),
                pieces=kept_pieces.height,
                rejected=dict(reasons.sort("count", "reason", descending=True).iter_rows()),
                stretches=stretches,
                median_score=scored.select(pl.median("score")).item(),
                scores=cast(list[RowScore], scored.select("line", "score").to_dicts()),
                problems=problems,
            )
        )
    return results


def _is_mended(stretch: MisalignedStretch, rows: pl.DataFrame) -> bool:
    """Tell whether the build would mend more of a stretch's rows than it would reject."""
    is_within = pl.col("line").is_between(stretch.first_line, stretch.last_line)
    return stretch.mended > rows.filter(is_within, reason=MISALIGNED).height


def _new_rows(rows: pl.DataFrame, new_parts: int) -> pl.DataFrame:
    """Keep the rows of the first parts, and say which the corpus has and what a duplicate repeats.

    The columns `sound` and `same_as` are added.
    """
    is_new = pl.col("part") < new_parts
    is_known = pl.col("pair_id").is_in(pl.col("pair_id").filter(~is_new).implode())
    reason = pl.when(is_known & IS_SOUND).then(pl.lit("already_in_corpus")).otherwise("reason")
    rows = rows.with_columns(reason=reason, sound=IS_SOUND).filter(is_new)
    best_copies = rows.filter(pl.col("reason").ne_missing("duplicate"), "sound").select(
        "pair_id", same_as=pl.format("{}, line {}", pl.col("origin").cast(pl.String), "line")
    )
    return rows.join(best_copies.unique("pair_id"), "pair_id", "left", maintain_order="left")


def _problems(rows: pl.DataFrame, pair: Pair) -> list[Problem]:
    problems = []
    troubled = rows.filter(~IS_KEPT | pl.col("masked") | pl.col("review"))
    for row in troubled.with_columns(pl.col(SIDES).str.head(300)).iter_rows(named=True):
        where = row["line"], row[ENGLISH], row[OTHER], pair
        if row["reason"]:
            problem = _problem(row["reason"], *where)
            problem["rejected"] = True
            if row["reason"] == "duplicate":
                problem["same_as"] = row["same_as"]
            problems.append(problem)
        elif row["review"]:
            problem = _problem("low_score", *where)
            problem["score"] = row["score"]
            problems.append(problem)
        if row["masked"]:
            problems.append(_problem("personal_data", *where))
    return problems


def _problem(reason: str, line: int | None, english: str, other: str, pair: Pair) -> Problem:
    return Problem(
        line=line,
        reason=reason,
        rejected=False,
        meaning=REASONS[reason].meaning,
        remedy=REASONS[reason].remedy,
        text={pair.english.code: english, pair.other.code: other},
    )
