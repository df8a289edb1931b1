"""`python -m jodi_trainer`, alone and under torchrun."""

import json
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from jodi_formats.recipe import RECIPES
from jodi_trainer.__main__ import app
from jodi_trainer.models.checkpoint import load_checkpoint
from support import run
from trainer_support import losses

NO_DROPOUT = {"width": 64, "feed_forward": 64, "dropout": 0, "copying": 0.3, "validations": 2}
# The command itself, but in float32, with several parts in a pool, and with no dropout.
TRAINER = f"""
import runpy, torch, jodi_formats.recipe, jodi_trainer.data.pools
jodi_trainer.data.pools._PART_PAIRS = 50
torch.cpu._is_avx512_bf16_supported = lambda: False
jodi_formats.recipe.RECIPES["plain"] = {NO_DROPOUT}
runpy.run_module("jodi_trainer", run_name="__main__")
"""


def test_the_trainer_runs_without_jodi_or_its_libraries(sample_corpus, sample_model):
    absent = ["jodi", "polars", "indicnlp", "datasets", "dvc", "httpx", "pandas"]
    script = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({absent}));"
        "runpy.run_module('jodi_trainer', run_name='__main__')"
    )
    options = ["--tokenizer", sample_model / "tokenizer", "--direction=hi-en", "--out=m"]
    run(sys.executable, "-c", script, sample_corpus, *options, "--steps=1")
    manifest = load_checkpoint(Path("m")).manifest
    corpus = json.loads((sample_corpus / "manifest.json").read_text())
    assert (manifest.corpus_version, manifest.seed) == (corpus["version"], 1)


@pytest.mark.parametrize("batches", [[], ["--batch-sentences=1"]], ids=["shared", "one idle"])
def test_two_torchrun_processes_match_one(sample_corpus, sample_model, batches, monkeypatch):
    Path("trainer.py").write_text(TRAINER)
    command = ["trainer.py", sample_corpus, "--tokenizer", sample_model / "tokenizer", *batches]
    command += ["--direction=en-hi", "--recipe=plain", "--steps=8"]
    torchrun = "torchrun", "--nproc-per-node=2", "--rdzv-backend=c10d", "--local-addr=127.0.0.1"
    monkeypatch.setenv("JODI_DEVICE", "cpu")
    for module in ("device", "training.optimiser"):
        monkeypatch.setattr(f"jodi_trainer.{module}.matmul_dtype", lambda _: torch.float32)
    monkeypatch.setattr("jodi_trainer.data.pools._PART_PAIRS", 50)
    monkeypatch.setitem(RECIPES, "plain", NO_DROPOUT)
    app([*map(str, command[1:]), "--out=one"], standalone_mode=False)
    done = run(
        *torchrun, "--rdzv-endpoint=127.0.0.1:0", *command, "--out=two", CUDA_VISIBLE_DEVICES=""
    )
    assert done.stderr.count("Training en-hi") == 1
    assert losses("two") == pytest.approx(losses("one"), abs=2e-4)
    weights = (load_file(f"{name}/model.safetensors") for name in ("one", "two"))
    torch.testing.assert_close(*weights, atol=1e-4, rtol=0)
