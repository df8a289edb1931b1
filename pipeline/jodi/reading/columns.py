"""Find a table's English column and its translation."""

import re
from collections import Counter
from dataclasses import dataclass

import polars as pl

from jodi.languages import ENGLISH, OTHER, Language, Pair
from jodi.reading.sides import in_right_order
from jodi.reading.tables import Table
from jodi_trainer.errors import JodiError

# The English column, then the other, each by heading or by number from 1.
Columns = tuple[int | str, int | str]

_SAMPLE_ROWS = 500
_HEADER_WITHIN_ROWS = 10
_HEADING_WORDS = {
    "sentence", "sentences", "text", "translation", "translations", "translated", "source",
    "target", "src", "tgt", "original", "input", "output", "latn", "deva", "telu",
}  # fmt: skip


@dataclass(frozen=True)
class _Layout:
    english: int
    other: int
    declared: bool  # by a heading or by the user, rather than assumed


def pair_rows(table: Table, pair: Pair, columns: Columns | None) -> pl.DataFrame | None:
    """The table's pairs, without its title, header and blank rows. None if it is all blank."""
    cells = pl.col("cells")
    rows = table.rows
    if table.headings is None:
        rows = rows.lazy().filter(cells.list.join("").str.contains(r"\S")).collect()
    sample = [[cell.strip() for cell in row] for row in rows["cells"].head(_SAMPLE_ROWS).to_list()]
    if not sample:
        return None
    headings = table.headings
    if headings is None and (header := _find_header(sample, pair, columns)) is not None:
        headings, sample, rows = sample[header], sample[header + 1 :], rows[header + 1 :]
    layout = _choose(table.name, headings or [], sample, pair, columns)

    # A cell beyond the usual width is a sentence cut in two by a stray separator.
    last = max(layout.english, layout.other)
    width = max(len(headings or []), _usual_width(sample), last + 1)
    overlong = pl.when(cells.list.len() > width).then(cells)
    spilled = overlong.list.slice(width).list.join("").str.contains(r"\S").fill_null(False)

    def text(index: int) -> pl.Expr:
        cell = cells.list.get(index, null_on_oob=True)
        if index < last:
            return cell
        return pl.when(spilled).then(overlong.list.slice(last).list.join(" | ")).otherwise(cell)

    reason = pl.when(cells.list.len() <= last).then(pl.lit("missing_cell"))
    pairs = rows.lazy().select(
        "line",
        text(layout.english).alias(ENGLISH),
        text(layout.other).alias(OTHER),
        reason=reason.when(spilled).then(pl.lit("extra_cell")),
    )
    return in_right_order(pairs.collect(), pair, table.name, layout.declared)


def _usual_width(sample: list[list[str]]) -> int:
    widths = Counter(len(row) for row in sample if len(row) > 1)
    return max(sorted(widths), key=widths.__getitem__, default=0)


def _words(heading: str) -> set[str]:
    return set(re.split(r"[\s_.:()/|-]+", heading.casefold())) - {""}


def _names(heading: str, language: Language) -> bool:
    words = _words(heading) - _HEADING_WORDS
    return bool(words) and any(words == _words(label) for label in language.labels)


def _position(wanted: int | str, headings: list[str]) -> int | None:
    if isinstance(wanted, int):
        return wanted - 1 if wanted > 0 else None
    for index, heading in enumerate(headings):
        if wanted.casefold() in (heading.casefold(), heading.casefold().rpartition(".")[2]):
            return index
    return None


def _find_header(sample: list[list[str]], pair: Pair, columns: Columns | None) -> int | None:
    """A header has two headings, since `Hi` alone is also a greeting. Titles have one cell."""
    named = [column for column in columns or () if isinstance(column, str)]
    for index, row in enumerate(sample[:_HEADER_WITHIN_ROWS]):
        languages = sum(any(_names(cell, side) for cell in row) for side in pair.sides.values())
        general = {cell for cell in row if _words(cell) and _words(cell) <= _HEADING_WORDS}
        if languages + len(general) > 1 or any(_position(name, row) is not None for name in named):
            return index
        if sum(map(bool, row)) > 1:
            return None
    return None


def _choose(
    name: str, headings: list[str], sample: list[list[str]], pair: Pair, columns: Columns | None
) -> _Layout:
    width = max(len(headings), _usual_width(sample))
    seen = f"its columns are {', '.join(headings)}" if headings else f"it has {width} columns"
    if columns:
        first, second = (_position(column, headings) for column in columns)
        if first is None or second is None or first == second or max(first, second) >= width:
            raise JodiError(f"{name} lacks the columns {columns[0]} and {columns[1]}: {seen}.")
        return _Layout(first, second, declared=True)

    english, other = (
        [index for index, heading in enumerate(headings) if _names(heading, language)]
        for language in (pair.english, pair.other)
    )
    if len(english) == len(other) == 1:
        return _Layout(english[0], other[0], declared=True)
    texts = [0, 1] if width == 2 else [i for i in range(width) if _holds_words(sample, i)]
    if len(texts) != 2:
        raise JodiError(
            f"{name}: cannot tell which two columns hold the sentences ({seen}). Head them "
            f"{pair.english.name} and {pair.other.name}, or name them with `columns`."
        )
    if texts[1] in english or texts[0] in other:
        texts.reverse()
    return _Layout(texts[0], texts[1], declared=bool(english or other))


def _holds_words(sample: list[list[str]], index: int) -> bool:
    """Not ids, and not the credits that manythings.org puts beside each pair."""
    cells = [row[index] for row in sample if index < len(row)]
    lettered = sum(any(map(str.isalpha, cell)) and not cell.startswith("CC-BY ") for cell in cells)
    return 2 * lettered > len(sample)
