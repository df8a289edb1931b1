"""The stages of dvc.yaml. Each module has a `run`, whose paths are relative to the workspace."""

from importlib import import_module
from pathlib import Path

from jodi.config.layout import is_workspace
from jodi.graph.workspace import prepare_workspace
from jodi_formats.errors import JodiError


def run_stage(kind: str, name: str | None = None) -> None:
    """Run one stage in the current folder, as `jodi stage KIND NAME` does for DVC."""
    if not is_workspace(Path()):
        raise JodiError("This folder is not a workspace. Make one with `jodi init`.")
    prepare_workspace(Path())
    stage = import_module(f"{__name__}.{kind}")  # only this one, as some are slow to import
    if kind == "plan":
        stage.run()
    elif name is None:
        raise JodiError(f"The {kind} stage needs a name. Run it with `dvc repro {kind}`.")
    else:
        stage.run(name)
