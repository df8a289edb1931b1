"""`jodi papers`: add the papers' graph to the workspace, and run it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from jodi import papers
from jodi.config.layout import find_workspace
from jodi.graph.workspace import prepare_workspace
from jodi.papers.settings import PAPERS, PARAMS, experiments, runs
from jodi.papers.table import RESULTS, describe_experiment
from jodi_formats.errors import JodiError


def run_papers(chosen: Sequence[str], set_up_only: bool) -> None:
    workspace = find_workspace(Path.cwd())
    if workspace is None:
        raise JodiError("This folder is not a workspace. Make one with `jodi init`.")
    prepare_workspace(workspace)
    with chdir(workspace):
        _run_graph(chosen, set_up_only)


def _run_graph(chosen: Sequence[str], set_up_only: bool) -> None:
    # Not there from the start, or `dvc status` and `dvc pull` would ask everyone for its outputs.
    templates, graph = Path(papers.__file__).parent, PAPERS / "dvc.yaml"
    is_ours = graph.is_file() and b"jodi stage papers" in graph.read_bytes()
    if PAPERS.exists() and any(PAPERS.iterdir()) and not is_ours:
        raise JodiError(f"{PAPERS}/ holds files that Jodi did not make. Rename that folder.")
    PAPERS.mkdir(exist_ok=True)
    shutil.copyfile(templates / "graph.yaml", graph)
    if not PARAMS.exists():
        shutil.copyfile(templates / "params.yaml", PARAMS)
    known, _ = experiments(), runs()
    if unknown := set(chosen) - set(known):
        raise JodiError(f"There is no experiment {min(unknown)}. Choose from {', '.join(known)}.")
    if set_up_only:
        print(f"Edit {PARAMS}, then run `jodi papers`.")
        return
    targets = [f"{graph}:score@{name}" for name in chosen] or [str(graph)]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [sys.executable, "-m", "dvc", "repro", *targets]
    if subprocess.run(command, env={**os.environ, "PATH": path}).returncode:
        raise JodiError("A stage failed, as DVC says above. The next run goes on from there.")
    for name in chosen:
        print(describe_experiment(name, known[name]))
    if not chosen:
        print(f"The results are in {RESULTS}.")
