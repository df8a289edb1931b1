"""One real `jodi serve` on loopback, for every test here."""

import csv
import re
from subprocess import PIPE
from types import SimpleNamespace

import httpx
import pytest

from support import ROOT, run, started

TWO_WAYS = ROOT / "tests/formats/0.3.0/model"  # Khasi and English


@pytest.fixture(scope="session")
def server(tmp_path_factory, sample_model):
    run("jodi", "init", workspace := tmp_path_factory.mktemp("serve"))
    command, log = (
        (
            "jodi",
            "serve",
            TWO_WAYS,
            sample_model,
            "--port=0",
            "--allow-origin=https://Named.example:443/",
        ),
        workspace / "log",
    )
    with (
        log.open("w") as errors,
        started(*command, cwd=workspace, stdout=PIPE, stderr=errors, text=True) as process,
    ):
        said = process.stdout.readline() + process.stdout.readline()
        url = re.search(r"http://127\.0\.0\.1:\d+", said)[0]
        yield SimpleNamespace(url=url, workspace=workspace, process=process, log=log)


@pytest.fixture(scope="session")
def url(server):
    return server.url


@pytest.fixture(scope="session")
def post(url):
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield client.post


@pytest.fixture
def to_review(server):
    """The folder of corrections, emptied."""
    folder = server.workspace / "corpora/contributions/to-review"
    folder.mkdir(exist_ok=True)
    for path in folder.glob("*.csv"):
        path.unlink()
    return folder


@pytest.fixture
def stored(to_review):
    """Gives the rows of every corrections file, without the headers."""

    def rows():
        files = (path.read_text("utf-8-sig") for path in sorted(to_review.glob("*.csv")))
        return [tuple(row) for text in files for row in csv.reader(text.splitlines()[1:])]

    return rows
