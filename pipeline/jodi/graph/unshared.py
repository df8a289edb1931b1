"""Keep files that are not masked out of git and out of DVC's cache. Paths are the workspace's."""

import hashlib
import logging
import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import chdir
from pathlib import Path

from jodi.config.layout import LOCAL
from jodi.graph.lock import recorded_paths
from jodi.reading.files import data_paths
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError

_log = logging.getLogger("jodi")


def is_in_local_folder(path: Path) -> bool:
    """Tell whether a path lies in corpora/local/, or is a link to something there."""
    return any(place.is_relative_to(LOCAL) for place in places_in_workspace(path))


def set_ignored(path: Path, *, is_ignored: bool) -> None:
    """Add the path to git's own list of ignored files, or take it off.

    That list is never committed, unlike .gitignore, and a file's name may be personal too.
    """
    if not Path(".git").exists():
        return
    listing = Path(os.fsdecode(_git("rev-parse", "--git-path", "info/exclude").strip()))
    rules = [_as_rule(place) for place in places_in_workspace(path)]
    earlier = listing.read_bytes().splitlines() if listing.exists() else []
    if is_ignored:
        lines = earlier + [rule for rule in rules if rule not in earlier]
    else:
        lines = [line for line in earlier if line not in rules]
    if lines != earlier:
        listing.parent.mkdir(exist_ok=True)
        write_whole(listing, b"\n".join(lines) + b"\n")


def keep_from_git(originals: Sequence[Path], workspace: Path) -> list[Path]:
    """Have git ignore the data files that lie in a workspace, and return those."""
    paths = data_paths(originals)
    with chdir(workspace):
        inside = [place for path in paths for place in places_in_workspace(path)]
        inside = [path for path in inside if not is_in_local_folder(path)]
        for path in inside:
            set_ignored(path, is_ignored=True)
            stop_tracking(path)
    return inside


def stop_tracking(path: Path) -> None:
    """Leave the files out of later commits. They stay on the disk."""
    places = places_in_workspace(path)
    if not places or not Path(".git").exists():
        return
    tracked = _git("ls-files", "-z", "--", *places)
    if tracked:
        _git("update-index", "--force-remove", "-z", "--stdin", stdin=tracked)
        _log.warning(
            f"Git no longer tracks {path}, which stays where it is. Earlier commits still hold "
            "it, and checking one out overwrites it, so keep a copy elsewhere until you have "
            "purged them (see docs/workspaces.md in Jodi's manual)."
        )


def drop_from_cache(stage: str, contents: Iterable[bytes | Path]) -> None:
    """Delete these from DVC's cache, with the list of files that the stage last wrote."""
    from dvc.repo import Repo  # takes a second to import

    if not Path(".dvc").is_dir():
        return
    digests = [_md5(content) for content in contents]
    digests += [output["md5"] for output in recorded_paths("outs", stage)]
    with Repo() as repository:
        for digest in digests:
            Path(repository.cache.local.oid_to_path(digest)).unlink(missing_ok=True)


def places_in_workspace(path: Path) -> list[Path]:
    """List where a path lies in the workspace, if it does, and where it leads if it is a link."""
    places = dict.fromkeys([Path(os.path.abspath(path)), path.resolve()])
    return [place.relative_to(Path.cwd()) for place in places if Path.cwd() in place.parents]


def _md5(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return hashlib.md5(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "md5").hexdigest()


def _as_rule(path: Path) -> bytes:
    """Write a path as a rule that matches it alone: git's wildcards and spaces get a backslash."""
    return b"/" + re.sub(rb"[\\*?\[ ]", rb"\\\g<0>", os.fsencode(path.as_posix()))


def _git(*arguments: str | Path, stdin: bytes = b"") -> bytes:
    command = ["git", "--literal-pathspecs", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True)
    if done.returncode:
        raise JodiError(f"`git {arguments[0]}` failed: {os.fsdecode(done.stderr).strip()}")
    return done.stdout
