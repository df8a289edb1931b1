"""Drive real DVC in a workspace, in this process where that is quicker."""

import os
import re
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

# Imported here, since DVC keeps the stream that it first logs to, and `capsys` closes its own.
from dvc.repo import Repo

from jodi.graph.stages import run_stage
from support import Built, environment, run


def contents(folder):
    """The bytes of every file in a folder, by its path there."""
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def links_in(folder):
    return [path for path in Path(folder).rglob("*") if path.is_symlink()]


def _run_here(stage, **options):
    """Take the place of DVC's `cmd_run`, which would start Python and import torch each time."""
    assert stage.cmd.startswith("jodi stage ")
    with chdir(stage.wdir):
        run_stage(*stage.cmd.split()[2:])


@dataclass
class Workspace:
    root: Path
    variables: dict = field(default_factory=dict)  # for the environment of its commands

    def run(self, *command, **options):
        return run(*command, cwd=self.root, **self.variables, **options)

    @contextmanager
    def dvc(self):
        """DVC's own API, which runs Jodi's stages in this process."""
        with (
            patch.dict(os.environ, environment(**self.variables)),
            patch("dvc.stage.run.cmd_run", _run_here),
            chdir(self.root),
            Repo() as repository,
        ):
            yield repository

    def repro(self, *targets):
        """Reproduce the targets in this process, and return the stages that ran."""
        with self.dvc() as repository:
            return {stage.addressing for stage in repository.reproduce(list(targets))}

    def repro_as_a_user(self, *targets):
        """Run the `dvc repro` command, and return the stages that ran or came from its cache."""
        output = self.run("dvc", "repro", *targets).stdout
        return set(re.findall(r"(?:Running stage|Stage) '(.+)'(?::| is cached)", output))

    def stale(self):
        with self.dvc() as repository:
            return set(repository.status())

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--message", "Build")

    def corpus(self, pair):
        return Built.read(self.root / "corpora" / pair)
