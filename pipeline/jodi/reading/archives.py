"""Open archives and compressed files, in memory and within the limits."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from jodi.reading.file import UNPACKING_ERRORS, File
from jodi.reading.limits import DEEPEST_ARCHIVE, Allowance
from jodi_trainer.errors import JodiError

OPENERS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_NOT_DATA = re.compile(
    r"(\.|~\$).*|__macosx|thumbs\.db|desktop\.ini|spelling\.yaml"
    r"|(readme|licen[cs]e|_about)(\.md|\.txt)?"
)


def is_data(name: str) -> bool:
    return not any(map(_NOT_DATA.fullmatch, PurePosixPath(name.lower()).parts))


def unpack(file: File, allowance: Allowance, depth: int = 0) -> list[File]:
    """The data files inside, which are read only when asked for; or the file itself."""
    if file.suffix in OPENERS:
        inner = File(file.name[: -len(file.suffix)], partial(_decompress, file, allowance))
        if file.suffix != ".tgz" and inner.suffix != ".tar":
            return _unpack_all([inner], allowance, depth)
        members = _tar_members(inner)
    elif file.suffix == ".tar":
        members = _tar_members(file)
    elif file.suffix == ".zip":
        members = _zip_members(file, allowance)
    else:
        return [file]
    try:
        found = [File(f"{file.name}/{PurePosixPath(n)}", load) for n, load in members if is_data(n)]
    except UNPACKING_ERRORS as error:
        raise JodiError(f"{file.name} is a damaged archive ({error}). Get a whole copy.") from None
    return _unpack_all(found, allowance, depth)


def _unpack_all(files: list[File], allowance: Allowance, depth: int) -> list[File]:
    if files and depth >= DEEPEST_ARCHIVE:
        raise JodiError(f"{files[0].name} is packed over {DEEPEST_ARCHIVE} deep. Unpack it first.")
    return [inner for file in files for inner in unpack(file, allowance, depth + 1)]


def _decompress(file: File, allowance: Allowance) -> bytes:
    content = io.BytesIO()
    with OPENERS[file.suffix](io.BytesIO(file.load())) as stream:
        while piece := stream.read(1 << 22):
            allowance.spend(content.write(piece))
    return content.getvalue()


def open_zip(content: bytes, allowance: Allowance) -> zipfile.ZipFile:
    """A member never yields more than the size that it declares."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    allowance.spend(sum(entry.file_size for entry in archive.infolist()))
    return archive


def _zip_members(file: File, allowance: Allowance) -> Iterator[tuple[str, Callable[[], bytes]]]:
    archive = open_zip(file.load(), allowance)
    for entry in archive.infolist():
        if not entry.is_dir():
            yield entry.filename, partial(archive.read, entry)


def _tar_members(file: File) -> Iterator[tuple[str, Callable[[], bytes]]]:
    tar = tarfile.open(fileobj=io.BytesIO(file.load()), mode="r:")  # noqa: SIM115 - read later
    for member in tar:
        if member.issparse():  # its holes would unpack to any size
            raise tarfile.ReadError(f"{member.name} is a sparse file")
        if member.isfile():
            yield member.name, partial(_read_member, tar, member)


def _read_member(tar: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    stream = tar.extractfile(member)
    assert stream  # only folders and devices have none
    return stream.read()
