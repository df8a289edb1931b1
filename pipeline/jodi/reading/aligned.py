"""Two files, one per language, aligned by line."""

import logging
import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

import polars as pl

from jodi.frames import first_and_later, in_pieces
from jodi.languages import ENGLISH, OTHER, Pair, known_languages
from jodi.parts import Part
from jodi.reading.file import LINES, File
from jodi.reading.pairs import checked_part
from jodi.reading.tables import TABLE_SUFFIXES
from jodi_trainer.errors import JodiError

_log = logging.getLogger("jodi")
_LINES_AT_ONCE = 25_000
_PIECE = re.compile(r"[A-Za-z]+(?:_[A-Z][a-z]{3}\b)?")  # with its script, as in hin_Deva
_BESIDE_ALIGNED_FILES = r"[a-z]{2,3}_[A-Z][a-z]{3}|ids|scores|xml"  # as in FLORES and OPUS


def read_aligned(origin: str, english: File, other: File, pair: Pair) -> Part:
    rows, later = first_and_later(partial(_side_by_side, english, other))
    return checked_part(origin, rows, later, pair, (english.name, other.name), declared=True)


def _side_by_side(english: File, other: File) -> Iterator[pl.DataFrame]:
    sides = (in_pieces(file.blocks(), _LINES_AT_ONCE) for file in (english, other))
    for left, right in zip_longest(*sides, fillvalue=pl.DataFrame(schema=LINES)):
        # Editors add and drop blank lines at the end.
        shared = min(left.height, right.height)
        if any(side["text"][shared:].str.contains(r"\S").any() for side in (left, right)):
            counts = [sum(map(len, file.blocks())) for file in (english, other)]
            raise JodiError(
                f"{english.name} has {counts[0]} lines and {other.name} has {counts[1]}. "
                "Aligned files need the same number: find the line that was added or lost."
            )
        yield left[:shared].select(
            "line",
            pl.col("text").alias(ENGLISH),
            right["text"][:shared].alias(OTHER),
            reason=pl.lit(None, pl.String),
        )


def match_aligned(files: list[File], pair: Pair) -> tuple[dict[str, tuple[File, File]], list[File]]:
    """Sort files into couples such as x.en and x.hi, keyed by origin, and the rest."""
    groups: dict[tuple[str, str], dict[str, File]] = {}
    for file in files:
        for around, side in _languages_in_name(file, pair):
            groups.setdefault(around, {}).setdefault(side, file)
    couples, rest = {}, {id(file): file for file in files}
    for (before, after), group in groups.items():
        free = len(group) == 2 and all(id(file) in rest for file in group.values())
        if not free or (after and _has_columns(group[ENGLISH])):
            continue
        origin = f"{before}{{{pair.english.code},{pair.other.code}}}{after}"
        couples[origin] = rest.pop(id(group[ENGLISH])), rest.pop(id(group[OTHER]))
        for file in _other_languages(list(rest.values()), before, after, pair):
            _log.warning(f"{rest.pop(id(file)).name} is not in this pair, and was skipped.")
    return couples, list(rest.values())


def check_not_alone(file: File, pair: Pair) -> None:
    if file.suffix[1:] in pair.english.labels | pair.other.labels:
        raise JodiError(
            f"{file.name} has no partner. Give both files, named alike but ending in "
            f".{pair.english.code} and .{pair.other.code}."
        )


def _languages_in_name(file: File, pair: Pair) -> Iterator[tuple[tuple[str, str], str]]:
    """What stands before and after each mention of a language, last first, and its side."""
    if file.suffix not in TABLE_SUFFIXES:
        for piece in reversed(list(_PIECE.finditer(file.name))):
            for side, language in pair.sides.items():
                if {piece[0].casefold(), piece[0].partition("_")[0].casefold()} & language.labels:
                    yield (file.name[: piece.start()], file.name[piece.end() :]), side


def _has_columns(file: File) -> bool:
    """from-english.txt and from-khasi.txt may be two tables."""
    try:
        lines = next(file.blocks())["text"].head(200).str.strip_chars()
    except JodiError:  # it is refused when it is read
        return False
    return bool(lines.str.contains(r"[\t|]").sum() > 0.8 * int((lines != "").sum()))


def _other_languages(files: list[File], before: str, after: str, pair: Pair) -> list[File]:
    labels = {label for language in known_languages() for label in language.labels}
    labels -= pair.english.labels | pair.other.labels
    others = "|".join([_BESIDE_ALIGNED_FILES, f"(?i:{'|'.join(map(re.escape, labels))})"])
    pattern = re.compile(f"{re.escape(before)}(?:{others}){re.escape(after)}")
    return [file for file in files if pattern.fullmatch(file.name)]
