"""Paths to named contents: folders are walked, archives opened in memory, text decoded."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

import charset_normalizer
import polars as pl

from jodi_trainer.errors import JodiError

_DECOMPRESS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".xz": lzma.decompress,
}
_TAR = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_NOT_DATA = re.compile(
    r"(\.|~\$).*|__macosx|thumbs\.db|desktop\.ini|(readme|licen[cs]e|_about)(\.md|\.txt)?"
)
UNPACKING_ERRORS = (
    OSError, EOFError, ValueError, RuntimeError,
    zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip


@dataclass(frozen=True)
class File:
    name: str  # becomes its rows' origin, so it holds no path of the machine
    load: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self) -> bytes:
        try:
            return self.load()
        except UNPACKING_ERRORS as error:
            raise JodiError(f"{self.name} cannot be read ({error}). Get a whole copy.") from None

    def text(self) -> str:
        found = charset_normalizer.from_bytes(
            self.read(), cp_isolation=["utf_8", "utf_16", "cp1252"]
        ).best()
        if found is None:
            raise JodiError(f"{self.name} is not text that Jodi can read. Save it as UTF-8.")
        return str(found)

    def lines(self) -> pl.DataFrame:
        """Columns `line` and `text`. Only LF ends a line, so aligned files stay aligned."""
        data = self.text().encode()
        if b"\n" not in data:  # but for a file from an old Macintosh, which has none
            data = data.replace(b"\r", b"\n")
        if not data:
            return pl.DataFrame(schema={"line": pl.UInt32, "text": pl.String})
        return pl.read_lines(data, name="text", row_index_name="line", row_index_offset=1)


def data_paths(paths: Sequence[Path]) -> list[Path]:
    """The files named, and the data files in the folders named, as absolute paths."""
    found: set[Path] = set()
    for given in paths:
        path = Path(os.path.abspath(given))
        if not path.exists():
            raise JodiError(f"{given} does not exist. Check the path.")
        if path.is_dir():
            inside = (file for file in path.rglob("*") if not file.is_dir())
            found.update(file for file in inside if _is_data(file.relative_to(path).as_posix()))
        else:
            found.add(path)
    return sorted(found)


def find_files(paths: Sequence[Path], prefix: str = "", skip: Sequence[Path] = ()) -> list[File]:
    """Every data file in `paths` but not in `skip`, named from the folder that all share."""
    found = [
        path
        for path in data_paths(paths)
        if not any(path.resolve().is_relative_to(other.resolve()) for other in skip)
    ]
    if not found:
        return []
    root = os.path.commonpath([os.path.abspath(p if p.is_dir() else p.parent) for p in paths])
    return [
        file
        for path in found
        for file in _unpack(File(prefix + path.relative_to(root).as_posix(), path.read_bytes))
    ]


def _is_data(name: str) -> bool:
    return not any(map(_NOT_DATA.fullmatch, PurePosixPath(name.lower()).parts))


def _unpack(file: File) -> list[File]:
    if file.suffix == ".zip" or file.name.lower().endswith(_TAR):
        try:
            members = [(name, load) for name, load in _members(file) if _is_data(name)]
        except UNPACKING_ERRORS as error:
            raise JodiError(f"{file.name} is a damaged archive ({error}).") from None
        return [File(f"{file.name}/{PurePosixPath(name)}", load) for name, load in members]
    if decompress := _DECOMPRESS.get(file.suffix):
        return [File(file.name[: -len(file.suffix)], lambda: decompress(file.load()))]
    return [file]


def _members(file: File) -> Iterator[tuple[str, Callable[[], bytes]]]:
    content = io.BytesIO(file.read())
    if file.suffix == ".zip":
        archive = zipfile.ZipFile(content)
        for entry in archive.infolist():
            if not entry.is_dir():
                yield entry.filename, partial(archive.read, entry)
    else:
        tar = tarfile.open(fileobj=content)  # noqa: SIM115 - in memory, and read later
        for member in tar:
            if member.isfile():
                yield member.name, partial(_read_member, tar, member)


def _read_member(tar: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    stream = tar.extractfile(member)
    assert stream  # only folders and devices have none
    return stream.read()
