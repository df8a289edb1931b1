"""Find what stands between the cells of a text file."""

import csv
import re
from collections import Counter
from contextlib import suppress

import polars as pl

from jodi.reading.formats.quoting import allow_long_cells
from jodi.reading.table import NoPairs
from jodi_formats.errors import JodiError

SPACES = "  "  # or more: an editor turned the tabs into them

_SYMBOL = r"[!-/:-@\[-`{-~¦§·»–—•→⇒↔⟶]"
_MARKER = r"[#$%&*+\-/:;<=>@\\^_|~]"
_LONG = re.compile(rf"(?<!{_MARKER})(?!://){_MARKER}{{2,16}}|<[A-Za-z]{{3}}>|\[SEP\]")
_SHORT = re.compile(rf"(?<= )(?![.,?!'\"()|]){_SYMBOL}(?= )|[~=^¦§→\x1f]")

# A bar is also typed for a full stop: within Devanagari, or at the end of a cell.
_FULL_STOP = re.compile(r'(?<=[\u0900-\u097f]) ?\|+(?= ?[\u0900-\u097f])|(?<!\|)\|(?="?[,;])')


def choose_separator(name: str, sample: list[str]) -> str:
    """The likeliest of those that cut about the most lines into the same number of cells."""
    if 2 * sum("\t" in line.strip() for line in sample) > len(sample):
        return "\t"
    sample = [_comparable(line) for line in sample]
    punctuation = [";", ","]
    short = [mark if mark in "~=^¦§→\x1f" else f" {mark} " for mark in _usual(_SHORT, sample)]
    long = [m for m in _usual(_LONG, sample) if m.strip("|") or not _has_single_bars(sample)]
    scores = {mark: _agreement(mark, sample) for mark in ["\t", *long, "|"]}
    # What also occurs within sentences has to be on most lines, unless the file's name says CSV.
    for mark in [*(m for m in short if len(m) == 1), *punctuation, *short, ": ", SPACES]:
        score, expected = _agreement(mark, sample), name.lower().endswith(".csv")
        if 2 * score > len(sample) or (expected and mark in punctuation):
            scores[mark] = score
    best = max(scores.values())
    if not best and name.lower().endswith(".csv") and any('"' in line for line in sample):
        return ","  # whose reader names the line where the quoting breaks
    if 10 * best < len(sample):
        raise NoPairs(
            f"{name} does not have two columns. Put a tab or a | between each English sentence "
            "and its translation, or give two aligned files, such as x.en and x.hi."
        )
    return next(mark for mark, score in scores.items() if score >= 0.8 * best)


def check_one_separator(name: str, separator: str, sample: pl.DataFrame) -> None:
    """Where files were joined, a comma or a dash would cut the lines that a tab separates."""
    if separator not in (",", ";", ": ", SPACES) and not _SHORT.search(separator):
        return
    for mark, called in (("\t", "a tab"), ("|", "a |")):
        cut = sample.filter(pl.col("text").str.contains(rf"\S *[{mark}]\s*\S"))
        lines = [text for text in map(_comparable, cut["text"]) if mark in text]
        if len(lines) >= max(3, sample.height / 20) and (
            _agreement(separator, lines) < len(lines) / 2 < _agreement(mark, lines)
        ):
            raise JodiError(
                f"{name}, line {cut['line'][0]}: {called} separates its sides, and {separator!r} "
                "those of other lines. Use one separator throughout, or save two files."
            )


def _comparable(line: str) -> str:
    return _FULL_STOP.sub("", line[:10_000].replace("\r", " ")).strip()


def _usual(pattern: re.Pattern[str], sample: list[str]) -> list[str]:
    lines = Counter(mark for line in sample for mark in sorted(set(pattern.findall(line))))
    # Doubled commas and semicolons are empty cells.
    return [mark for mark, n in lines.most_common(3) if 2 * n > len(sample) and mark.strip(";")]


def _has_single_bars(sample: list[str]) -> bool:
    return 2 * sum(bool(re.search(r"[^|]\|[^|]", line)) for line in sample) > len(sample)


def _agreement(separator: str, sample: list[str]) -> int:
    """How many lines have the commonest number of cells."""
    if separator in (",", ";"):
        # Some of the rows may end in a separator.
        bare = [line.rstrip(separator) for line in sample]
        widths = _csv_widths(separator, sample) | _csv_widths(separator, bare)
    else:
        pattern = re.compile("  +" if separator == SPACES else re.escape(separator))
        widths = Counter(len(pattern.findall(line.rstrip("| "))) + 1 for line in sample)
    return max((count for width, count in widths.items() if width > 1), default=0)


def _csv_widths(separator: str, sample: list[str]) -> Counter[int]:
    """A quoted cell may run over several lines, which all count. Broken quoting counts for none."""
    allow_long_cells()
    rows = csv.reader(sample, delimiter=separator, skipinitialspace=True, strict=True)
    widths = Counter[int]()
    while (done := rows.line_num) < len(sample):
        with suppress(csv.Error):
            row = next(rows)
            widths[len(row) if sum(map(bool, row)) > 1 else 0] += min(rows.line_num - done, 5)
    return widths
