"""The sample graph, cut down to one pair, for the tests that kill it."""

import shutil
import time

import pytest

from faults.killing import Undisturbed
from support import run, trim_sample


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    base = tmp_path_factory.mktemp("kills")
    run("jodi", "init", base / "fresh", "--sample")
    trim_sample(base / "fresh", steps=60, validations=4)
    shutil.copytree(base / "fresh", base / "built")
    start = time.monotonic()
    run("dvc", "repro", cwd=base / "built", CUDA_VISIBLE_DEVICES="")
    return Undisturbed(base / "fresh", base / "built", time.monotonic() - start)


@pytest.fixture
def undisturbed(first_run, monkeypatch):
    """The run to compare with. The current folder gets a copy of its workspace from before it."""
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("JODI_DEVICE", "cpu")  # torch may have found a GPU in this process already
    shutil.copytree(first_run.fresh, ".", dirs_exist_ok=True)
    return first_run
