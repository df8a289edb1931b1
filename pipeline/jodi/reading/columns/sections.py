"""A table's rows as sentence pairs. Where files were joined, each part has its own header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import polars as pl

from jodi.reading.columns.choice import Columns
from jodi.reading.columns.headings import (
    count_filled,
    find_header,
    is_heading,
    names_both,
    names_language,
    naming_pattern,
    position,
)
from jodi.reading.columns.prefixes import without_prefixes
from jodi.reading.columns.roles import ColumnRoles, find_roles, stripped_cells
from jodi.reading.limits import check_sizes
from jodi.reading.parts import Part
from jodi.reading.table import Table
from jodi.text.languages import Language, Pair, known_languages
from jodi_formats.errors import JodiError

_CELLS = pl.col("cells")
_TOP_ROWS = 60  # in which the header is looked for, and compared with the rows below it
_MOST_HEADERS = 30  # different ones, in one file


def read_pairs(table: Table, pair: Pair, wanted: Columns | None, *, optional: bool) -> Part | None:
    """Read a table as sentence pairs, or return None if it is blank.

    `wanted` are the user's choice of columns, if any. An `optional` table is one sheet of several,
    and has to show the pair's language.
    """
    if table.headings is None:
        headings, header_line, rows = _take_header(table, pair, wanted)
    else:
        headings, header_line, rows = table.headings, 0, table.rows
    if rows.is_empty():
        return None

    sections = _Sections(table, pair, wanted, headers=[headings])
    rows = sections.assign(rows, section=0)
    is_above = pl.col("line") < header_line
    under_first = rows.filter(~is_above, ~pl.col("is_header"), section=0)
    if under_first.is_empty():
        under_first = rows.filter(~is_above)
    roles = find_roles(table, headings, under_first, pair, wanted, optional=optional)
    sections.roles[0] = roles
    reason = pl.when(is_above).then(pl.lit("header")).otherwise("reason")
    first_pairs = sections.read(rows).with_columns(reason=reason)
    last_section = rows["section"][-1]

    def later_pairs() -> Iterator[pl.DataFrame]:
        section = last_section  # a section goes on from one frame into the next
        for frame in table.later():
            if table.headings is None:
                frame = _filled(frame)
            if frame.height:
                frame = sections.assign(frame, section)
                section = frame["section"][-1]
                yield sections.read(frame)

    read_from = (roles.english.label, roles.other.label)
    return Part(table.name, first_pairs.lazy(), read_from=read_from, later=later_pairs)


def _take_header(
    table: Table, pair: Pair, wanted: Columns | None
) -> tuple[list[str], int, pl.DataFrame]:
    """Return the header's cells, its line, and the other rows. With no header, its line is 0."""
    rows = _filled(table.rows)
    top = stripped_cells(table.name, rows.head(_TOP_ROWS))
    named = [column for column in wanted or () if isinstance(column, str)]
    header = find_header(top, pair, named)
    if header is None:
        return [], 0, rows
    # A title is no row, but what has two cells might be one, and must not vanish.
    above = [index for index in range(header) if count_filled(top[index]) > 1]
    return top[header], rows["line"][header], pl.concat([rows[above], rows[header + 1 :]])


def _filled(rows: pl.DataFrame) -> pl.DataFrame:
    """Drop the rows whose cells are all blank."""
    has_text = _CELLS.list.eval(pl.element().str.contains(r"\S")).list.any()
    return rows.lazy().filter(has_text).collect()


@dataclass
class _Sections:
    """The sections of one table. The rows under one header, wherever it is repeated, are one."""

    table: Table
    pair: Pair
    wanted: Columns | None
    headers: list[list[str]]  # by section. The first is empty if the file starts without one
    roles: dict[int, ColumnRoles] = field(default_factory=dict)

    @property
    def _is_typed(self) -> bool:
        """Whether people may have typed or joined it. What a program wrote is taken as it is."""
        return self.table.headings is None and not self.table.is_verbatim

    def assign(self, rows: pl.DataFrame, section: int) -> pl.DataFrame:
        """Add the columns `section` and `is_header` to rows that start within `section`."""
        # At each header, the section that it starts.
        starts = pl.repeat(None, rows.height, dtype=pl.UInt32, eager=True)
        if self._is_typed:
            may_be_header = _CELLS.list.eval(self._may_be_heading()).list.any()
            suspects = rows.lazy().with_row_index().filter(may_be_header)
            # A header may be repeated thousands of times, and is judged once.
            alike = suspects.group_by(text=_CELLS.list.join("\t"), maintain_order=True).agg("index")
            for text, indices in alike.collect().rows():
                row = [cell.strip(' \ufeff"') for cell in text.split("\t")]
                if self._is_header(row):
                    starts.scatter(indices, self._section_of(row))
        return rows.with_columns(
            section=starts.forward_fill().fill_null(section), is_header=starts.is_not_null()
        )

    def read(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Turn rows that `assign` has marked into pairs, each by the roles of its section."""
        sections = rows.with_row_index().partition_by("section")
        pairs = pl.concat(self._read_section(section) for section in sections)
        pairs = (pairs.sort("index") if len(sections) > 1 else pairs).drop("index")
        check_sizes(self.table.name, pairs)
        return without_prefixes(pairs, self.pair) if self._is_typed else pairs

    def _read_section(self, rows: pl.DataFrame) -> pl.DataFrame:
        section = rows["section"][0]
        body = rows.filter(~pl.col("is_header"))
        if section not in self.roles and body.height:
            self.roles[section] = self._find_roles(self.headers[section], body)
        pairs = self.roles.get(section, self.roles[0]).as_pairs(rows, self.pair)
        reason = pl.when(rows["is_header"]).then(pl.lit("header")).otherwise("reason")
        return pairs.with_columns(rows["index"], reason=reason)

    def _find_roles(self, header: list[str], rows: pl.DataFrame) -> ColumnRoles:
        if self._names_another_pair(header):
            return replace(self.roles[0], is_other_pair=True)
        # The user's numbers tell of the first header's columns.
        is_named = all(
            isinstance(column, str) and position(column, header) is not None
            for column in self.wanted or ()
        )
        part = replace(self.table, name=f"{self.table.name}, from line {rows['line'][0]}")
        return find_roles(part, header, rows, self.pair, self.wanted if is_named else None)

    def _may_be_heading(self) -> pl.Expr:
        """Mark the cells that name English, or are the first header's longest. It is quick."""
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
            return any(names_language(cell, language) for cell in cells)

        if not has(self.pair.english) or has(self.pair.other):
            return False
        others = (
            language for language in known_languages() if language.code != self.pair.english.code
        )
        return any(language.name.casefold() in _comparable(cells) for language in others)

    def _section_of(self, header: list[str]) -> int:
        """Return the number of a header's section. A new header starts a new one."""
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
    """Return a header in lower case, without the empty cells at its end."""
    return "\t".join(header).casefold().rstrip("\t").split("\t")
