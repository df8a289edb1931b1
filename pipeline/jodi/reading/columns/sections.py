"""A table's rows as sentence pairs. Where files were joined, each part has its own header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import polars as pl

from jodi.reading.columns.choice import Columns
from jodi.reading.columns.headings import (
    find_header,
    is_heading,
    names,
    names_both,
    naming_pattern,
    position,
)
from jodi.reading.columns.prefixes import without_prefixes
from jodi.reading.columns.roles import Layout, find_layout, stripped
from jodi.reading.limits import check_sizes
from jodi.reading.parts import Part
from jodi.reading.table import Table
from jodi.text.languages import Language, Pair, known_languages
from jodi_formats.errors import JodiError

_CELLS = pl.col("cells")
_MOST_HEADERS = 30  # different ones, in one file


def read_pairs(table: Table, pair: Pair, wanted: Columns | None, optional: bool) -> Part | None:
    """None if the table is blank. An `optional` one is a sheet, and has to show its language."""
    rows, headings, header_line = table.rows, table.headings, 0
    if headings is None:
        rows = _filled(rows)
        top = stripped(table.name, rows.head(60))
        named = [column for column in wanted or () if isinstance(column, str)]
        if (at := find_header(top, pair, named)) is not None:
            headings, header_line = top[at], rows["line"][at]
            # A title is no row, but what has two cells might be one, and must not vanish.
            above = [index for index in range(at) if sum(map(bool, top[index])) > 1]
            rows = pl.concat([rows[above], rows[at + 1 :]])
    if rows.is_empty():
        return None
    sections = _Sections(table, pair, wanted, [headings or []])
    rows = sections.assign(rows, 0)
    is_above = pl.col("line") < header_line
    under_first = rows.filter(~is_above, ~pl.col("is_header"), section=0)
    if under_first.is_empty():
        under_first = rows.filter(~is_above)
    layout = find_layout(table, headings or [], under_first, pair, wanted, optional)
    sections.layouts[0] = layout
    reason = pl.when(is_above).then(pl.lit("header")).otherwise("reason")
    first, last_section = sections.read(rows).with_columns(reason=reason), rows["section"][-1]

    def later() -> Iterator[pl.DataFrame]:
        section = last_section
        for frame in table.later():
            if (frame := _filled(frame) if table.headings is None else frame).height:
                frame = sections.assign(frame, section)
                section = frame["section"][-1]
                yield sections.read(frame)

    read_from = layout.english.label, layout.other.label
    return Part(table.name, first.lazy(), read_from=read_from, later=later)


def _filled(rows: pl.DataFrame) -> pl.DataFrame:
    return (
        rows.lazy().filter(_CELLS.list.eval(pl.element().str.contains(r"\S")).list.any()).collect()
    )


@dataclass
class _Sections:
    """The rows that stand under one header, wherever it is repeated, are a section."""

    table: Table
    pair: Pair
    wanted: Columns | None
    headers: list[list[str]]  # by section. The first is empty if the file starts without one
    layouts: dict[int, Layout] = field(default_factory=dict)

    def assign(self, rows: pl.DataFrame, section: int) -> pl.DataFrame:
        """Add the columns `section` and `is_header` to rows that start within `section`."""
        starts = pl.repeat(None, rows.height, dtype=pl.UInt32, eager=True)
        if self.table.headings is None and not self.table.is_verbatim:
            found = (
                rows.lazy().with_row_index().filter(_CELLS.list.eval(self._may_head()).list.any())
            )
            alike = found.group_by(text=_CELLS.list.join("\t"), maintain_order=True).agg("index")
            for text, at in alike.collect().rows():
                row = [cell.strip(' \ufeff"') for cell in text.split("\t")]
                if self._is_header(row):
                    starts.scatter(at, self._section_of(row))
        return rows.with_columns(
            section=starts.forward_fill().fill_null(section), is_header=starts.is_not_null()
        )

    def read(self, rows: pl.DataFrame) -> pl.DataFrame:
        sections = rows.with_row_index().partition_by("section")
        pairs = pl.concat(self._read_section(section) for section in sections)
        pairs = (pairs.sort("index") if len(sections) > 1 else pairs).drop("index")
        check_sizes(self.table.name, pairs)
        # People number the lines that they type. What a program wrote is taken as it is.
        is_typed = self.table.headings is None and not self.table.is_verbatim
        return without_prefixes(pairs, self.pair) if is_typed else pairs

    def _read_section(self, rows: pl.DataFrame) -> pl.DataFrame:
        section, body = rows["section"][0], rows.filter(~pl.col("is_header"))
        if section not in self.layouts and body.height:
            self.layouts[section] = self._find_layout(self.headers[section], body)
        pairs = self.layouts.get(section, self.layouts[0]).as_pairs(rows, self.pair)
        reason = pl.when(rows["is_header"]).then(pl.lit("header")).otherwise("reason")
        return pairs.with_columns(rows["index"], reason=reason)

    def _find_layout(self, header: list[str], rows: pl.DataFrame) -> Layout:
        if self._names_another_pair(header):
            return replace(self.layouts[0], is_other_pair=True)
        # The user's numbers tell of the first header's columns.
        is_named = all(
            isinstance(c, str) and position(c, header) is not None for c in self.wanted or ()
        )
        part = replace(self.table, name=f"{self.table.name}, from line {rows['line'][0]}")
        return find_layout(part, header, rows, self.pair, self.wanted if is_named else None)

    def _may_head(self) -> pl.Expr:
        """A quick search: the cell names English, or is the first header's longest."""
        cell = naming_pattern(self.pair.english)
        if longest := max(self.headers[0], key=len, default=""):
            cell += rf'|[ \x{{FEFF}}"]*{re.escape(longest[:100])}.*'
        return pl.element().str.contains(rf"(?i)^(?:{cell})$")

    def _is_header(self, cells: list[str]) -> bool:
        if sorted(_comparable(cells)) == sorted(_comparable(self.headers[0])):
            return True
        # In `7, Go, EN, Jao, HI` the languages are codes, and head nothing.
        unknown = [cell for cell in cells if cell and not is_heading(cell, self.pair)]
        if len(unknown) > 1 or any(re.search(r"^\d|\w [^.?!]*[.?!।]$", cell) for cell in unknown):
            return False
        return names_both(cells, self.pair) or self._names_another_pair(cells)

    def _names_another_pair(self, cells: list[str]) -> bool:
        def has(language: Language) -> bool:
            return any(names(cell, language) for cell in cells)

        if not has(self.pair.english) or has(self.pair.other):
            return False
        others = (x for x in known_languages() if x.code != self.pair.english.code)
        return any(language.name.casefold() in _comparable(cells) for language in others)

    def _section_of(self, header: list[str]) -> int:
        known = [_comparable(cells) for cells in self.headers]
        if _comparable(header) in known:
            return known.index(_comparable(header))
        if len(self.headers) == _MOST_HEADERS:
            raise JodiError(
                f"{self.table.name} has over {_MOST_HEADERS} different headers. Keep one, above "
                "all the sentences."
            )
        self.headers.append(header)
        return len(known)


def _comparable(header: list[str]) -> list[str]:
    return "\t".join(header).casefold().rstrip("\t").split("\t")
