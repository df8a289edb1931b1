"""`jodi review --from`: take decisions and edits back from an exported workbook."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from jodi.config.layout import TO_REVIEW
from jodi.corpus.decisions import Decision
from jodi.curate.reviewing import Action, Proposal, Review, Texts
from jodi.curate.workspace_pair import WorkspacePair
from jodi.export.workbook import DECISION, ROW, ROW_LABEL, checksum
from jodi.reading.columns.headings import names_language
from jodi.reading.files import find_files
from jodi.reading.formats import read_tables
from jodi.reading.table import Table
from jodi.text.languages import Pair
from jodi.text.normalise import normalise_column
from jodi_formats.errors import JodiError

_ACTIONS: dict[str, Action] = {"keep": "keep", "drop": "drop", "edit": "keep", "": "keep"}
_HEADER_WITHIN_ROWS = 30
_MOST_LINES_NAMED = 10
_FEWEST_MOVED, _MOST_MOVED_SHARE = 5, 0.2  # of the rows, past which a sort has moved their cells


@dataclass(frozen=True)
class _Line:
    """A row of a sheet in which the reviewer has written something."""

    where: str
    name: str | None  # None if it has no label
    word: str  # in the column of decisions
    edit: Texts | None


def take_back(path: Path, place: WorkspacePair, by: str) -> str:
    """Record a workbook's decisions, and return what to tell the user.

    A mistake in a cell stops it before anything is recorded.
    """
    lines = _read_lines(path, place.pair)
    review = Review(place, place.root / TO_REVIEW, scores=False)
    names = [line.name for line in lines]
    rows = review.rows().filter(pl.any_horizontal(pl.col("row", "new_row").is_in(names)))
    by_name = {}
    # Of several rows with one name, a kept row stands for the rest.
    for row in rows.sort(pl.col("reason").is_null()).iter_rows(named=True):
        by_name[row["row"]] = by_name[row["new_row"]] = row
    skipped = {
        "they have no label under Row. Give new sentences to `jodi add`": [
            line for line in lines if not line.name
        ],
        f"the {place.pair.name} corpus does not have them": [
            line for line in lines if line.name and line.name not in by_name
        ],
        "a benchmark stays whole": [
            line for line in lines if line.name in by_name and by_name[line.name]["is_benchmark"]
        ],
    }
    unusable = {line for listed in skipped.values() for line in listed}
    lines = [line for line in lines if line not in unusable]
    proposals = [Proposal(by_name[line.name], _ACTIONS[line.word], line.edit) for line in lines]
    with place.locked():
        review.log.refresh()
        decisions = _one_for_each_row(lines, review.weigh(proposals, by))
        # What was taken from this workbook before may have been overruled since.
        earlier = {(each.row, each.by, each.outcome) for each in review.log.history}
        new = [
            each
            for each in decisions
            if review.is_new(each) and (each.row, each.by, each.outcome) not in earlier
        ]
        replaced = sum(bool(review.decision_on(each.row)) for each in new)
        review.log.append(new)

    kinds = ", ".join(f"{kind} {n:,}" for kind, n in Counter(each.decision for each in new).items())
    said = [f"Recorded {len(new):,} decisions by {by}{': ' if new else ''}{kinds}."]
    if replaced:
        said.append(f"{replaced:,} of them replace an earlier decision.")
    if known := len(decisions) - len(new):
        said.append(f"{known:,} more were recorded already.")
    for why, listed in skipped.items():
        if listed:
            said.append(f"Skipped {len(listed):,} rows ({_name_lines(listed)}), because {why}.")
    if new:
        said.append("Run `dvc repro` to carry them out.")
    return "\n".join(said)


def _one_for_each_row(lines: list[_Line], results: list[Decision | JodiError]) -> list[Decision]:
    decisions: dict[str, tuple[_Line, Decision]] = {}
    faults = []
    for line, result in zip(lines, results, strict=True):
        if isinstance(result, JodiError):
            faults.append(f"{line.where}: {result}")
            continue
        first, decision = decisions.setdefault(result.row, (line, result))
        if decision.outcome != result.outcome:
            faults.append(f"{line.where}: {first.where} is the same row, and says something else.")
    _refuse(faults)
    return [decision for _, decision in decisions.values()]


def _read_lines(path: Path, pair: Pair) -> list[_Line]:
    """Return the rows that have a decision or an edit, from every sheet that Jodi exported."""
    tables = [table for file in find_files([path]) for table in read_tables(file, pair)]
    sheets = [(table.name, rows) for table in tables if (rows := _columns(table, pair)) is not None]
    if not sheets:
        raise JodiError(
            f"{path} has no sheet with the columns {pair.english.name}, {pair.other.name} and "
            f"{ROW}. Check --pair, and review a workbook that this release's "
            "`jodi export --format xlsx` wrote."
        )
    lines = [line for name, rows in sheets for line in _written_lines(name, rows, pair)]
    _refuse(
        [
            f"{line.where}: {DECISION} says {line.word[:30]!r}. Write keep or drop, or nothing."
            for line in lines
            if line.word not in _ACTIONS
        ]
    )
    return lines


def _columns(table: Table, pair: Pair) -> pl.DataFrame | None:
    """Find the header, and return the rows below it with their two sides, word and label."""
    rows = pl.concat([table.rows, *table.later()])
    for index, cells in enumerate(rows["cells"].head(_HEADER_WITHIN_ROWS).to_list()):
        headings = [cell.strip().casefold() for cell in cells]
        found = {
            side: [names_language(cell, language) for cell in cells]
            for side, language in pair.sides.items()
        }
        found["label"] = [heading == ROW.casefold() for heading in headings]
        if all(map(any, found.values())):
            found["word"] = [heading == DECISION.casefold() for heading in headings]
            columns = {
                name: pl.col("cells").list.get([*fits, True].index(True), null_on_oob=True)
                for name, fits in found.items()
            }
            return rows[index + 1 :].select("line", **columns).fill_null("")
    return None


def _written_lines(sheet: str, rows: pl.DataFrame, pair: Pair) -> list[_Line]:
    """Tell an edit by the checksums in its row's label, which are of the text as exported."""
    # A program that saves the workbook may change spaces, which is no edit.
    tidy = [normalise_column(rows[side], language) for side, language in pair.sides.items()]
    lines = []
    replaced: list[set[str]] = [set(), set()]  # the checksums of each side's changed cells
    written: list[list[str]] = [[], []]
    cells = rows.select("line", "label", "word", *pair.sides).iter_rows()
    for (number, label, word, *typed), *texts in zip(cells, *tidy, strict=True):
        where, word = f"{sheet}, row {number}", word.strip(" .\xa0\r\n\t").casefold()
        parts = re.fullmatch(ROW_LABEL, label.strip().lower())
        if not parts:
            if any(texts):
                lines.append(_Line(where, None, "", None))
            continue
        name, *exported = parts.groups()
        is_edited = False
        for side, before in enumerate(exported):
            if before not in (checksum(typed[side]), checksum(texts[side])):
                is_edited = True
                replaced[side].add(before)
                written[side].append(checksum(texts[side]))
        if word or is_edited:
            lines.append(_Line(where, name, word, (texts[0], texts[1]) if is_edited else None))
    moved = max(sum(new in replaced[side] for new in written[side]) for side in (0, 1))
    if moved >= max(_FEWEST_MOVED, _MOST_MOVED_SHARE * rows.height):
        raise JodiError(
            f"In {sheet}, {moved:,} rows hold another row's text, so some columns were sorted "
            "without the others. Undo that sort. Nothing was recorded."
        )
    return lines


def _refuse(faults: list[str]) -> None:
    if faults:
        more = (
            [f"and {len(faults) - _MOST_LINES_NAMED:,} more"] if faults[_MOST_LINES_NAMED:] else []
        )
        ending = "Nothing was recorded. Mend these rows, and run the command again."
        raise JodiError("\n".join([*faults[:_MOST_LINES_NAMED], *more, ending]))


def _name_lines(lines: list[_Line]) -> str:
    return lines[0].where if len(lines) == 1 else f"from {lines[0].where} on"
