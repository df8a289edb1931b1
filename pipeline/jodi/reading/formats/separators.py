"""Find what stands between the cells of a text file."""

import csv
import re
from collections import Counter
from contextlib import suppress

import polars as pl

from jodi.reading.formats.quoting import allow_long_cells
from jodi.reading.table import NoPairs
from jodi.text.letters import DEVANAGARI_BLOCK
from jodi_formats.errors import JodiError

SPACES = "  "  # or more: an editor turned the tabs into them

_RARE_SYMBOLS = "~=^¦§→\x1f"
_SYMBOL = r"[!-/:-@\[-`{-~¦§·»–—•→⇒↔⟶]"
_MARKER = r"[#$%&*+\-/:;<=>@\\^_|~]"
# Such as ||| and ++++$++++, but not the :// of a link. Also <sep>, <tab> and [SEP].
_LONG_SEPARATOR = re.compile(rf"(?<!{_MARKER})(?!://){_MARKER}{{2,16}}|<[A-Za-z]{{3}}>|\[SEP\]")
# A symbol between spaces that is no sentence's punctuation, or one that sentences seldom have.
_SHORT_SEPARATOR = re.compile(rf"(?<= )(?![.,?!'\"()|]){_SYMBOL}(?= )|[{_RARE_SYMBOLS}]")

# A bar is also typed for a full stop: within Devanagari, or at the end of a cell.
_FULL_STOP = re.compile(
    rf'(?<=[{DEVANAGARI_BLOCK}]) ?\|+(?= ?[{DEVANAGARI_BLOCK}])|(?<!\|)\|(?="?[,;])'
)


def choose_separator(name: str, sample: list[str]) -> str:
    """Find the separator of a file from some of its lines, or raise `NoPairs`.

    Each candidate scores the lines that it cuts into one same number of cells. Of those that score
    about the best, the likeliest wins: a tab before a bar, and a bar before a comma.
    """
    if 2 * sum("\t" in line.strip() for line in sample) > len(sample):
        return "\t"
    sample = [_without_full_stops(line) for line in sample]
    is_named_csv = name.lower().endswith(".csv")
    scores = _score_separators(sample, is_named_csv)
    best = max(scores.values())
    if not best and is_named_csv and any('"' in line for line in sample):
        return ","  # whose reader names the line where the quoting breaks
    if 10 * best < len(sample):
        raise NoPairs(
            f"{name} does not have two columns. Put a tab or a | between each English sentence "
            "and its translation, or give two aligned files, such as x.en and x.hi."
        )
    return next(mark for mark, score in scores.items() if score >= 0.8 * best)


def _score_separators(sample: list[str], is_named_csv: bool) -> dict[str, int]:
    """Return the score of each candidate, with the likeliest first."""
    long = _usual_matches(_LONG_SEPARATOR, sample)
    if _has_single_bars(sample):  # then doubled bars are empty cells
        long = [mark for mark in long if mark.strip("|")]
    scores = {mark: _agreeing_lines(mark, sample) for mark in ["\t", *long, "|"]}

    short = _usual_matches(_SHORT_SEPARATOR, sample)
    rare = [mark for mark in short if mark in _RARE_SYMBOLS]
    spaced = [f" {mark} " for mark in short if mark not in _RARE_SYMBOLS]
    # What also occurs within sentences has to be on most lines, unless the file's name says CSV.
    for mark in [*rare, ";", ",", *spaced, ": ", SPACES]:
        score = _agreeing_lines(mark, sample)
        if 2 * score > len(sample) or (is_named_csv and mark in (";", ",")):
            scores[mark] = score
    return scores


def check_one_separator(name: str, separator: str, sample: pl.DataFrame) -> None:
    """Refuse joined files where a comma or a dash would cut the lines that a tab separates."""
    if separator not in (",", ";", ": ", SPACES) and not _SHORT_SEPARATOR.search(separator):
        return
    for mark, called in (("\t", "a tab"), ("|", "a |")):
        cut = sample.filter(pl.col("text").str.contains(rf"\S *[{mark}]\s*\S"))
        lines = [text for text in map(_without_full_stops, cut["text"]) if mark in text]
        if len(lines) < max(3, sample.height / 20):
            continue
        if _agreeing_lines(separator, lines) < len(lines) / 2 < _agreeing_lines(mark, lines):
            raise JodiError(
                f"{name}, line {cut['line'][0]}: {called} separates its sides, and {separator!r} "
                "those of other lines. Use one separator throughout, or save two files."
            )


def _without_full_stops(line: str) -> str:
    return _FULL_STOP.sub("", line[:10_000].replace("\r", " ")).strip()


def _usual_matches(pattern: re.Pattern[str], sample: list[str]) -> list[str]:
    """Return up to three matches of the pattern that are each on most of the lines."""
    lines = Counter(mark for line in sample for mark in sorted(set(pattern.findall(line))))
    # Doubled commas and semicolons are empty cells.
    return [mark for mark, n in lines.most_common(3) if 2 * n > len(sample) and mark.strip(";")]


def _has_single_bars(sample: list[str]) -> bool:
    return 2 * sum(bool(re.search(r"[^|]\|[^|]", line)) for line in sample) > len(sample)


def _agreeing_lines(separator: str, sample: list[str]) -> int:
    """Count the lines that a separator cuts into the commonest number of cells."""
    if separator in (",", ";"):
        # Some of the rows may end in a separator.
        bare = [line.rstrip(separator) for line in sample]
        widths = _csv_widths(separator, sample) | _csv_widths(separator, bare)
    else:
        pattern = re.compile("  +" if separator == SPACES else re.escape(separator))
        widths = Counter(len(pattern.findall(line.rstrip("| "))) + 1 for line in sample)
    return max((count for width, count in widths.items() if width > 1), default=0)


def _csv_widths(separator: str, sample: list[str]) -> Counter[int]:
    """Count the lines by their row's number of cells.

    A quoted cell may run over several lines, which all count. Broken quoting counts for none.
    """
    allow_long_cells()
    rows = csv.reader(sample, delimiter=separator, skipinitialspace=True, strict=True)
    widths = Counter[int]()
    while rows.line_num < len(sample):
        done = rows.line_num
        with suppress(csv.Error):
            row = next(rows)
            filled = [cell for cell in row if cell]
            width = len(row) if len(filled) > 1 else 0
            widths[width] += min(rows.line_num - done, 5)
    return widths
