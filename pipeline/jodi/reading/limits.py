"""Sizes past which a file is refused at once."""

import polars as pl

from jodi.text.languages import SIDES
from jodi_formats.errors import JodiError

LONGEST_LINE = 1_000_000  # bytes
LARGEST_FILE = 8 * 2**30
DEEPEST_ARCHIVE = 3
MOST_COLUMNS = 200  # that hold anything
_MOST_TRANSLATIONS = 50  # listed under one sentence, which is copied for each
SMALL_FILE = 2**20  # bytes. Up to here, it is cheap to count a file's repeated text first

# Text packs to a tenth of its size at best, and a spreadsheet's XML to a twenty-fifth.
_ALWAYS_UNPACKED = 2**20
_MOST_GROWTH = 100

# A table is loaded as a full rectangle, so its empty cells take memory too.
_ALWAYS_LOADED = 2_000_000
_MOST_CELLS_PER_VALUE = 20


def too_long(name: str, line: int) -> JodiError:
    return JodiError(
        f"{name}, line {line}: longer than the limit of {LONGEST_LINE:,} bytes. "
        "Put one sentence, or one pair, on each line."
    )


def too_wide(name: str) -> JodiError:
    return JodiError(
        f"{name} has over {MOST_COLUMNS} columns or fields. "
        "Give each pair a row or record of its own, with one sentence in each language."
    )


def check_lines(name: str, lines: pl.Series, sizes: pl.Series) -> None:
    if len(over := lines.filter(sizes > LONGEST_LINE)):
        raise too_long(name, over[0])


def check_sizes(name: str, pairs: pl.DataFrame) -> None:
    sizes = pairs.select(pl.max_horizontal(pl.col(SIDES).str.len_bytes())).to_series()
    check_lines(name, pairs["line"], sizes)


def check_translations(name: str, count: int) -> None:
    if count > _MOST_TRANSLATIONS:
        raise JodiError(
            f"{name} lists {count:,} translations of one sentence, over the limit of "
            f"{_MOST_TRANSLATIONS}. Give each pair a record of its own."
        )


def check_not_sparse(name: str, height: int, width: int, values: int) -> None:
    if height * width > max(_ALWAYS_LOADED, _MOST_CELLS_PER_VALUE * values):
        raise JodiError(
            f"{name} reaches row {height:,} and column {width:,}, but only {values:,} of its "
            "cells hold anything. Delete the stray cells, or copy the sentences to a new file."
        )


class Allowance:
    """What one file may still unpack to, archives within it included."""

    def __init__(self, name: str, packed: int) -> None:
        self._name = name
        self._limit = min(LARGEST_FILE, max(_ALWAYS_UNPACKED, _MOST_GROWTH * packed))
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        self.check(self._spent)

    def check(self, size: int) -> None:
        if size > self._limit:
            raise JodiError(
                f"{self._name} is too large: unpacked, it is over the limit of "
                f"{self._limit // 2**20:,} MB for a file of its size. If it holds sentences, "
                "save them as plain text."
            )
