"""The sample graph, cut down to one pair, is killed and then run again."""

import os
import random
import shutil
import signal
import sys
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE

import pytest

from jodi.config.settings import read_yaml
from jodi_formats.artifacts import MANIFEST
from support import run, started, trim_sample

KILLS = 20
ARTIFACTS = ("corpora/en-kha", "tokenizers/en-kha", "models/en-kha")


def contents(folder):
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """A workspace before its first run, a copy after it, and the seconds between."""
    fresh, built = (tmp_path_factory.mktemp("kills") / name for name in ("fresh", "built"))
    run("jodi", "init", fresh, "--sample")
    trim_sample(fresh, steps=60, validations=4)
    shutil.copytree(fresh, built, symlinks=True)
    start = time.monotonic()
    run("dvc", "repro", cwd=built, CUDA_VISIBLE_DEVICES="")
    return fresh, built, time.monotonic() - start


@pytest.fixture
def built(undisturbed, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    shutil.copytree(undisturbed[0], "own", symlinks=True)
    return undisturbed[1]


def check_recovery(built):
    done = run("dvc", "repro", cwd="own")
    for folder in (*ARTIFACTS, "scores", "corpora/contributions"):
        assert contents(Path("own", folder)) == contents(built / folder)
    assert not list(Path("own").glob("*/.jodi-tmp-*/*"))
    return done.stderr


@pytest.mark.parametrize("moment", range(KILLS))
def test_a_kill_at_any_moment_loses_nothing(undisturbed, built, moment):
    with started("dvc", "repro", cwd="own", stdout=DEVNULL, stderr=DEVNULL):
        time.sleep(undisturbed[2] * (moment + random.Random(moment).random()) / KILLS)
    for folder in ARTIFACTS:
        if Path("own", folder, MANIFEST).exists():
            assert contents(Path("own", folder)) == contents(built / folder)
    check_recovery(built)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_training_resumes_under_dvc(built, how):
    with started("dvc", "repro", cwd="own", stdout=DEVNULL, stderr=PIPE) as process:
        while not list(Path("own/models").glob(".jodi-tmp-*/resume.*")):
            assert process.poll() is None
            time.sleep(0.005)
        os.killpg(process.pid, how)
        assert b"Traceback" not in process.communicate()[1]
    assert not Path("own/models/en-kha").exists()
    assert "Resuming after step" in check_recovery(built)


# Named as the command is, and killed once it has the lock file open for the second time.
DYING_DVC = """
import os, sys
from dvc.cli import main
from ruamel.yaml import YAML

def dump(self, data, stream, real=YAML.dump):
    if "corpus@en-kha" in data.get("stages", ()):
        os._exit(9)
    real(self, data, stream)

YAML.dump = dump
main(["repro"])
"""


def test_a_kill_while_dvc_writes_its_lock_file_leaves_the_earlier_one(built):
    Path("dvc").write_text(DYING_DVC)
    assert run(sys.executable, "../dvc", cwd="own", check=False).returncode == 9
    assert list(read_yaml(Path("own/dvc.lock"))["stages"]) == ["plan"]
    check_recovery(built)
