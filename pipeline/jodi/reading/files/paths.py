"""Paths to named files: folders are walked and archives opened."""

import io
import os
import stat
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from jodi.reading.files.archives import is_data, unpack
from jodi.reading.files.file import BLOCK, File, cannot_open
from jodi.reading.limits import LARGEST_FILE, Allowance
from jodi_formats.errors import JodiError

# Told a file's name and why it cannot be used. A build stops there; `jodi check` goes on.
OnRefusal = Callable[[str, JodiError], None]


def stop(name: str, error: JodiError) -> None:
    """Raise the error. It is the `OnRefusal` of a build."""
    raise error


@contextmanager
def refusing(name: str, refuse: OnRefusal) -> Iterator[None]:
    """Hand a `JodiError` from the `with` block to `refuse`, under the file's name."""
    try:
        yield
    except JodiError as error:
        refuse(name, error)


def data_paths(paths: Sequence[Path]) -> list[Path]:
    """Return the files named, and the data files in the folders named, as absolute paths."""
    files: set[Path] = set()
    for given in paths:
        path = Path(os.path.abspath(given))
        if not path.exists():
            raise JodiError(f"{given} does not exist. Check the path.")
        for file in _files_in(path) if path.is_dir() else [path]:
            _check_name(file.relative_to(path).as_posix() if path.is_dir() else file.name)
            files.add(file)
    return sorted(files)


def _files_in(folder: Path) -> Iterator[Path]:
    """Yield a folder's data files. Links are followed, and no folder is read twice."""
    waiting = deque([folder])
    visited: set[Path] = set()
    while waiting:
        path = waiting.popleft()
        try:
            mode = path.stat().st_mode
            if stat.S_ISREG(mode):
                yield path
            elif not stat.S_ISDIR(mode):
                raise JodiError(f"{path} is not a file or a folder. Move it out of the way.")
            elif (real := path.resolve()) not in visited:
                visited.add(real)
                waiting += sorted(entry for entry in path.iterdir() if is_data(entry.name))
        except OSError as error:
            raise cannot_open(path, error) from None


def shared_folder(paths: Sequence[Path]) -> Path:
    """Return the deepest folder that holds all of the paths."""
    folders = [path if path.is_dir() else path.parent for path in paths]
    return Path(os.path.commonpath([os.path.abspath(folder) for folder in folders]))


def find_files(
    paths: Sequence[Path], prefix: str = "", skip: Sequence[Path] = (), refuse: OnRefusal = stop
) -> list[File]:
    """Return every data file in `paths` but not in `skip`, with archives opened.

    A file's name is `prefix` and its path from the folder that all of `paths` share.
    """
    files: list[File] = []
    on_disk = data_paths(paths)
    root = shared_folder(paths) if on_disk else Path()
    for path in on_disk:
        if any(path.resolve().is_relative_to(other.resolve()) for other in skip):
            continue
        name = prefix + path.relative_to(root).as_posix()
        with refusing(name, refuse):
            files += unpack_path(path, name)
    return files


def unpack_path(path: Path, name: str) -> list[File]:
    """Return the file at `path` under this name, or the files in it if it is an archive."""
    size = path.stat().st_size
    if size > LARGEST_FILE:
        raise JodiError(f"{name} is over the limit of {LARGEST_FILE // 2**30} GB. Split it.")
    unpacked = unpack(File(name, partial(_open, path)), Allowance(name, size))
    for file in unpacked:
        _check_name(file.name)
    return unpacked


def _check_name(name: str) -> None:
    """Refuse a name that could not be stored as the origin of rows."""
    printable = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    if printable != name:
        raise JodiError(f"The name of {printable} is not UTF-8. Rename it, in plain letters.")


def _open(path: Path) -> IO[bytes]:
    """Open a file. A small one is held in memory, so that many archives need no open files."""
    return path.open("rb") if path.stat().st_size > BLOCK else io.BytesIO(path.read_bytes())
