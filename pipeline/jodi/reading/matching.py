"""Find which files are aligned with each other: by their names, or else by what they hold."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

import polars as pl

from jodi.reading.columns.sides import share_in
from jodi.reading.files.file import File
from jodi.reading.formats import TABLE_SUFFIXES, is_structured
from jodi.reading.formats.separators import choose_separator
from jodi.reading.table import NoPairs
from jodi.text.languages import ENGLISH, OTHER, Pair, known_languages
from jodi_formats.errors import JodiError

_log = logging.getLogger("jodi")
_PIECE = re.compile(r"[A-Za-z]+(?:_[A-Z][a-z]{3}\b)?")  # with its script, as in hin_Deva
_ROLE = re.compile(r"(?i)(?<![a-z])(?:src|source|ref|reference|tgt|trg|target)(?![a-z])")
_BESIDE_ALIGNED_FILES = r"[a-z]{2,3}_[A-Z][a-z]{3}|ids|scores|xml"  # as in FLORES and OPUS
_SAMPLE_LINES = 200
_CLEAR_MARGIN = 0.25  # in the share of lines that show a language


@dataclass(frozen=True)
class Couple:
    origin: str
    english: File
    other: File


def match_aligned(files: list[File], pair: Pair) -> tuple[list[Couple], list[File]]:
    """Sort files into couples, such as x.en and x.hi, and the rest."""
    couples, rest = _match_by_name(files, pair)
    text_suffixes = (".csv", ".tsv") if len(rest) == 2 else ()
    texts = [f for f in rest if f.suffix not in TABLE_SUFFIXES or f.suffix in text_suffixes]
    samples = {file: _first_lines(file) for file in texts} if len(texts) > 1 else {}
    samples = {file: lines for file, lines in samples.items() if lines and not _has_columns(lines)}
    # Two may be named alike but for `src` and `ref`, or be alone in their folder, or at all.
    keys: list[Callable[[File], object]] = [
        lambda file: _without_roles(file, pair),
        lambda file: PurePosixPath(file.name).parent,
        lambda file: None,
    ]
    for key in keys:
        groups: dict[object, dict[File, list[str]]] = {}
        for file, lines in samples.items():
            groups.setdefault(key(file), {})[file] = lines
        for group in groups.values():
            if len(group) == 2 and (couple := _match_by_content(group, pair)):
                couples.append(couple)
                rest = [file for file in rest if file not in group]
                del samples[couple.english], samples[couple.other]
    return couples, rest


def check_not_alone(file: File, pair: Pair) -> None:
    if file.suffix[1:] in pair.english.labels | pair.other.labels:
        raise JodiError(
            f"{file.name} has no partner. Give both files, named alike but ending in "
            f".{pair.english.code} and .{pair.other.code}."
        )


def _match_by_name(files: list[File], pair: Pair) -> tuple[list[Couple], list[File]]:
    groups: dict[tuple[str, str], dict[str, File]] = {}
    for file in files:
        if file.suffix not in TABLE_SUFFIXES:
            for around, side in _languages_in_name(file, pair):
                groups.setdefault(around, {}).setdefault(side, file)
    couples, rest = [], {id(file): file for file in files}
    for (before, after), group in groups.items():
        free = len(group) == 2 and all(id(file) in rest for file in group.values())
        # from-english.txt and from-khasi.txt may be two tables.
        if not free or (after and _has_columns(_first_lines(group[ENGLISH]))):
            continue
        origin = f"{before}{{{pair.english.code},{pair.other.code}}}{after}"
        couples.append(Couple(origin, rest.pop(id(group[ENGLISH])), rest.pop(id(group[OTHER]))))
        for file in _other_languages(list(rest.values()), before, after, pair):
            _log.warning(f"{rest.pop(id(file)).name} is not in this pair, and was skipped.")
    return couples, list(rest.values())


def _match_by_content(samples: dict[File, list[str]], pair: Pair) -> Couple | None:
    """Two files are a couple if one is in English and the other is not."""
    english, other = sorted(samples, key=lambda file: _lean(file, samples[file], pair))
    # A comma may part the two sides of a table, or the clauses of a sentence.
    if separator := _separator(english, samples[english]):
        shown = (share_in(samples[english], language, pair) for language in pair.sides.values())
        shows_english, shows_other = shown
        if separator != "," or not shows_other < _CLEAR_MARGIN < shows_english:
            return None
    if _separator(other, samples[other]) and _count_lines(english) != _count_lines(other):
        return None
    margin = _lean(other, samples[other], pair) - _lean(english, samples[english], pair)
    if margin < _CLEAR_MARGIN:
        return None
    return Couple(f"{english.name} + {other.name}", english, other)


def _lean(file: File, lines: list[str], pair: Pair) -> float:
    """How far its words and its name speak for the other language, and not for English."""
    by_words = share_in(lines, pair.other, pair) - share_in(lines, pair.english, pair)
    named = next((side for _, side in _languages_in_name(file, pair)), None)
    return by_words + {ENGLISH: -_CLEAR_MARGIN, OTHER: _CLEAR_MARGIN, None: 0}[named]


def _first_lines(file: File) -> list[str]:
    """Those with text. There are none for JSON, or for a file that is refused when it is read."""
    try:
        lines = next(file.blocks())["text"]
    except JodiError:
        return []
    if is_structured(lines):
        return []
    return lines.filter(lines.str.contains(r"\S")).head(_SAMPLE_LINES).str.strip_chars().to_list()


def _has_columns(lines: list[str]) -> bool:
    # A bar within Devanagari is a full stop, and a comma within a sentence has a space after it.
    cut = r'\t|\|[^|]*[A-Za-z]|[A-Za-z][^|\p{sc=Devanagari}]*\|.|[,;]"?[\p{L}]'
    return bool(pl.Series(lines, dtype=pl.String).str.contains(cut).sum() > 0.8 * len(lines))


def _separator(file: File, lines: list[str]) -> str | None:
    try:
        return choose_separator(file.name, lines)
    except NoPairs:
        return None


def _count_lines(file: File) -> int:
    """Up to the last one with text."""
    filled = (lines.filter(pl.col("text").str.contains(r"\S")) for lines in file.blocks())
    return max(lines["line"][-1] for lines in filled if lines.height)


def _languages_in_name(file: File, pair: Pair) -> Iterator[tuple[tuple[str, str], str]]:
    """What stands before and after each mention of a language, last first, and its side."""
    for piece in reversed(list(_PIECE.finditer(file.name))):
        for side, language in pair.sides.items():
            if {piece[0].casefold(), piece[0].partition("_")[0].casefold()} & language.labels:
                yield (file.name[: piece.start()], file.name[piece.end() :]), side


def _without_roles(file: File, pair: Pair) -> str:
    around = next((around for around, _ in _languages_in_name(file, pair)), [file.name])
    return _ROLE.sub("", "".join(around))


def _other_languages(files: list[File], before: str, after: str, pair: Pair) -> list[File]:
    labels = {label for language in known_languages() for label in language.labels}
    labels -= pair.english.labels | pair.other.labels
    others = "|".join([_BESIDE_ALIGNED_FILES, f"(?i:{'|'.join(map(re.escape, labels))})"])
    pattern = re.compile(f"{re.escape(before)}(?:{others}){re.escape(after)}")
    return [file for file in files if pattern.fullmatch(file.name)]
