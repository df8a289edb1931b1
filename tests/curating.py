"""Helpers for the tests of `jodi add`, `review`, `withdraw` and `release`."""

import json
import re
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from typer.testing import CliRunner

from jodi.cli import app
from jodi.config.layout import TO_REVIEW
from jodi.curate.reviewing import Proposal, Review
from jodi.curate.workspace_pair import WorkspacePair
from jodi.graph.stages import run_stage
from jodi.graph.template import TEMPLATE
from support import Built, lines, run, started


def jodi(*arguments):
    """Run a command in this process, and return what it prints. A mistake is raised."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def make_workspace(folder=Path(), pairs=("en-hi",), **sections):
    """A workspace without DVC's own files, whose stages `build` runs in this process."""
    run("git", "init", "--quiet", folder)
    for name in ("dvc.yaml", "behaviour.yaml"):
        (folder / name).write_bytes((TEMPLATE / name).read_bytes())
    (folder / ".gitignore").write_text("/.jodi/\n/corpora/en-*/\n")
    params = {"pairs": {pair: {} for pair in pairs}, **sections}
    (folder / "params.yaml").write_text(json.dumps(params))


def build(pair="en-hi"):
    Path("corpora/contributions", pair).mkdir(parents=True, exist_ok=True)
    run_stage("corpus", pair)
    return Built.read(Path("corpora", pair))


def contribute(name, pairs, pair="en-hi"):
    """Drop a file into the folder, as people could before `jodi add`."""
    path = Path("corpora/contributions", pair, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(pairs))
    return path


def add(name, pairs, licence="CC BY 4.0", file="pairs.tsv"):
    Path(file).write_text(lines(pairs))
    return jodi("add", file, "--pair=en-hi", "--contributor", name, "--licence", licence)


def open_review(pair="en-hi"):
    place = WorkspacePair.find(pair, "review")
    return Review(place, place.root / TO_REVIEW, scores=False)


def decide(english, action, texts=None, by="Test", pair="en-hi"):
    """Decide on the first row that has this English, and return the decision or the refusal."""
    review = open_review(pair)
    row = review.rows().filter(english=english).row(0, named=True)
    (decision,) = review.weigh([Proposal(row, action, texts)], by)
    if not isinstance(decision, Exception):
        review.log.append([decision])
    return decision


@contextmanager
def review_server(workspace, *options, port=0):
    """Yield the address of a real `jodi review`."""
    command = ("jodi", "review", f"--port={port}", *options)
    with started(*command, cwd=workspace, stdout=PIPE, text=True) as process:
        said = process.stdout.readline() + process.stdout.readline()
        yield re.search(r"http://127\.0\.0\.1:\d+", said)[0]
