"""`jodi init --upgrade`: bring a workspace of another release in line with this one."""

import logging
import shutil
import subprocess
import sys
from contextlib import chdir, suppress
from pathlib import Path

from jodi.config.layout import BEHAVIOUR, GRAPH, TOKENIZERS, WITHDRAWN, is_workspace
from jodi.curate.withdrawn import create_withdrawn
from jodi.graph.behaviour import describe_mismatch, has_behaviour_versions, is_checkout
from jodi.graph.lock import LOCK, recorded_paths
from jodi.graph.papers import has_papers_graph, write_papers_graph
from jodi.graph.stages.local import mask_earlier_copies
from jodi.graph.template import TEMPLATE
from jodi.graph.workspace import ignore_local_folder
from jodi.papers.settings import PAPERS
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError

_log = logging.getLogger("jodi")

# Up to 0.4.0 a graph depended on the installed code, through these links.
_LINKS = (Path("pipeline/jodi"), Path("trainer/jodi_trainer"))
_LINKS_COMMENT = b"# Links to the installed Jodi, which differ from machine to machine."


def upgrade_workspace(folder: Path) -> Path | None:
    """Give a workspace this release's graphs and behaviour versions, and keep the user's work.

    Return where the earlier dvc.yaml is kept, if it differed. It is safe to run this again.
    """
    if not is_workspace(folder):
        raise JodiError(f"{folder} is not a workspace, so there is nothing to upgrade.")
    mismatch = describe_mismatch(folder)
    if mismatch and is_checkout(folder):  # its graph must not be replaced by another Jodi's
        raise JodiError(mismatch)

    with chdir(folder):
        workspace = Path()
        ignore_local_folder(workspace)
        if not has_behaviour_versions(workspace):
            _restore_deleted_outputs()
            _keep_a_copy(BEHAVIOUR)  # a file of that name is the user's own
        mask_earlier_copies()
        create_withdrawn(WITHDRAWN)
        if has_papers_graph():
            write_papers_graph()
        if is_checkout(workspace):  # git brings its graph, and it has no links
            return None
        _remove_links()
        kept = _keep_a_copy(GRAPH)
        # The versions come last, so that an upgrade which was stopped is asked for again.
        for name in (GRAPH, BEHAVIOUR):
            write_whole(name, (TEMPLATE / name).read_bytes())
    return folder / kept if kept else None


def _keep_a_copy(path: Path) -> Path | None:
    """Copy a file that differs from the template's to a free name, such as dvc.yaml.old1."""
    if not path.exists() or path.read_bytes() == (TEMPLATE / path).read_bytes():
        return None
    number = 1
    while Path(f"{path}.old{number}").exists():
        number += 1
    return shutil.copyfile(path, Path(f"{path}.old{number}"))


def _restore_deleted_outputs() -> None:
    """Bring back from DVC's cache what a failed `dvc repro` deleted.

    The graphs up to 0.4.0 let DVC delete these outputs before it found that the code had moved.
    """
    places = (TOKENIZERS, PAPERS / "corpora", PAPERS / "models")
    for output in recorded_paths("outs") + recorded_paths("outs", lock=PAPERS / LOCK):
        path = Path(output["path"])
        if path.exists() or not any(map(path.is_relative_to, places)):
            continue
        # This fails if the cache lacks it too. `dvc pull` or `dvc repro` then brings it back.
        command = [sys.executable, "-m", "dvc", "checkout", "--quiet", str(path)]
        subprocess.run(command, capture_output=True)
        if path.exists():
            _log.warning(f"{path} was missing, and is restored from DVC's cache.")


def _remove_links() -> None:
    """Remove the links to the code, their folders if nothing else is there, and their rules."""
    for link in _LINKS:
        if link.is_symlink() and link.readlink().name == link.name:
            link.unlink()
            with suppress(OSError):  # the user keeps files of their own there
                link.parent.rmdir()

    # A workspace that was copied with its links followed has folders here, which stay ignored.
    unwanted = {f"/{link.as_posix()}".encode() for link in _LINKS if not link.exists()}
    if len(unwanted) == len(_LINKS):
        unwanted.add(_LINKS_COMMENT)
    gitignore = Path(".gitignore")
    lines = gitignore.read_bytes().splitlines(keepends=True)
    write_whole(gitignore, b"".join(line for line in lines if line.rstrip() not in unwanted))
