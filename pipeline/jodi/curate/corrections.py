"""Corrections, as rows of a file that no build reads. A reviewer takes them in one by one."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import polars as pl
from filelock import FileLock

from jodi.corpus.row_names import name_suggestion
from jodi.corpus.rows import IS_KEPT
from jodi.corpus.steps.cleaning import clean
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.text.cells import as_text
from jodi.text.languages import SIDES, Language, Pair, find_pair
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError

LARGEST_FILE = 20_000_000  # bytes


class Corrections:
    """A folder with one CSV file for each language pair, English first."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(
        self, source: Language, target: Language, pairs: Sequence[tuple[str, str]]
    ) -> list[bool]:
        """Store the pairs that the file lacks, all or none, and return whether each was new."""
        if not pairs:
            return []
        if target.code == "en":
            return self.add(target, source, [(english, other) for other, english in pairs])
        path = self._path(Pair(source, target))
        header = [source.name, target.name]
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / ".lock"):
            content = path.read_bytes().rstrip(b"\r\n") if path.exists() else b""
            if len(content) > LARGEST_FILE:
                raise JodiError("Too many corrections await review. Tell the maintainer.")
            known = _keys_in(content, header, path.name)
            are_new = []
            rows = []
            for pair in pairs:
                is_new = _key(pair) not in known
                are_new.append(is_new)
                if is_new:
                    known.add(_key(pair))
                    rows.append(_row(as_text(pair)))
            if rows:
                earlier = content or _row(header).encode("utf-8-sig")
                write_whole(path, earlier + "\r\n".join(["", *rows, ""]).encode())
        return are_new

    def read(self, pair: Pair) -> pl.DataFrame:
        """Return a pair's corrections with their `origin`, `line` and name, which is in `row`."""
        path = self._path(pair)
        return _read(path, pair.name, path.stat().st_mtime_ns if path.exists() else None)

    def _path(self, pair: Pair) -> Path:
        return self._folder / f"corrections-{pair.name}.csv"


@lru_cache(8)
def _read(path: Path, pair_name: str, changed_at: int | None) -> pl.DataFrame:
    pair = find_pair(pair_name)
    parts = read_parts(find_files([path]), pair, columns=(1, 2)) if changed_at else []
    rows = pl.DataFrame(schema={**dict.fromkeys(SIDES, pl.String), "line": pl.UInt32})
    if parts:
        rows = clean([replace(part, mask_personal=True) for part in parts], pair, [])
        rows = rows.filter(IS_KEPT).select(*SIDES, "line")
    names = pl.Series(list(map(name_suggestion, rows[SIDES].iter_rows())), dtype=pl.String)
    return rows.with_columns(row=names, origin=pl.lit(f"{path.parent.name}/{path.name}"))


def _keys_in(content: bytes, header: list[str], name: str) -> set[tuple[str, ...]]:
    """Return each row's key, or refuse a file that a spreadsheet saved in another form."""
    refusal = JodiError(
        f"Nothing was saved, because {name} is no longer a UTF-8 CSV file with the columns "
        f"{' and '.join(header)}. Ask the maintainer to move it away."
    )
    try:
        rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), strict=True)
        keys = [_key(row[:2]) for row in rows if row]
    except (UnicodeDecodeError, csv.Error):
        raise refusal from None
    if keys and (len(keys[0]) < 2 or keys[0] == _key(header[::-1])):
        raise refusal
    return set(keys)


def _key(cells: Sequence[str]) -> tuple[str, ...]:
    """Return the cells without spaces, and without the mark that `as_text` adds."""
    return tuple(cell.replace(" ", "").lstrip("'") for cell in cells)


def _row(cells: Iterable[str]) -> str:
    row = io.StringIO()
    csv.writer(row, quoting=csv.QUOTE_ALL, lineterminator="").writerow(cells)
    return row.getvalue()
