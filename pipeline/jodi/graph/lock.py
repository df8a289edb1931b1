"""Read what DVC's lock files record. Jodi never writes them."""

from pathlib import Path
from typing import Any

from jodi.config.settings import read_yaml
from jodi_formats.errors import JodiError

LOCK = Path("dvc.lock")


def recorded_paths(kind: str, stage: str | None = None, lock: Path = LOCK) -> list[dict[str, Any]]:
    """List the `deps` or the `outs` of one stage's last run, or of every stage's.

    Each has a `path` and an `md5`, and a folder has `nfiles` too. A kill can leave the lock file
    empty or cut short, and the user then deletes it, so what cannot be read is left out.
    """
    try:
        runs = read_yaml(lock).get("stages")
    except (FileNotFoundError, JodiError):
        return []
    if not isinstance(runs, dict):
        return []
    entries: list[Any] = []
    for name, run in runs.items():
        if stage in (None, name) and isinstance(run, dict):
            entries += run.get(kind) or []
    return [entry for entry in entries if isinstance(entry, dict) and "md5" in entry]
