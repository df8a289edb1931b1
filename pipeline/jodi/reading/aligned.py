"""Two files, one per language, aligned by line."""

import re
from pathlib import PurePosixPath

import polars as pl

from jodi.languages import ENGLISH, OTHER, Pair
from jodi.reading.files import File
from jodi.reading.sides import in_right_order
from jodi.reading.tables import TABLE_SUFFIXES
from jodi_trainer.errors import JodiError


def read_aligned(english: File, other: File, pair: Pair) -> pl.DataFrame:
    left, right = english.lines(), other.lines()
    # Editors add and drop blank lines at the end.
    shared = min(left.height, right.height)
    if any(side["text"][shared:].str.contains(r"\S").any() for side in (left, right)):
        raise JodiError(
            f"{english.name} has {left.height} lines and {other.name} has {right.height}. "
            "Aligned files need the same number: find the line that was added or lost."
        )
    rows = left[:shared].select(
        "line",
        pl.col("text").alias(ENGLISH),
        right["text"][:shared].alias(OTHER),
        reason=pl.lit(None, pl.String),
    )
    return in_right_order(rows, pair, english.name, declared=True)


def match_aligned(files: list[File], pair: Pair) -> tuple[dict[str, tuple[File, File]], list[File]]:
    """Sort files into couples such as x.en and x.hi, keyed by origin, and the rest."""
    groups: dict[str, dict[str, File]] = {}
    for file in files:
        if found := _language_in_name(file, pair):
            groups.setdefault(found[0], {}).setdefault(found[1], file)
    couples = {
        name: (group[ENGLISH], group[OTHER]) for name, group in groups.items() if len(group) == 2
    }
    coupled = {file.name for couple in couples.values() for file in couple}
    rest = [file for file in files if file.name not in coupled]
    for file in rest:
        if file.suffix[1:] in pair.english.labels | pair.other.labels:
            raise JodiError(
                f"{file.name} has no partner. Give both files, named alike but ending in "
                f".{pair.english.code} and .{pair.other.code}."
            )
    return couples, rest


def _language_in_name(file: File, pair: Pair) -> tuple[str, str] | None:
    """The name with its language replaced by both codes, and the side that it is."""
    if file.suffix in TABLE_SUFFIXES:
        return None
    path = PurePosixPath(file.name)
    pieces = path.name.split(".")
    for index in reversed(range(len(pieces))):
        label = re.sub(r"_[A-Z][a-z]{3}$", "", pieces[index]).casefold()  # as in hin_Deva
        for side, language in pair.sides.items():
            if label in language.labels:
                pieces[index] = f"{{{pair.english.code},{pair.other.code}}}"
                return str(path.with_name(".".join(pieces))), side
    return None
