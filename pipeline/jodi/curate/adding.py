"""`jodi add`: check a contributor's files, and store masked copies under their name."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

import polars as pl
import regex  # type: ignore[import-untyped]
from ruamel.yaml import YAML

from jodi.corpus.masked_rows import with_masks
from jodi.corpus.steps.privacy import mask_path
from jodi.curate.workspace_pair import WorkspacePair
from jodi.reading.columns import Columns
from jodi.reading.files import find_files
from jodi.reading.files.archives import is_data
from jodi.reading.parts import Part
from jodi.sources.contributors import CONTRIBUTOR_FILE, find_contributors, same_name
from jodi.sources.documents import FOLDER, read_contributions
from jodi.text.cells import as_text
from jodi.text.languages import SIDES, Pair
from jodi.text.personal import mask
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError

_LONGEST_NAME = 60  # characters, which are under 255 bytes in any script
_NO_PAIR = ["header", "other_pair", "missing_sentence"]
# It stands for the cells that a row had too many, which may hold anything.
_SURPLUS = "(more cells)"


@dataclass(frozen=True)
class StoredFile:
    """A copy that is now among the contributions."""

    path: Path
    rows: int
    masked: int
    is_new: bool


def check_request(inputs: Sequence[Path], place: WorkspacePair, name: str, licence: str) -> None:
    """Refuse what is wrong with the options, before any file is read."""
    for option, value in (("--contributor", name), ("--licence", licence)):
        if not _as_file_name(value):
            raise JodiError(f"{option} needs a name, with a letter or a digit in it.")
    if mask(name) != [name]:
        raise JodiError(
            "--contributor holds a phone number, an e-mail address or a handle, and would be "
            "published. Give the name that the contributor wants to be credited by."
        )
    contributions = place.contributions.resolve()
    for path in map(Path.resolve, inputs):
        if path.is_relative_to(contributions) or contributions.is_relative_to(path):
            raise JodiError(
                f"Every build reads {place.contributions} as it is. Move the files that you want "
                "to add to a folder of their own, and name that."
            )


def store_files(
    inputs: Sequence[Path], place: WorkspacePair, name: str, licence: str, columns: Columns | None
) -> list[StoredFile]:
    """Store each file's sentence pairs, masked, and nothing else of it."""
    parts = read_contributions(find_files(inputs), inputs, place.pair, columns)
    if exported := next((part for part in parts if part.export is not None), None):
        raise JodiError(
            f"{exported.origin} is from an export of Jodi's, whose splits a copy would lose. "
            "List its folder under `local_sources` in params.yaml."
        )
    copies = [(part, _rows_to_store(part, place.pair)) for part in parts]
    stored = []
    with place.locked():
        folder = _folder_of(place.contributions, name.strip(), licence.strip())
        for part, rows in copies:
            content = _as_csv(rows, place.pair)
            stem = _as_file_name(PurePosixPath(mask_path(part.origin).split(" + ")[0]).stem)
            paths = (folder / f"{each}.csv" for each in _numbered(stem or "sentences"))
            path = next(p for p in paths if not p.exists() or p.read_bytes() == content)
            stored.append(
                StoredFile(path, rows.height, int(rows["masked"].sum()), not path.exists())
            )
            write_whole(path, content)
    return stored


def _rows_to_store(part: Part, pair: Pair) -> pl.DataFrame:
    rows = pl.concat(with_masks(rows, pair) for rows in part.frames())
    return rows.filter(~pl.col("reason").is_in(_NO_PAIR).fill_null(False))


def _as_csv(rows: pl.DataFrame, pair: Pair) -> bytes:
    """Write rows so that a build, and a spreadsheet, read them as they were read here."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow([pair.english.name, pair.other.name])
    for *sides, reason in rows.select(pl.col(SIDES).fill_null(""), "reason").iter_rows():
        cells = as_text([side.strip() for side in sides])
        writer.writerow([*cells, _SURPLUS] if reason == "extra_cell" else cells)
    return text.getvalue().encode("utf-8-sig")


def _folder_of(contributions: Path, name: str, licence: str) -> Path:
    """Return the contributor's folder for this licence, which is made if they have none."""
    for contributor in find_contributors(contributions):
        if same_name(contributor.name, name) and same_name(contributor.licence, licence):
            return contributor.folder
    names = (each for each in _numbered(_as_file_name(name)) if is_data(each) and each != FOLDER)
    folder = next(contributions / each for each in names if not (contributions / each).exists())
    folder.mkdir()
    stated = io.BytesIO()
    YAML().dump({"name": name, "licence": licence}, stated)
    write_whole(folder / CONTRIBUTOR_FILE, stated.getvalue())
    return folder


def _as_file_name(text: str) -> str:
    words = regex.findall(r"[\p{L}\p{M}\p{N}]+", text.lower())
    return "-".join(words)[:_LONGEST_NAME]


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
