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
    raise error


@contextmanager
def refusing(name: str, refuse: OnRefusal) -> Iterator[None]:
    try:
        yield
    except JodiError as error:
        refuse(name, error)


def data_paths(paths: Sequence[Path]) -> list[Path]:
    """The files named, and the data files in the folders named, as absolute paths."""
    found: set[Path] = set()
    for given in paths:
        path = Path(os.path.abspath(given))
        if not path.exists():
            raise JodiError(f"{given} does not exist. Check the path.")
        for file in _files_in(path) if path.is_dir() else [path]:
            _check_name(file.relative_to(path).as_posix() if path.is_dir() else file.name)
            found.add(file)
    return sorted(found)


def _files_in(folder: Path) -> Iterator[Path]:
    """Links are followed, and a folder that is reached twice is read once."""
    waiting, visited = deque([folder]), set[Path]()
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
    return Path(os.path.commonpath([os.path.abspath(p if p.is_dir() else p.parent) for p in paths]))


def find_files(
    paths: Sequence[Path], prefix: str = "", skip: Sequence[Path] = (), refuse: OnRefusal = stop
) -> list[File]:
    """Every data file in `paths` but not in `skip`, named from the folder that all share."""
    files: list[File] = []
    found = data_paths(paths)
    root = shared_folder(paths) if found else Path()
    for path in found:
        if any(path.resolve().is_relative_to(other.resolve()) for other in skip):
            continue
        name, size = prefix + path.relative_to(root).as_posix(), path.stat().st_size
        with refusing(name, refuse):
            if size > LARGEST_FILE:
                raise JodiError(f"{name} is over the limit of {LARGEST_FILE >> 30} GB. Split it.")
            unpacked = unpack(File(name, partial(_open, path)), Allowance(name, size))
            for file in unpacked:
                _check_name(file.name)
            files += unpacked
    return files


def _check_name(name: str) -> None:
    printable = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    if printable != name:
        raise JodiError(f"The name of {printable} is not UTF-8. Rename it, in plain letters.")


def _open(path: Path) -> IO[bytes]:
    """A small archive is held in memory, so that thousands of them need no open files."""
    return path.open("rb") if path.stat().st_size > BLOCK else io.BytesIO(path.read_bytes())
