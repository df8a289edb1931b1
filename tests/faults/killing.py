"""Kill `dvc repro` in the current folder, and compare the result with an undisturbed run."""

import os
import random
import time
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL

from dvc.exceptions import DvcException

from graph.driver import Workspace, contents
from jodi.graph.stored_models import RECORD
from jodi_formats.artifacts import MANIFEST
from support import started

KILLS = int(os.environ.get("JODI_TEST_KILLS", 10))
ARTIFACTS = ("corpora/en-kha", "tokenizers/en-kha", "models/en-kha")


@dataclass
class Undisturbed:
    fresh: Path  # a workspace before its first run
    built: Path  # a copy of it after that run
    seconds: float  # how long the run took

    def check_same_outputs(self):
        for folder in (*ARTIFACTS, "scores", "corpora/contributions"):
            assert contents(folder) == contents(self.built / folder)
        assert not list(Path().glob("*/.jodi-tmp-*/*"))


def check_a_kill(undisturbed, moment):
    """Kill a run within one of `KILLS` equal parts of its time, then recover as the manual says."""
    with started("dvc", "repro", stdout=DEVNULL, stderr=DEVNULL):
        time.sleep(undisturbed.seconds * (moment + random.Random(moment).random()) / KILLS)
    for folder in ARTIFACTS:
        if Path(folder, MANIFEST).exists():
            whole = contents(undisturbed.built / folder)
            if not Path(folder, RECORD).exists():  # the stage adds it once the model is in place
                whole.pop(Path(RECORD), None)
            assert contents(folder) == whole
    try:
        Workspace(Path()).repro()
    except DvcException as error:
        assert "dvc.lock" in str(error)
        Path("dvc.lock").unlink()
        Workspace(Path()).repro()
    undisturbed.check_same_outputs()
