"""Make a workspace, or upgrade one."""

import os
import shutil
import subprocess
import sys
from contextlib import chdir
from itertools import count
from pathlib import Path

from jodi.config.layout import CONTRIBUTIONS, LOCAL, is_workspace
from jodi_formats.errors import JodiError

_PACKAGE = Path(__file__).resolve().parents[1]
_SAMPLE = _PACKAGE / "sample"
# A wheel carries copies of the checkout's own files (see pyproject.toml).
_TEMPLATE = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parents[1]

_IGNORE_LOCAL = f"/{LOCAL.as_posix()}/"
_GITIGNORE = """\
/.jodi/
.jodi-tmp-*/
/.venv/
/dvc_plots/
# DVC versions these.
/corpora/raw/
/corpora/en-*/
/tokenizers/*/
/models/
"""


def init_workspace(folder: Path, sample: bool) -> None:
    """Add git, DVC and the graph to a folder. No file that is there already is replaced."""
    if not shutil.which("git"):
        raise JodiError("Jodi needs git. Install it and run again.")
    if is_workspace(folder):
        if sample and not (folder / CONTRIBUTIONS / "README.md").exists():
            raise JodiError(f"{folder} is a workspace already. Give the sample a new folder.")
        prepare_workspace(folder)
        return
    files = {Path(name): _TEMPLATE / name for name in ("dvc.yaml", "params.yaml", ".dvcignore")}
    if sample:
        files[Path("params.yaml")] = _SAMPLE / "params.yaml"
        for path in (_SAMPLE / "README.md", *_SAMPLE.glob("en-*/*")):
            files[CONTRIBUTIONS / path.relative_to(_SAMPLE)] = path
    for name in (*files, Path(".dvc")):
        if (folder / name).exists():
            raise JodiError(f"{folder} already has a {name}. Choose a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    _run(folder, "git", "init", "--quiet")
    _run(folder, sys.executable, "-m", "dvc", "init", "--quiet")
    shutil.copyfile(_TEMPLATE / ".dvc/config", folder / ".dvc/config")
    with (folder / ".gitignore").open("a") as ignored:
        ignored.write(f"\n{_GITIGNORE}" if ignored.tell() else _GITIGNORE)
    for pair in sorted(_SAMPLE.glob("en-*")):
        (folder / CONTRIBUTIONS / pair.name).mkdir(parents=True, exist_ok=True)
    for name, original in files.items():
        shutil.copyfile(original, folder / name)
    prepare_workspace(folder)


def upgrade_workspace(folder: Path) -> Path | None:
    """Mask the copies of local sources, and put in this release's graph.

    Returns where the earlier graph is kept, if it differed.
    """
    from jodi.graph.stages.local import (
        mask_earlier_copies,  # a new workspace needs none of its imports
    )

    if not is_workspace(folder):
        raise JodiError(f"{folder} is not a workspace, so there is nothing to upgrade.")
    prepare_workspace(folder)
    with chdir(folder):
        mask_earlier_copies()
    graph, current = folder / "dvc.yaml", (_TEMPLATE / "dvc.yaml").read_bytes()
    if graph.read_bytes() == current:
        return None
    kept = next(path for n in count(1) if not (path := folder / f"dvc.yaml.old{n}").exists())
    shutil.copyfile(graph, kept)
    graph.write_bytes(current)
    return kept


def prepare_workspace(workspace: Path) -> None:
    """Have git ignore corpora/local/. Every stage starts with this."""
    ignored = workspace / ".gitignore"
    if not ignored.exists() or _IGNORE_LOCAL.encode() not in ignored.read_bytes().splitlines():
        with ignored.open("a") as file:
            file.write(f"\n# Files that you may not share.\n{_IGNORE_LOCAL}\n")


def _run(folder: Path, *command: str) -> None:
    environment = {**os.environ, "DVC_NO_ANALYTICS": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise JodiError(f"`{' '.join(command)}` failed in {folder}: {done.stderr.strip()}")
