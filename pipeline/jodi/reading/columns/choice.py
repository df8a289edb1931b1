"""Find the two columns of sentences among ids, dates, names and remarks."""

import re
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from jodi.reading.columns.headings import is_about_something_else, mentions, names, position
from jodi.reading.columns.sides import share_in
from jodi.reading.table import NoPairs
from jodi.text.languages import Language, Pair
from jodi_formats.errors import JodiError

# The English column, then the other, each by heading or by number from 1.
Columns = tuple[int | str, int | str]

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_A_SENTENCE = re.compile(
    r"\S*[\d@]\S*|https?://\S+|CC-BY .*"  # the last is manythings.org's credit
    rf"|(?=.*\d)(?:[\d\W_]|[tz]|[ap]m|gmt|utc|ist|st|nd|rd|th|(?:{_MONTHS})[a-z]{{0,6}}\b){{1,40}}",
    re.IGNORECASE,
)
_ROWS_TO_COMPARE = 8
_MOST_TO_COMPARE = 30  # columns


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    cells: list[str]  # a sample of them

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def label(self) -> str:
        return f"column {self.index + 1}" + (f" ({self.heading[:60]})" if self.heading else "")

    def holds_sentences(self) -> bool:
        cells = [cell[:100] for cell in self.filled]
        worded = sum(any(map(str.isalpha, c)) and not _NOT_A_SENTENCE.fullmatch(c) for c in cells)
        return 3 * worded > len(cells)

    def holds_ids(self) -> bool:
        return not self.holds_sentences() and any(re.search(r"\w", cell) for cell in self.cells)

    def only_labels(self, other: "Column") -> bool:
        """As `Q:` and `A:` do, at the start of alternate lines."""
        labels, texts = self.filled, set(other.filled)
        takes_turns = all(a != b for a, b in pairwise(labels)) and len(texts) >= 2 * len(
            set(labels)
        )
        is_long = min(len(labels), len(texts)) >= 10
        return (len(set(labels)) <= 2 and is_long) or (1 < len(set(labels)) <= 3 and takes_turns)

    def repeats_itself(self) -> bool:
        return len(self.filled) > 1 and len(set(self.filled)) <= max(1, len(self.filled) / 10)


def choose_columns(
    name: str, columns: list[Column], pair: Pair, wanted: Columns | None, codes: list[Column]
) -> tuple[Column, Column, bool]:
    """English's, the other's, and whether a heading or the user said so. `codes` are neither."""
    headings = [column.heading for column in columns]
    count = f"{len(columns)} column{'s' * (len(columns) != 1)}"
    seen = f"its columns are {', '.join(headings)[:500]}" if any(headings) else f"it has {count}"
    if wanted:
        first, second = (position(column, headings) for column in wanted)
        if first is None or second is None or first == second or max(first, second) >= len(columns):
            raise JodiError(f"{name} lacks the columns {wanted[0]} and {wanted[1]}: {seen}.")
        return columns[first], columns[second], True

    columns = [column for column in columns if column not in codes]
    english, other = (
        _headed(columns, pair.english, pair.other),
        _headed(columns, pair.other, pair.english),
    )
    if len(english) == len(other) == 1 and english != other:
        return english[0], other[0], True
    texts = [c for c in columns if c.holds_sentences() or c in english + other]
    if len(columns) == 2 and not any(column.holds_ids() for column in columns):
        texts = list(columns)  # a blank side is a fault of its rows
    if len(texts) == 2 and any(a.only_labels(b) for a, b in (texts, texts[::-1])):
        texts = []
    asides = [c for c in texts if is_about_something_else(c.heading) and c not in english + other]
    if len(texts) < 2 or (len(texts) == 2 and asides and not _go_together(*texts)):
        raise NoPairs(
            f"{name} does not have two columns of sentences ({seen}). "
            "Put each English sentence and its translation side by side."
        )
    if len(texts) > 2 and not (texts := _narrow(texts, english, other, pair)):
        raise JodiError(
            f"{name}: cannot tell which two columns hold the sentences ({seen}). Head them "
            f"{pair.english.name} and {pair.other.name}, or name them, English first: "
            "--columns 2,4 (`columns` in params.yaml)."
        )
    if texts[1] in english or texts[0] in other:
        texts.reverse()
    return texts[0], texts[1], bool(english or other)


def _headed(columns: list[Column], language: Language, rival: Language) -> list[Column]:
    named = [column for column in columns if names(column.heading, language)]
    return named or [
        c for c in columns if mentions(c.heading, language) and not mentions(c.heading, rival)
    ]


def _narrow(
    texts: list[Column], english: list[Column], other: list[Column], pair: Pair
) -> list[Column]:
    """Two of three or more columns of words, or none if more than one choice is likely."""
    for is_aside in (lambda c: is_about_something_else(c.heading), Column.repeats_itself):
        rest = [c for c in texts if c in english + other or not is_aside(c)]
        texts = rest if len(rest) > 1 else texts
    if len(texts) == 2:
        return texts
    if len(texts) > _MOST_TO_COMPARE:
        return []

    def showing(language: Language, among: list[Column]) -> list[Column]:
        shares = [share_in(column.cells, language, pair) for column in among]
        return [c for c, share in zip(among, shares, strict=True) if 3 * share >= max(shares)]

    other = showing(pair.other, other or [c for c in texts if c not in english])
    rest = [c for c in texts if c not in other] or texts
    couples = [(a, b) for a, b in product(english or showing(pair.english, rest), other) if a != b]
    likely = [couple for couple in couples if _go_together(*couple)]
    return sorted(likely[0], key=lambda column: column.index) if len(likely) == 1 else []


def _go_together(first: Column, second: Column) -> bool:
    """A sentence and its translation are filled in together, and are long or short together."""
    both = [(len(a), len(b)) for a, b in zip(first.cells, second.cells, strict=True) if a and b]
    if 2 * len(both) <= max(len(first.filled), len(second.filled)):
        return False
    lengths = np.log(both).T
    if len(both) < _ROWS_TO_COMPARE or lengths.std(axis=1).max() < 0.1:
        return bool(np.abs(lengths[0] - lengths[1]).mean() < np.log(2))
    return bool(lengths.std(axis=1).min() > 0.01 and np.corrcoef(lengths)[0, 1] > 0.5)
