"""The hashes by which a model's damaged files are told from whole ones."""

import hashlib
from pathlib import Path
from typing import Any

from jodi_formats.errors import JodiError


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def record_hashes(folder: Path, *names: str) -> dict[str, dict[str, str]]:
    """The manifest's entry for those of these files that the folder has."""
    return {
        "hashes": {name: hash_file(folder / name) for name in names if (folder / name).exists()}
    }


def check_hash(folder: Path, name: str, manifest: dict[str, Any]) -> None:
    """Refuse a file that has changed. Earlier releases recorded no hash, and their files pass."""
    recorded = manifest.get("hashes", {}).get(name)
    if recorded and not ((folder / name).exists() and hash_file(folder / name) == recorded):
        raise JodiError(
            f"{folder / name} is damaged or missing: it does not have the hash that the model's "
            "manifest records. Copy the whole model again, or fetch it with `dvc pull --force`."
        )
