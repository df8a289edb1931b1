"""The result of `jodi check`, for a contributor to read."""

from itertools import groupby
from typing import Any

from jodi.corpus.report.reasons import REASONS, describe_stretch
from jodi_formats.manifests.corpus import MisalignedStretch
from jodi_formats.manifests.records import from_json

_ROWS_SHOWN = 10
_RANGES_SHOWN = 8


def describe_check(result: dict[str, Any]) -> str:
    blocks = ["\n".join(_describe_file(file)) for file in result["files"]]
    if result["corpus_version"] is None:
        blocks.append("No built corpus was found to compare with; --corpus names one.")
    return "\n\n".join(blocks)


def _describe_file(file: dict[str, Any]) -> list[str]:
    lines = [f"{file['file']}: {'usable' if file['usable'] else 'NOT USABLE'}"]
    if file["error"]:
        return [*lines, f"  {file['error']}"]
    rejected = file["read"] - file["accepted"]
    lines += [
        "  read as: "
        + ", ".join(f"{code} from {place}" for code, place in file["columns"].items()),
        f"  rows: {file['read']:,} read, {file['accepted']:,} accepted, {rejected:,} rejected",
    ]
    if file["median_score"] is not None:
        lines.append(f"  score: median {file['median_score']:.1f}; a good pair is usually above 0")
    stretches = [from_json(MisalignedStretch, stretch) for stretch in file["stretches"]]
    lines += [f"  {describe_stretch(stretch)}" for stretch in stretches[:_RANGES_SHOWN]]
    if more := file["stretches"][_RANGES_SHOWN:]:
        lines.append(f"  and {len(more):,} more misaligned stretches (--json lists them all)")
    order = {reason: index for index, reason in enumerate(REASONS)}
    problems = sorted(file["problems"], key=lambda problem: order[problem["reason"]])
    for reason, group in groupby(problems, key=lambda problem: problem["reason"]):
        alike = list(group)
        first, fate = alike[0], "rejected" if alike[0]["rejected"] else "to look at"
        lines += ["", f"  {reason}, {len(alike):,} {fate}: {first['meaning']}"]
        lines.append(f"  To do: {first['remedy']}")
        lines += map(_describe_row, alike[:_ROWS_SHOWN])
        if rest := [problem["line"] for problem in alike[_ROWS_SHOWN:]]:
            lines.append(f"    and {len(rest):,} more, {_describe_lines(rest)}")
    return lines


def _describe_row(problem: dict[str, Any]) -> str:
    sides = (text if len(text) <= 60 else f"{text[:59]}…" for text in problem["text"].values())
    if problem["line"] is None:
        return f"    {next(sides)}"
    row = f"    line {problem['line']}: {' | '.join(sides)}"
    if "score" in problem:
        return f"{row}  (score {problem['score']:.1f})"
    return f"{row}  (same as {problem['same_as']})" if problem.get("same_as") else row


def _describe_lines(lines: list[int]) -> str:
    """Name the first few lines, and join neighbours into ranges."""
    runs = [list(run) for _, run in groupby(enumerate(lines), key=lambda at: at[1] - at[0])]
    ranges = [f"{run[0][1]}-{run[-1][1]}" if len(run) > 1 else str(run[0][1]) for run in runs]
    listed = ", ".join(ranges[:_RANGES_SHOWN])
    if len(ranges) > _RANGES_SHOWN:
        return f"on lines {listed}, ... (--json lists them all)"
    return f"on lines {listed}" if len(lines) > 1 else f"on line {listed}"
