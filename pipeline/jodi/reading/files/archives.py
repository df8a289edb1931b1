"""Open archives and compressed files, within the limits."""

import bz2
import gzip
import io
import logging
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from jodi.reading.files.file import BLOCK, UNPACKING_ERRORS, File
from jodi.reading.limits import DEEPEST_ARCHIVE, Allowance
from jodi_formats.errors import JodiError

OPENERS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_SIGNATURES = {b"\x1f\x8b": ".gz", b"BZh": ".bz2", b"\xfd7zXZ": ".xz"}
_log = logging.getLogger("jodi")
_MOST_IN_MEMORY = 64 * 2**20
_Members = Iterator[tuple[str, Callable[[], IO[bytes]]]]  # each name, and a way to open it
_NOT_DATA = re.compile(
    r"(\.|~\$).*"  # hidden files, and the lock files of Microsoft Office
    r"|__macosx|thumbs\.db|desktop\.ini|spelling\.yaml|contributor\.yaml|decisions\.jsonl"
    r"|(readme|licen[cs]e|_about)(\.md|\.txt)?|dataset-card(-\d+)?\.md"
)


def is_data(name: str) -> bool:
    """Tell whether a file may hold sentences, by its name and those of its folders."""
    return not any(map(_NOT_DATA.fullmatch, PurePosixPath(name.lower()).parts))


def unpack(file: File, allowance: Allowance, depth: int = 0) -> list[File]:
    """Return the data files inside an archive, or else the file itself. None is read yet."""
    if file.suffix in OPENERS:
        inner = File(file.name[: -len(file.suffix)], _decompressed(file, allowance))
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
        files = [
            File(f"{file.name}/{PurePosixPath(name)}", open_member)
            for name, open_member in members
            if is_data(name)
        ]
    except UNPACKING_ERRORS as error:
        raise JodiError(
            f"{file.name} is a damaged archive ({error}). Get a whole copy, or rename it if it "
            "is in another format."
        ) from None
    return _unpack_all(files, allowance, depth)


def packing_of(file: File) -> str | None:
    """Return the suffix of the compression that a file's first bytes show, if any."""
    start = file.read(8)
    for signature, suffix in _SIGNATURES.items():
        if start.startswith(signature):
            return suffix
    return None


def _unpack_all(files: list[File], allowance: Allowance, depth: int) -> list[File]:
    if files and depth >= DEEPEST_ARCHIVE:
        raise JodiError(f"{files[0].name} is packed over {DEEPEST_ARCHIVE} deep. Unpack it first.")
    return [inner for file in files for inner in unpack(file, allowance, depth + 1)]


def _decompressed(file: File, allowance: Allowance) -> Callable[[], IO[bytes]]:
    """Return a function that opens the file's unpacked content.

    It is unpacked only once, and whole, so that a file that grows past its allowance is refused
    before any work.
    """

    @cache
    def content() -> IO[bytes]:
        spool = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115 - read later
        # Browsers unpack a download and keep its name, so the content says how it is packed.
        packing = packing_of(file)
        with file.reading() as packed:
            stream = OPENERS[packing](packed) if packing else packed
            while piece := stream.read(BLOCK):
                allowance.spend(spool.write(piece))
        return spool

    def rewound() -> IO[bytes]:
        content().seek(0)
        return content()

    return rewound


def open_zip(content: IO[bytes], allowance: Allowance) -> zipfile.ZipFile:
    """Open a zip, and charge its members' sizes. None yields more than the size it declares."""
    archive = zipfile.ZipFile(content)
    allowance.spend(sum(entry.file_size for entry in archive.infolist()))
    return archive


def _zip_members(file: File, allowance: Allowance) -> _Members:
    archive = open_zip(_quick_to_seek(file), allowance)
    for entry in archive.infolist():
        if not entry.is_dir():
            yield entry.filename, partial(archive.open, entry)


def _tar_members(file: File) -> _Members:
    tar = tarfile.open(fileobj=_quick_to_seek(file), mode="r:")  # noqa: SIM115 - read later
    for member in tar:
        if member.issparse():  # its holes would unpack to any size
            raise tarfile.ReadError(f"{member.name} is a sparse file")
        if member.isfile():
            yield member.name, partial(_open_member, tar, member)
        elif (member.issym() or member.islnk()) and is_data(member.name):
            _log.warning(f"{file.name}/{member.name} is a link, and was skipped.")


def _quick_to_seek(file: File) -> IO[bytes]:
    """Open a file, in memory if it is a zip's member: going back there unpacks it again."""
    stream = file.open()
    return io.BytesIO(stream.read()) if isinstance(stream, zipfile.ZipExtFile) else stream


def _open_member(tar: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    stream = tar.extractfile(member)
    assert stream  # only folders and devices have none
    return stream
