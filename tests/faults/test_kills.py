"""The graph is stopped at the two moments that need most care, and then run again."""

import os
import signal
import sys
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE

import pytest

from support import run, started

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_training_resumes_under_dvc(undisturbed, how):
    with started("dvc", "repro", stdout=DEVNULL, stderr=PIPE) as process:
        while not list(Path("models").glob(".jodi-tmp-*/resume.*")):
            assert process.poll() is None
            time.sleep(0.005)
        os.killpg(process.pid, how)
        assert b"Traceback" not in process.communicate()[1]
    assert not Path("models/en-kha").exists()
    assert "Resuming after step" in run("dvc", "repro").stderr
    undisturbed.check_same_outputs()


# It dies once it has emptied the lock file, just before it records the trained model there.
DYING_DVC = """
import os
from dvc.cli import main
from ruamel.yaml import YAML

def dump(self, data, stream, real=YAML.dump):
    if "train@en-kha" in data.get("stages", ()):
        os._exit(9)
    real(self, data, stream)

YAML.dump = dump
main(["repro"])
"""


def test_a_lock_file_that_a_kill_emptied_is_deleted_and_no_training_is_lost(undisturbed):
    assert run(sys.executable, "-c", DYING_DVC, check=False).returncode == 9
    assert Path("dvc.lock").read_bytes() == b""
    refused = run("dvc", "repro", check=False)
    assert refused.returncode and "'./dvc.lock' validation failed" in refused.stderr
    Path("dvc.lock").unlink()
    assert "Keeping models/en-kha" in run("dvc", "repro").stdout
    undisturbed.check_same_outputs()
