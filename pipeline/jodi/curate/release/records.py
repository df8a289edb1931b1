"""The record of each release: corpora/releases/<pair>/<name>.json, which git keeps."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from jodi.config.layout import RELEASES
from jodi.curate.workspace_pair import WorkspacePair
from jodi_formats.artifacts import write_json
from jodi_formats.errors import JodiError
from jodi_formats.manifests.records import from_json, to_json


@dataclass(frozen=True, kw_only=True)
class Release:
    """A name that was given to a corpus version, and enough of it to compare a later one with."""

    format_version: int = 1
    name: str
    corpus_version: str
    released_at: str  # in UTC, as ISO 8601 writes it
    sizes: dict[str, int]  # pairs, by split
    by_source: dict[str, int]  # pairs. A contributor is listed by their name
    files: dict[str, str]  # the MD5 of each split, by which DVC's cache knows it


def record_path(place: WorkspacePair, name: str) -> Path:
    """Return where the release of this name is recorded."""
    return place.root / RELEASES / place.pair.name / f"{name}.json"


def write_record(place: WorkspacePair, release: Release) -> None:
    """Record a release."""
    path = record_path(place, release.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_json(path, to_json(release))


def read_records(place: WorkspacePair) -> list[Release]:
    """Return the pair's releases in this checkout, the oldest first."""
    paths = sorted((place.root / RELEASES / place.pair.name).glob("*.json"))
    releases = [_parse(path.read_bytes(), path) for path in paths]
    return sorted(releases, key=lambda release: release.released_at)


def find_record(place: WorkspacePair, name: str) -> Release | None:
    """Return the release of this name, even if only another commit or branch has its record."""
    for release in read_records(place):
        if release.name.casefold() == name.casefold():
            return release

    def git(*arguments: str) -> bytes:
        return subprocess.run(["git", *arguments], cwd=place.root, capture_output=True).stdout

    path = record_path(place, name).relative_to(place.root)
    commit = git("log", "--all", "-1", "--diff-filter=AM", "--format=%H", "--", str(path)).strip()
    return _parse(git("show", f"{commit.decode()}:./{path.as_posix()}"), path) if commit else None


def _parse(content: bytes, path: Path) -> Release:
    try:
        return from_json(Release, json.loads(content))
    except (ValueError, TypeError):
        raise JodiError(f"{path} is not the record of a release. Restore it with git.") from None
