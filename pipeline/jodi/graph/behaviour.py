"""Compare a workspace's behaviour versions with those of the Jodi that is running.

DVC can only watch files in the workspace, so each workspace has a copy of behaviour.yaml. No stage
runs while that copy differs, or dvc.lock would record its output under a wrong version.

Every command calls this module, so it imports nothing slow.
"""

import shlex
import sys
from pathlib import Path

from jodi.config.layout import BEHAVIOUR, GRAPH, find_workspace
from jodi.graph.template import TEMPLATE
from jodi_formats.errors import JodiError

Versions = dict[str, int]


def installed_versions() -> Versions:
    """Return the behaviour versions of the Jodi that is running."""
    return _read_versions(TEMPLATE / BEHAVIOUR)


def has_behaviour_versions(workspace: Path) -> bool:
    """Tell whether a workspace's graph follows behaviour.yaml. Up to 0.4.0 it followed the code."""
    return BEHAVIOUR.name.encode() in (workspace / GRAPH).read_bytes()


def is_checkout(workspace: Path) -> bool:
    """Tell whether a workspace is a clone of Jodi's own repository."""
    package = workspace / "pipeline/jodi"
    return (workspace / "pyproject.toml").exists() and package.is_dir() and not package.is_symlink()


def describe_mismatch(workspace: Path) -> str | None:
    """Say why a workspace's graph cannot run with this Jodi, and what to do. None if it can."""
    path = workspace / BEHAVIOUR
    versions: Versions = {}
    if path.is_file() and has_behaviour_versions(workspace):
        if path.read_bytes() == (TEMPLATE / BEHAVIOUR).read_bytes():
            return None  # the usual case, which needs no YAML parser
        versions = _read_versions(path)
    installed = installed_versions()
    if versions == installed:
        return None

    place = workspace.resolve()
    if is_checkout(workspace):
        return (
            "The Jodi that is running is not this checkout's, and behaves differently. "
            f"In {place}, run: {shlex.quote(sys.executable)} -m pip install -e ."
        )
    if any(number > installed.get(name, 0) for name, number in versions.items()):
        return (
            f"This workspace's {BEHAVIOUR} is from a later release of Jodi. Install that release. "
            f"Or, to go back to this one, run `jodi init . --upgrade` in {place}."
        )
    return (
        "This workspace is from an earlier release of Jodi, and `dvc repro` needs it upgraded. "
        f"Run `jodi init . --upgrade` in {place}. Your files and settings are kept."
    )


def warn_if_outdated(folder: Path) -> bool:
    """Warn if the workspace around a folder does not suit this Jodi. Return whether it warned."""
    workspace = find_workspace(folder)
    mismatch = describe_mismatch(workspace) if workspace else None
    if mismatch:
        print(mismatch, file=sys.stderr)
    return mismatch is not None


def _read_versions(path: Path) -> Versions:
    """Return the file's numbers. A damaged file has none, so that an upgrade replaces it."""
    from jodi.config.settings import read_yaml  # slow to import

    try:
        return {name: number for name, number in read_yaml(path).items() if isinstance(number, int)}
    except JodiError:
        return {}
