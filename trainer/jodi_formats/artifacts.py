"""Artifact folders: each has a manifest, and appears whole or not at all."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from jodi_formats.errors import JodiError

if TYPE_CHECKING:  # manifests are written with this module
    from jodi_formats.manifests.base import Manifest

MANIFEST = "manifest.json"


def hash_file(path: Path) -> str:
    """Return a file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that it is the earlier one or the new one, whenever the process stops."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json(path: Path, content: object) -> None:
    """Write a JSON file whole, indented and in UTF-8."""
    write_whole(path, (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode())


def check_replaceable(folder: Path, manifest: "type[Manifest]") -> None:
    """Refuse a destination that holds anything but an earlier artifact of this manifest's kind."""
    kind = manifest.kind
    if Path.cwd().is_relative_to(folder.resolve()):
        raise JodiError(f"A {kind} cannot replace the current folder. Name a folder of its own.")
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    try:
        manifest.read(folder)
    except JodiError:
        raise JodiError(
            f"{folder} exists and is not a {kind} that this Jodi made, so it was left alone. "
            "Choose a new or empty folder."
        ) from None


@contextmanager
def replacing(
    folder: Path,
    manifest: "type[Manifest]",
    keep_others: bool = True,
    optional_files: Sequence[str] = (),
) -> Iterator[Path]:
    """Yield an empty folder that takes the place of `folder` if the block succeeds.

    With `keep_others`, whatever a user has put beside the artifact's own files stays.
    `optional_files` names those that the artifact does not always have, so that they do not stay.
    """
    check_replaceable(folder, manifest)
    folder = folder.resolve()
    scratch = _scratch_of(folder)
    new, old = scratch / "new", scratch / "old"

    def tidy() -> None:
        # If the folder was moved aside and nothing took its place, it comes back.
        if old.exists() and not any(folder.glob("*")):
            old.rename(folder)
        for left in filter(Path.exists, (old, new)):
            shutil.rmtree(left)

    with _locked(scratch, folder):
        tidy()  # after a run that was killed
        try:
            new.mkdir()
            yield new
            if keep_others:
                for other in folder.glob("*"):
                    if other.name not in optional_files and not (new / other.name).exists():
                        _copy(other, new / other.name)
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
            resume_file(folder).unlink(missing_ok=True)
        finally:
            tidy()


def _scratch_of(folder: Path) -> Path:
    """Return the hidden folder beside an artifact in which its next version is made."""
    return folder.resolve().with_name(f".jodi-tmp-{folder.resolve().name}")


def resume_file(folder: Path) -> Path:
    """Return where unfinished work on `folder` may be kept. It outlasts a failed `replacing`."""
    return _scratch_of(folder) / "resume.safetensors"


def folder_near(path: Path) -> Path:
    """Return a folder on the same disk, for large temporary files. /tmp is often in memory."""
    return next(filter(Path.is_dir, path.resolve().parents), path)


@contextmanager
def _locked(scratch: Path, folder: Path) -> Iterator[None]:
    """Keep other processes from writing `folder`, and remove `scratch` afterwards."""
    from filelock import FileLock, Timeout  # which comes with torch

    scratch.mkdir(parents=True, exist_ok=True)
    lock = FileLock(scratch / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise JodiError(f"Another Jodi is writing {folder}. Wait for it, or stop it.") from None
    try:
        yield
    finally:
        lock.release()
        still_needed = resume_file(folder).exists() or (scratch / "old").exists()
        if not still_needed:
            shutil.rmtree(scratch)


def _copy(source: Path, destination: Path) -> None:
    if source.is_dir() and not source.is_symlink():
        shutil.copytree(source, destination, symlinks=True)
    else:
        shutil.copy2(source, destination, follow_symlinks=False)
