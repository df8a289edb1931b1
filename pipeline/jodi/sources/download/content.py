"""Say which file is wanted, and check that a copy of it is whole and of the right kind."""

import re
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import polars as pl

from jodi.reading.files.archives import OPENERS
from jodi.reading.files.file import UNPACKING_ERRORS
from jodi_formats.artifacts import hash_file
from jodi_formats.errors import JodiError

# The start of an HTML page, after any byte order mark and XML declaration.
_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)", re.I
)


@dataclass(frozen=True)
class RemoteFile:
    """A file that a source wants fetched."""

    name: str  # to store it under; its suffix says how it is checked and read
    url: str
    versioned: bool = False  # its address always gives the same bytes
    optional: bool = False  # the service may have no such file for this language
    members: tuple[str, ...] = ()  # endings that a zip must hold exactly once


def check_copy(path: Path, label: str, file: RemoteFile, pinned: str | None) -> None:
    """Refuse a copy of `file` that is not whole, or not the pinned one. `label` names it."""
    _check_content(path, label, file.name, file.members)
    if pinned and (digest := hash_file(path)) != pinned:
        raise JodiError(
            f"{label} has SHA-256 {digest}, not the pinned {pinned}. "
            "If the publisher changed it and you want the new file, change `sha256`."
        )


def _check_content(path: Path, label: str, name: str, members: tuple[str, ...]) -> None:
    with path.open("rb") as file:
        start = file.read(512)
    if not start or _WEB_PAGE.match(start):
        what = "a web page" if start else "nothing"
        raise JodiError(f"{label} holds {what} instead of data. Check the address in a browser.")
    suffix = PurePosixPath(name).suffix.lower()
    try:
        if suffix in (".zip", ".xlsx"):
            _check_zip(path, label, members)
        elif suffix == ".parquet":
            pl.scan_parquet(path, glob=False).collect_schema()
        elif suffix in OPENERS:
            with OPENERS[suffix](path) as stream:
                while stream.read(1 << 20):  # a cut or a bad checksum shows only at the end
                    pass
    except (*UNPACKING_ERRORS, pl.exceptions.PolarsError) as error:
        raise JodiError(
            f"{label} is not a whole {suffix} file ({error}). Fetch it again."
        ) from None


def _check_zip(path: Path, label: str, members: tuple[str, ...]) -> None:
    with zipfile.ZipFile(path) as archive:
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(f"{damaged} is damaged")
        names = archive.namelist()
    for ending in members:
        if (count := sum(name.endswith(ending) for name in names)) != 1:
            raise JodiError(
                f"{label} should hold one file ending in {ending}, but has {count} "
                f"(its files: {', '.join(names)}). Check the source's name and version."
            )
