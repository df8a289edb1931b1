"""`jodi papers`: add the papers' graph to the workspace, and run it.

A new workspace does not have that graph, or `dvc status` and `dvc pull` would ask everyone for
its outputs.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from jodi.config.layout import GRAPH, find_workspace
from jodi.graph.template import PAPERS_GRAPH, PAPERS_PARAMS
from jodi.graph.workspace import prepare_workspace
from jodi.papers.settings import PAPERS, PARAMS, experiments, runs
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError

_GRAPH = PAPERS / GRAPH


def run_papers(chosen: Sequence[str], set_up_only: bool) -> None:
    """Run the chosen experiments, or all of them, in the workspace around the current folder."""
    workspace = find_workspace(Path.cwd())
    if workspace is None:
        raise JodiError("This folder is not a workspace. Make one with `jodi init`.")
    prepare_workspace(workspace)
    with chdir(workspace):
        _set_up()
        _check_settings(chosen)
        if set_up_only:
            print(f"Edit {PARAMS}, then run `jodi papers`.")
            return
        _reproduce(chosen)
        _show_results(chosen)


def has_papers_graph() -> bool:
    """Tell whether the current folder has a papers/dvc.yaml that Jodi wrote."""
    return _GRAPH.is_file() and b"jodi stage papers" in _GRAPH.read_bytes()


def write_papers_graph() -> None:
    """Write this release's papers/dvc.yaml in the current folder."""
    PAPERS.mkdir(exist_ok=True)
    write_whole(_GRAPH, PAPERS_GRAPH.read_bytes())


def _set_up() -> None:
    if PAPERS.exists() and any(PAPERS.iterdir()) and not has_papers_graph():
        raise JodiError(f"{PAPERS}/ holds files that Jodi did not make. Rename that folder.")
    write_papers_graph()
    if not PARAMS.exists():
        shutil.copyfile(PAPERS_PARAMS, PARAMS)


def _check_settings(chosen: Sequence[str]) -> None:
    known = experiments()
    runs()  # refuses a run without an experiment, and an experiment without a run
    unknown = set(chosen) - set(known)
    if unknown:
        raise JodiError(f"There is no experiment {min(unknown)}. Choose from {', '.join(known)}.")


def _reproduce(chosen: Sequence[str]) -> None:
    targets = [f"{_GRAPH}:score@{name}" for name in chosen] or [str(_GRAPH)]
    # DVC finds `jodi` on PATH, and this environment may not be activated.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [sys.executable, "-m", "dvc", "repro", *targets]
    if subprocess.run(command, env={**os.environ, "PATH": path}).returncode:
        raise JodiError("A stage failed, as DVC says above. The next run goes on from there.")


def _show_results(chosen: Sequence[str]) -> None:
    from jodi.papers.table import RESULTS, describe_experiment  # slow to import

    for name in chosen:
        print(describe_experiment(name, experiments()[name]))
    if not chosen:
        print(f"The results are in {RESULTS}.")
