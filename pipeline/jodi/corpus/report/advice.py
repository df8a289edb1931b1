"""The result of `jodi check`: its shape, which `--json` prints, and its text for a contributor."""

from itertools import groupby
from typing import Literal, NotRequired, TypedDict

from jodi.corpus.report.documents import describe_use
from jodi.corpus.report.reasons import REASONS
from jodi.corpus.report.summary import describe_stretch, describe_synthetic
from jodi.text.languages import Pair, find_pair
from jodi_formats.manifests.corpus import MisalignedStretch
from jodi_formats.manifests.documents import DocumentUse

_ROWS_SHOWN = 10
_RANGES_SHOWN = 8


class Problem(TypedDict):
    """Something about one row that its contributor should know."""

    line: int | None  # None if the problem is in the file's name
    reason: str
    rejected: bool  # if not, the row is kept, but deserves a look
    meaning: str
    remedy: str
    text: dict[str, str]  # the start of each side, by language code
    same_as: NotRequired[str]  # for a duplicate, the file and line of the copy that is kept
    score: NotRequired[float]  # for a low score


class RowScore(TypedDict):
    """How likely a row is to be a translation. A good pair is usually above 0."""

    line: int
    score: float


class CheckedFile(TypedDict):
    """What a build would make of one file."""

    file: str
    usable: bool  # it has a good row, and no misaligned stretch that stays mostly unmended
    error: None
    columns: dict[str, str]  # where each language was read from, by its code
    documents: DocumentUse | None  # if its rows were aligned from two documents
    read: int
    accepted: int
    romanised: int  # the accepted pairs that are synthetic, and only train
    cut: int  # the accepted rows that are too long, and are cut
    pieces: int  # the pairs that those become
    rejected: dict[str, int]  # by reason, the commonest first
    stretches: list[MisalignedStretch]
    median_score: float | None
    scores: list[RowScore]
    problems: list[Problem]


class UnreadableFile(TypedDict):
    """A file that would stop a build."""

    file: str
    usable: Literal[False]
    error: str
    problems: list[Problem]  # always empty


class CheckResult(TypedDict):
    """What a build would make of some files."""

    pair: str
    usable: bool  # every file is usable
    corpus_version: str | None  # of the corpus that they were compared with, if any
    files: list[CheckedFile | UnreadableFile]


def describe_check(result: CheckResult) -> str:
    """Return each file's verdict, and its problems by reason with what to do about them."""
    pair = find_pair(result["pair"])
    blocks = ["\n".join(_describe_file(file, pair)) for file in result["files"]]
    if result["corpus_version"] is None:
        blocks.append("No built corpus was found to compare with; --corpus names one.")
    return "\n\n".join(blocks)


def _describe_file(file: CheckedFile | UnreadableFile, pair: Pair) -> list[str]:
    lines = [f"{file['file']}: {'usable' if file['usable'] else 'NOT USABLE'}"]
    if file["error"] is not None:
        return [*lines, f"  {file['error']}"]
    columns = ", ".join(f"{code} from {place}" for code, place in file["columns"].items())
    rejected = file["read"] - file["accepted"]
    lines += [
        f"  read as: {columns}",
        f"  rows: {file['read']:,} read, {file['accepted']:,} accepted, {rejected:,} rejected",
    ]
    if romanised := file["romanised"]:
        label = "romanised" if pair.other.romanised_from else "synthetic"
        lines.append(f"  {label}: {romanised:,} {describe_synthetic(pair.other)}")
    if documents := file["documents"]:
        lines.append(f"  documents: {describe_use(documents, pair)}")
    if file["cut"]:
        lines.append(f"  cut: {file['cut']:,} long rows, into {file['pieces']:,} pairs")
    if file["median_score"] is not None:
        lines.append(f"  score: median {file['median_score']:.1f}; a good pair is usually above 0")
    lines += [f"  {describe_stretch(stretch)}" for stretch in file["stretches"][:_RANGES_SHOWN]]
    if more := file["stretches"][_RANGES_SHOWN:]:
        lines.append(f"  and {len(more):,} more misaligned stretches (--json lists them all)")
    order = {reason: index for index, reason in enumerate(REASONS)}
    problems = sorted(file["problems"], key=lambda problem: order[problem["reason"]])
    for _, alike in groupby(problems, key=lambda problem: problem["reason"]):
        lines += ["", *_describe_problems(list(alike), documents.unit if documents else "line")]
    return lines


def _describe_problems(alike: list[Problem], unit: str) -> list[str]:
    """Describe problems that share a reason: the first few in full, and the rest by line."""
    first = alike[0]
    fate = "rejected" if first["rejected"] else "to look at"
    lines = [
        f"  {first['reason']}, {len(alike):,} {fate}: {first['meaning']}",
        f"  To do: {first['remedy']}",
        *(_describe_row(problem, unit) for problem in alike[:_ROWS_SHOWN]),
    ]
    rest = [problem["line"] for problem in alike[_ROWS_SHOWN:] if problem["line"] is not None]
    if rest:
        lines.append(f"    and {len(rest):,} more, {_describe_lines(sorted(set(rest)), unit)}")
    return lines


def _describe_row(problem: Problem, unit: str) -> str:
    sides = [text if len(text) <= 60 else f"{text[:59]}…" for text in problem["text"].values()]
    if problem["line"] is None:
        return f"    {sides[0]}"
    row = f"    {unit} {problem['line']}: {' | '.join(sides)}"
    if "score" in problem:
        return f"{row}  (score {problem['score']:.1f})"
    return f"{row}  (same as {problem['same_as']})" if problem.get("same_as") else row


def _describe_lines(lines: list[int], unit: str) -> str:
    """Name the first few lines, and join neighbours into ranges."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and line == runs[-1][-1] + 1:
            runs[-1].append(line)
        else:
            runs.append([line])
    shown = runs[:_RANGES_SHOWN]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in shown)
    if len(runs) > _RANGES_SHOWN:
        return f"on {unit}s {listed}, ... (--json lists them all)"
    return f"on {unit}s {listed}" if len(lines) > 1 else f"on {unit} {listed}"
