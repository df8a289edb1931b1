"""Sizes past which a file is refused at once."""

import polars as pl

from jodi_trainer.errors import JodiError

LONGEST_LINE = 1_000_000  # bytes
LARGEST_FILE = 8 * 2**30
MOST_CELLS = 100_000_000  # in the rectangle that a sheet's values span
DEEPEST_ARCHIVE = 3

# Text packs to a tenth of its size at best, and a spreadsheet's XML to a twentieth.
_ALWAYS_UNPACKED = 256 * 2**20
_MOST_GROWTH = 100


def too_long(name: str, line: int) -> JodiError:
    return JodiError(
        f"{name}, line {line}: longer than the limit of {LONGEST_LINE:,} bytes. "
        "Put one sentence, or one pair, on each line."
    )


def check_lines(name: str, lines: pl.Series, sizes: pl.Series) -> None:
    if len(over := lines.filter(sizes > LONGEST_LINE)):
        raise too_long(name, over[0])


class Allowance:
    """What one file may still unpack to, archives within it included."""

    def __init__(self, name: str, packed: int) -> None:
        self._name = name
        self._limit = min(LARGEST_FILE, max(_ALWAYS_UNPACKED, _MOST_GROWTH * packed))
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > self._limit:
            raise JodiError(
                f"{self._name} is too large: unpacked, it is over the limit of "
                f"{self._limit // 2**20:,} MB. Split its sentences into smaller files."
            )
