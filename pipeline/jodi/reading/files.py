"""Paths to named files: folders are walked and archives opened."""

import io
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from jodi.reading.archives import is_data, unpack
from jodi.reading.file import BLOCK, File
from jodi.reading.limits import LARGEST_FILE, Allowance
from jodi_trainer.errors import JodiError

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
        if path.is_dir():
            inside = (file for file in path.rglob("*") if not file.is_dir())
            found.update(file for file in inside if is_data(file.relative_to(path).as_posix()))
        else:
            found.add(path)
    return sorted(found)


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
            files += unpack(File(name, partial(_open, path)), Allowance(name, size))
    return files


def _open(path: Path) -> IO[bytes]:
    """A small archive is held in memory, so that thousands of them need no open files."""
    return path.open("rb") if path.stat().st_size > BLOCK else io.BytesIO(path.read_bytes())
