"""Make a workspace, and get one ready for a stage to run in it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from jodi.config.layout import BEHAVIOUR, CONTRIBUTIONS, GRAPH, LOCAL, is_workspace
from jodi.graph.behaviour import describe_mismatch
from jodi.graph.template import SAMPLE, TEMPLATE
from jodi_formats.errors import JodiError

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
        ignore_local_folder(folder)
        return
    originals = _files_to_copy(sample)
    for name in (*originals, Path(".dvc")):
        if (folder / name).exists():
            raise JodiError(f"{folder} already has a {name}. Choose a new or empty folder.")

    folder.mkdir(parents=True, exist_ok=True)
    _run(folder, "git", "init", "--quiet")
    _run(folder, sys.executable, "-m", "dvc", "init", "--quiet")
    shutil.copyfile(TEMPLATE / ".dvc/config", folder / ".dvc/config")
    _add_to_gitignore(folder, _GITIGNORE)
    ignore_local_folder(folder)
    for pair in sorted(SAMPLE.glob("en-*")):
        (folder / CONTRIBUTIONS / pair.name).mkdir(parents=True, exist_ok=True)
    for name, original in originals.items():
        shutil.copyfile(original, folder / name)


def prepare_workspace(workspace: Path) -> None:
    """Get a workspace ready for a stage, or refuse one whose behaviour versions are not ours."""
    ignore_local_folder(workspace)
    mismatch = describe_mismatch(workspace)
    if mismatch:
        raise JodiError(mismatch)


def ignore_local_folder(workspace: Path) -> None:
    """Have git ignore corpora/local/, unless .gitignore says so already."""
    gitignore = workspace / ".gitignore"
    lines = gitignore.read_bytes().splitlines() if gitignore.exists() else []
    if _IGNORE_LOCAL.encode() not in lines:
        _add_to_gitignore(workspace, f"# Files that you may not share.\n{_IGNORE_LOCAL}\n")


def _files_to_copy(sample: bool) -> dict[Path, Path]:
    """Map each file of a new workspace to its original."""
    params = Path("params.yaml")
    originals = {name: TEMPLATE / name for name in (GRAPH, BEHAVIOUR, params, Path(".dvcignore"))}
    if sample:
        originals[params] = SAMPLE / params
        for path in (SAMPLE / "README.md", *SAMPLE.glob("en-*/*")):
            originals[CONTRIBUTIONS / path.relative_to(SAMPLE)] = path
    return originals


def _add_to_gitignore(workspace: Path, lines: str) -> None:
    with (workspace / ".gitignore").open("a") as gitignore:
        if gitignore.tell():
            gitignore.write("\n")  # its last line may have no line break
        gitignore.write(lines)


def _run(folder: Path, *command: str) -> None:
    environment = {**os.environ, "DVC_NO_ANALYTICS": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise JodiError(f"`{' '.join(command)}` failed in {folder}: {done.stderr.strip()}")
