"""Copies that the user fetches in a browser, when a site refuses Jodi's client."""

import hashlib
from pathlib import Path

from jodi.config.layout import RAW
from jodi.config.settings import PARAMS
from jodi.sources.download.content import RemoteFile
from jodi.sources.download.hub import is_on_hub

_BY_HAND = RAW / "by-hand"


def folder_for_copies(source: str, files: list[RemoteFile], refresh: int) -> Path:
    """Return where the user's copies go. Each request has a new folder, so none is ever stale."""
    request = "\n".join([*(file.url for file in files), str(refresh)])
    return _BY_HAND / f"{source}-{hashlib.sha256(request.encode()).hexdigest()[:6]}"


def ask_for_copies(refused: list[RemoteFile], folder: Path) -> str:
    """Make the folder, and return the instructions for filling it."""
    folder.mkdir(parents=True, exist_ok=True)
    if is_on_hub(refused[0].url):
        otherwise = (
            "If the data set is gated or private, you can instead accept its terms on the hub "
            "and run `hf auth login`."
        )
    else:
        otherwise = f"Some sites accept another `user_agent`, under `downloads` in {PARAMS}."
    lines = [
        "Fetch each file below in a browser, save it as shown, and run the command again.",
        *(f"  {file.url}\n    as {folder / file.name}" for file in refused),
        otherwise,
    ]
    return "\n".join(lines)
