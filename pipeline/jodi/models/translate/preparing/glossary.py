"""A glossary: terms that must come out as given. They are carried past the model, as codes are."""

import re
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path

import polars as pl

from jodi.models.translate.preparing.carried import PLACEHOLDER, Carried, Kind
from jodi.reading.columns.headings import find_header, names_both, names_language
from jodi.reading.files import find_files
from jodi.reading.formats import read_tables
from jodi.text.languages import Language, Pair
from jodi.text.letters import LETTER
from jodi_formats.errors import JodiError

# A term begins and ends where a word or a sign does.
_TOKEN = re.compile(rf"(?:{LETTER}|\d)+|\S")


class Glossary:
    """Finds terms in lines. Its terms are normalised as the lines are."""

    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = {tuple(_TOKEN.findall(term)): output for term, output in terms.items()}
        # A term without capitals also matches at a sentence's start, and in a title.
        self._any_case = {key: out for key, out in self._terms.items() if key == _folded(key)}
        self._longest = max(map(len, self._terms), default=0)

    def hold_terms(self, line: str, carried: Carried) -> str:
        """Return the line with a placeholder for each term. The longest at a place wins."""
        if not self._terms:
            return line
        places = list(_TOKEN.finditer(line))
        tokens = [_tokens_of(place[0], carried) for place in places]
        pieces = []
        done = index = 0
        while index < len(places):
            count, output = self._match(tokens[index : index + self._longest])
            if count:
                start, end = places[index].start(), places[index + count - 1].end()
                pieces += [line[done:start], carried.hold(Kind.TERM, line[start:end], output)]
                done = end
            index += count or 1
        return "".join([*pieces, line[done:]])

    def _match(self, tokens: list[tuple[str, ...]]) -> tuple[int, str]:
        """Return how many of the first tokens make a term, and that term's translation."""
        for count, key in reversed(list(enumerate(accumulate(tokens), 1))):
            if output := self._terms.get(key) or self._any_case.get(_folded(key)):
                return count, output
        return 0, ""


def _tokens_of(token: str, carried: Carried) -> tuple[str, ...]:
    """A code, such as COVID-19, is held already and may be a term. A link never is."""
    if PLACEHOLDER.match(token) and carried[token].kind is Kind.VERBATIM:
        return tuple(_TOKEN.findall(carried[token].typed))
    return (token,)


def _folded(tokens: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(str.lower, tokens))


def read_glossary(path: Path, source: Language, target: Language) -> dict[str, str]:
    """Read a file of two columns, in any format that Jodi reads pairs from.

    A header says which column is which, and so does a script. Otherwise the source is first.
    """
    pair = Pair(source, target) if source.code == "en" else Pair(target, source)
    terms: dict[str, str] = {}
    for table in (table for file in find_files([path]) for table in read_tables(file, pair)):
        lines, cells = pl.concat([table.rows, *table.later()]).get_columns()
        rows = [[cell.strip() for cell in row] for row in cells.to_list()]
        header = None if table.headings else find_header(rows, pair, [])
        headings = table.headings or (rows[header] if header is not None else [])
        first = 0 if header is None else header + 1
        columns = _columns(headings, rows[first:], pair, source, target)
        for line, row in zip(lines[first:], rows[first:], strict=True):
            if not any(row):
                continue
            term, output = (" ".join(row[at].split()) if at < len(row) else "" for at in columns)
            if not (term and output):
                raise JodiError(f"{path}, line {line}: give a term and its translation.")
            if terms.setdefault(term, output) != output:
                raise JodiError(f"{path}, line {line}: {term!r} has two translations. Keep one.")
    if not terms:
        raise JodiError(f"{path} has no terms. Give a term and its translation on each line.")
    return terms


def _columns(
    headings: list[str], rows: list[list[str]], pair: Pair, source: Language, target: Language
) -> list[int]:
    """Return the index of the source's column, and of the target's."""
    if names_both(headings, pair):
        return [
            [names_language(heading, side) for heading in headings].index(True)
            for side in (source, target)
        ]
    if source.script == target.script:
        return [0, 1]
    columns = (
        pl.Series(["".join(row[at : at + 1]) for row in rows], dtype=pl.String) for at in (0, 1)
    )
    first, second = (column.str.contains(pair.other.script_class).sum() for column in columns)
    is_reversed = first > second if source is pair.english else second > first
    return [1, 0] if is_reversed else [0, 1]
