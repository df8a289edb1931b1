"""Find the two columns of sentences among ids, dates, names and remarks."""

import re
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from jodi.reading.columns.headings import (
    is_about_something_else,
    mentions,
    names_language,
    position,
)
from jodi.reading.columns.sides import share_in
from jodi.reading.table import NoPairs
from jodi.text.languages import Language, Pair
from jodi_formats.errors import JodiError

# The English column, then the other, each by heading or by number from 1.
Columns = tuple[int | str, int | str]

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_A_SENTENCE = re.compile(
    r"\S*[\d@]\S*|https?://\S+"  # an id, an address or a link
    r"|CC-BY .*"  # manythings.org's credit
    # A date or a time, such as `5th Jan 2024, 9:41 PM`.
    rf"|(?=.*\d)(?:[\d\W_]|[tz]|[ap]m|gmt|utc|ist|st|nd|rd|th|(?:{_MONTHS})[a-z]{{0,6}}\b){{1,40}}",
    re.IGNORECASE,
)
_ROWS_TO_COMPARE = 8
_MOST_TO_COMPARE = 30  # columns


@dataclass(frozen=True)
class Column:
    """One column of a table, as far as a sample of its rows shows it."""

    index: int
    heading: str
    cells: list[str]  # a sample of them

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def label(self) -> str:
        """Its name in messages, such as `column 2 (Hindi)`."""
        return f"column {self.index + 1}" + (f" ({self.heading[:60]})" if self.heading else "")

    def holds_sentences(self) -> bool:
        """Tell whether over a third of its filled cells are words."""
        cells = self.filled
        worded = 0
        for cell in cells:
            start = cell[:100]
            if any(map(str.isalpha, start)) and not _NOT_A_SENTENCE.fullmatch(start):
                worded += 1
                if 3 * worded > len(cells):
                    return True
        return False

    def holds_ids(self) -> bool:
        """Tell whether it holds numbers, dates or codes in place of sentences."""
        return not self.holds_sentences() and any(re.search(r"\w", cell) for cell in self.cells)

    def only_labels(self, other: "Column") -> bool:
        """Tell whether it only labels the other column's texts, as `Q:` and `A:` do."""
        labels = self.filled
        different_labels = len(set(labels))
        different_texts = len(set(other.filled))
        if different_labels <= 2 and min(len(labels), different_texts) >= 10:
            return True
        take_turns = all(a != b for a, b in pairwise(labels))
        return take_turns and 1 < different_labels <= 3 and different_texts >= 2 * different_labels

    def repeats_itself(self) -> bool:
        """Tell whether it has only a few different values, as a topic or a name has."""
        return len(self.filled) > 1 and len(set(self.filled)) <= max(1, len(self.filled) / 10)


class Choice(NamedTuple):
    """The two columns of sentences."""

    english: Column
    other: Column
    is_declared: bool  # a heading or the user said which is which. If not, they are in file order


def choose_columns(
    name: str, columns: list[Column], pair: Pair, wanted: Columns | None, codes: list[Column]
) -> Choice:
    """Choose the columns of sentences: by the user's wish, by heading, or else by their cells.

    `codes` are the columns of language codes, which are neither side.
    """
    seen = _describe(columns)
    if wanted:
        headings = [column.heading for column in columns]
        first, second = (position(column, headings) for column in wanted)
        if first is None or second is None or first == second or max(first, second) >= len(columns):
            raise JodiError(f"{name} lacks the columns {wanted[0]} and {wanted[1]}: {seen}.")
        return Choice(columns[first], columns[second], is_declared=True)

    columns = [column for column in columns if column not in codes]
    english = _headed(columns, pair.english, rival=pair.other)
    other = _headed(columns, pair.other, rival=pair.english)
    if len(english) == len(other) == 1 and english != other:
        return Choice(english[0], other[0], is_declared=True)

    texts = _text_columns(columns, headed=english + other)
    if len(texts) < 2:
        raise NoPairs(
            f"{name} does not have two columns of sentences ({seen}). "
            "Put each English sentence and its translation side by side."
        )
    if len(texts) > 2:
        texts = _narrow(texts, english, other, pair)
    if not texts:
        raise JodiError(
            f"{name}: cannot tell which two columns hold the sentences ({seen}). Head them "
            f"{pair.english.name} and {pair.other.name}, or name them, English first: "
            "--columns 2,4 (`columns` in params.yaml)."
        )
    if texts[1] in english or texts[0] in other:
        texts.reverse()
    return Choice(texts[0], texts[1], is_declared=bool(english or other))


def _describe(columns: list[Column]) -> str:
    headings = [column.heading for column in columns]
    if any(headings):
        return f"its columns are {', '.join(headings)[:500]}"
    return "it has 1 column" if len(columns) == 1 else f"it has {len(columns)} columns"


def _text_columns(columns: list[Column], headed: list[Column]) -> list[Column]:
    """Return the columns that may be a side, or none if the only two are plainly no pair."""
    if len(columns) == 2 and not any(column.holds_ids() for column in columns):
        texts = list(columns)  # a blank side is a fault of its rows
    else:
        texts = [column for column in columns if column in headed or column.holds_sentences()]
    if len(texts) != 2:
        return texts
    first, second = texts
    if first.only_labels(second) or second.only_labels(first):
        return []
    has_remarks = any(_is_headed_as_aside(column) for column in texts if column not in headed)
    if has_remarks and not _go_together(first, second):
        return []
    return texts


def _is_headed_as_aside(column: Column) -> bool:
    return is_about_something_else(column.heading)


def _headed(columns: list[Column], language: Language, rival: Language) -> list[Column]:
    """Return the columns whose headings name the language, or else mention it and not its rival."""
    named = [column for column in columns if names_language(column.heading, language)]
    return named or [
        column
        for column in columns
        if mentions(column.heading, language) and not mentions(column.heading, rival)
    ]


def _narrow(
    texts: list[Column], english: list[Column], other: list[Column], pair: Pair
) -> list[Column]:
    """Choose two of three or more columns of words, or none if more than one choice is likely.

    `english` and `other` are those of the columns that are headed with each language.
    """
    for is_aside in (_is_headed_as_aside, Column.repeats_itself):
        rest = [column for column in texts if column in english + other or not is_aside(column)]
        if len(rest) > 1:
            texts = rest
    if len(texts) == 2:
        return texts
    if len(texts) > _MOST_TO_COMPARE:
        return []

    unheaded = [column for column in texts if column not in english]
    other = _showing(other or unheaded, pair.other, pair)
    if not english:
        rest = [column for column in texts if column not in other]
        english = _showing(rest or texts, pair.english, pair)
    likely = [(a, b) for a, b in product(english, other) if a != b and _go_together(a, b)]
    if len(likely) != 1:
        return []
    return sorted(likely[0], key=lambda column: column.index)


def _showing(columns: list[Column], language: Language, pair: Pair) -> list[Column]:
    """Keep the columns that show the language at least a third as often as the best does."""
    shares = [share_in(column.cells, language, pair) for column in columns]
    return [c for c, share in zip(columns, shares, strict=True) if 3 * share >= max(shares)]


def _go_together(first: Column, second: Column) -> bool:
    """Tell whether two columns are filled in together, and are long or short together."""
    both = [(len(a), len(b)) for a, b in zip(first.cells, second.cells, strict=True) if a and b]
    if 2 * len(both) <= max(len(first.filled), len(second.filled)):
        return False
    lengths = np.log(both).T  # (2, rows)
    # With few rows, or rows of one length, a correlation means nothing. Similar lengths will do.
    if len(both) < _ROWS_TO_COMPARE or lengths.std(axis=1).max() < 0.1:
        return bool(np.abs(lengths[0] - lengths[1]).mean() < np.log(2))
    return bool(lengths.std(axis=1).min() > 0.01 and np.corrcoef(lengths)[0, 1] > 0.5)
