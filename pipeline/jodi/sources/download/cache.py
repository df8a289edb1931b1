"""Unfinished downloads, to resume, and recent ones, so that several pairs fetch a file once."""

import hashlib
import os
import time
from pathlib import Path

from jodi.sources.download.client import Client
from jodi.sources.download.content import RemoteFile, check_copy
from jodi_formats.artifacts import hash_file
from jodi_formats.errors import JodiError

# Long enough for one run of the graph, and short enough not to pass off old data as fresh.
_KEEP_WHOLE_SECONDS = 24 * 3600
_KEEP_UNFINISHED_SECONDS = 30 * 24 * 3600


class Cache:
    """A folder of downloads. Opening it deletes those that are too old."""

    def __init__(self, folder: Path, client: Client) -> None:
        self.folder = folder
        self.client = client
        folder.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            keep = _KEEP_WHOLE_SECONDS if path.suffix == ".whole" else _KEEP_UNFINISHED_SECONDS
            if time.time() - path.stat().st_mtime > keep:
                path.unlink()

    def fetch(self, file: RemoteFile, refresh: int, pinned: str | None) -> Path:
        """Return the path of a checked copy, and download one if need be.

        `pinned` is the SHA-256 that it must have, if any. A copy that fails a check is not kept.
        """
        server = self.client.mirror or os.environ.get("HF_ENDPOINT", "")
        key = hashlib.sha256(f"{server}\n{file.url}\n{refresh}".encode()).hexdigest()
        whole = self.folder / f"{key}.whole"
        partial = self.folder / f"{key}.partial"
        if whole.exists() and (pinned is None or pinned == hash_file(whole)):
            return whole
        self.client.download(file.url, partial, file.versioned)
        try:
            check_copy(partial, file.url, file, pinned)
        except JodiError:
            partial.unlink()
            raise
        return partial.replace(whole)
