"""Commands that make a workspace, and run or show its graph."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jodi.cli.allocator import reuse_freed_arrays
from jodi_formats import options

_Stage = StrEnum("_Stage", "plan download local corpus derive tokenizer train evaluate papers")


def init(
    folder: Annotated[Path, Argument(help="The folder to make the workspace in.")],
    sample: Annotated[
        bool, Option("--sample", help="Use the model-written sample, and download nothing.")
    ] = False,
    upgrade: Annotated[
        bool, Option("--upgrade", help="Bring an existing workspace up to this release.")
    ] = False,
) -> None:
    """Make a workspace: git, DVC, dvc.yaml and params.yaml."""
    from jodi.graph.behaviour import warn_if_outdated
    from jodi.graph.workspace import init_workspace

    if upgrade:
        from jodi.graph.upgrade import upgrade_workspace

        if kept := upgrade_workspace(folder):
            print(f"The earlier dvc.yaml is kept as {kept}, in case you had changed it.")
    else:
        init_workspace(folder, sample)
    if not warn_if_outdated(folder):
        print(f"{folder} is ready. Run `dvc repro` there; params.yaml says what it builds.")


def show(
    workspace: Annotated[Path, Argument(help="The workspace's folder.")] = Path(),
    device: options.Device = None,
) -> None:
    """Show what a workspace's corpora kept and rejected, and a few translations."""
    from jodi.graph.overview import show_workspace

    show_workspace(workspace)


def papers(
    experiments: Annotated[
        list[str] | None,
        Argument(
            help="The experiments to run, by their names in papers/params.yaml. The default is "
            "all of them."
        ),
    ] = None,
    set_up: Annotated[bool, Option("--set-up", help="Write papers/params.yaml, and stop.")] = False,
    device: options.Device = None,
) -> None:
    """Train the four papers' systems and Jodi's default, and compare them."""
    from jodi.graph.papers import run_papers

    run_papers(experiments or (), set_up)


def stage(kind: _Stage, name: Annotated[str | None, Argument()] = None) -> None:
    """Run one stage of dvc.yaml."""
    if kind == "corpus":
        reuse_freed_arrays()
    from jodi.graph.stages import run_stage

    run_stage(kind, name)
