"""Check that a download is whole, and of the kind that its name says."""

import re
import zipfile
from pathlib import Path, PurePosixPath

import polars as pl

from jodi.reading.files.archives import OPENERS
from jodi.reading.files.file import UNPACKING_ERRORS
from jodi_formats.errors import JodiError

_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)", re.I
)


def check_content(path: Path, label: str, name: str, members: tuple[str, ...]) -> None:
    """`label` names the copy in messages. A zip must hold one file with each of `members`."""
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
                while stream.read(1 << 20):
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
