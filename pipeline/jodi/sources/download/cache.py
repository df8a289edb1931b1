"""Unfinished downloads, to resume, and recent ones, so that several pairs fetch a file once."""

import hashlib
import os
import time
from dataclasses import dataclass
from pathlib import Path

from jodi.sources.download.client import Client
from jodi.sources.download.content import check_content
from jodi_formats.artifacts import hash_file
from jodi_formats.errors import JodiError

# Long enough for one run of the graph, and short enough not to pass off old data as fresh.
_KEEP_WHOLE_SECONDS = 24 * 3600
_KEEP_UNFINISHED_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class RemoteFile:
    name: str
    url: str
    versioned: bool = False  # its address always gives the same bytes
    optional: bool = False  # the service may have no such file for this language
    members: tuple[str, ...] = ()  # endings that a zip must hold exactly once


def check_copy(path: Path, label: str, file: RemoteFile, pinned: str | None) -> None:
    """Refuse a copy of `file` that is not whole, or not the pinned one. `label` names it."""
    check_content(path, label, file.name, file.members)
    if pinned and (found := hash_file(path)) != pinned:
        raise JodiError(
            f"{label} has SHA-256 {found}, not the pinned {pinned}. "
            "If the publisher changed it and you want the new file, change `sha256`."
        )


class Cache:
    def __init__(self, folder: Path, client: Client) -> None:
        self.folder, self.client = folder, client
        folder.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            keep = _KEEP_WHOLE_SECONDS if path.suffix == ".whole" else _KEEP_UNFINISHED_SECONDS
            if time.time() - path.stat().st_mtime > keep:
                path.unlink()

    def fetch(self, file: RemoteFile, refresh: int, pinned: str | None) -> Path:
        """The path of a checked copy. One that fails a check is not kept."""
        server = self.client.mirror or os.environ.get("HF_ENDPOINT", "")
        key = hashlib.sha256(f"{server}\n{file.url}\n{refresh}".encode()).hexdigest()
        whole, partial = self.folder / f"{key}.whole", self.folder / f"{key}.partial"
        if whole.exists() and (pinned is None or pinned == hash_file(whole)):
            return whole
        self.client.download(file.url, partial, file.versioned)
        try:
            check_copy(partial, file.url, file, pinned)
        except JodiError:
            partial.unlink()
            raise
        return partial.replace(whole)
