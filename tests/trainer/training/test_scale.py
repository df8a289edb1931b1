"""Several processes, a GPU's fixed shapes, and a corpus that is not read to its end."""

import csv
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file

from jodi.models.train import train_model
from jodi_formats.corpus import Corpus
from jodi_formats.mapped import MappedSentences
from jodi_formats.recipe import Recipe
from jodi_formats.seen import find_seen, read_seen
from jodi_trainer.data.batches import Examples
from jodi_trainer.models.checkpoint import load_checkpoint
from jodi_trainer.training.loss import batch_loss
from support import language_rows, run

PLAIN = Recipe(width=64, feed_forward=128, batch_tokens=512, steps=12, validations=3, dropout=0.0)
CPU = torch.device("cpu")
needs_a_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")

# The command itself, but in float32 and with a recipe that has no dropout.
TRAINER = """
import runpy, torch, jodi_formats.recipe
torch.cpu._is_avx512_bf16_supported = lambda: False
jodi_formats.recipe.RECIPES["plain"] = dict(width=64, feed_forward=64, dropout=0, validations=2)
runpy.run_module("jodi_trainer", run_name="__main__")
"""


def losses(folder):
    curve = csv.DictReader(Path(folder, "curve.csv").read_text().splitlines())
    return [float(row[name]) for row in curve for name in ("train_loss", "validation_loss")]


@pytest.mark.parametrize("batches", [[], ["--batch-sentences=1"]], ids=["shared", "one idle"])
def test_two_torchrun_processes_match_one(sample_corpus, sample_model, batches):
    Path("trainer.py").write_text(TRAINER)
    command = ["trainer.py", sample_corpus, "--tokenizer", sample_model / "tokenizer", *batches]
    command += ["--direction=en-hi", "--recipe=plain", "--steps=8"]
    torchrun = "torchrun", "--nproc-per-node=2", "--rdzv-backend=c10d", "--local-addr=127.0.0.1"
    run(sys.executable, *command, "--out=one", CUDA_VISIBLE_DEVICES="")
    done = run(
        *torchrun, "--rdzv-endpoint=127.0.0.1:0", *command, "--out=two", CUDA_VISIBLE_DEVICES=""
    )
    assert done.stderr.count("Training en-hi") == 1
    assert losses("two") == pytest.approx(losses("one"), abs=2e-4)
    weights = (load_file(f"{name}/model.safetensors") for name in ("one", "two"))
    torch.testing.assert_close(*weights, atol=1e-4, rtol=0)


@pytest.mark.parametrize("consistency", [0, 1])
def test_a_filled_batch_has_the_same_loss_and_gradients(
    sample_corpus, sample_model, consistency, monkeypatch
):
    monkeypatch.setattr("jodi_trainer.device.product_dtype", lambda _: torch.float32)
    checkpoint = load_checkpoint(sample_model)
    model = checkpoint.model.cpu()
    examples = Examples(*Corpus(sample_corpus, "en-hi").read("train"), checkpoint.tokenizer)
    batches, shapes = examples.epoch(128, np.random.default_rng(0)), set()
    for rows in batches:
        results = []
        for batch in (examples.batch(rows, CPU), examples.filled_batch(rows, CPU, 128)):
            loss = batch_loss(model, batch, 0.1, consistency)
            results.append([loss, *torch.autograd.grad(loss, list(model.parameters()))])
        torch.testing.assert_close(*results, atol=1e-3, rtol=1e-4)
        shapes.add(batch.source.shape)
    assert len(shapes) < len(batches) / 1.5


@needs_a_gpu
@pytest.mark.parametrize("graphs", ["0", "1"])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_a_gpus_losses_follow_the_cpus(sample_corpus, graphs, dtype, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(torch.cuda, "is_available", lambda: False)
        train_model([sample_corpus], "en-hi", Path("cpu"), PLAIN)
    monkeypatch.setenv("JODI_CUDA_GRAPHS", graphs)
    for module in ("device", "optimiser"):
        monkeypatch.setattr(f"jodi_trainer.{module}.product_dtype", lambda _: dtype)
    train_model([sample_corpus], "en-hi", Path("gpu"), PLAIN)
    assert losses("gpu") == pytest.approx(losses("cpu"), rel=0.01)


@given(st.lists(st.lists(st.text(max_size=5), max_size=5), max_size=4), st.integers(0, 2))
def test_mapped_sentences_read_as_a_list(chunks, skipped):
    mapped, plain = MappedSentences(None), [text for own in chunks for text in own[skipped:]]
    for chunk in chunks:
        mapped.add(pa.array(chunk, pa.large_string())[skipped:])
    mapped.seal()
    assert (list(mapped), mapped[::2], mapped[:3]) == (plain, plain[::2], plain[:3])


def test_a_short_run_records_every_pair_that_it_reached(sample_corpus, monkeypatch):
    monkeypatch.setattr("jodi_trainer.data.feed.POOL", 40)
    reached, real = [], Examples.__init__

    def noting(self, sources, targets, tokenizer, tags):
        reached.extend(sources if isinstance(tags, tuple) else ())
        real(self, sources, targets, tokenizer, tags)

    monkeypatch.setattr(Examples, "__init__", noting)
    train_model([sample_corpus], "en-hi", Path("m"), replace(PLAIN, steps=4, validations=1))
    seen, whole = read_seen(Path("m")), Corpus(sample_corpus, "en-hi").read("train")[0]
    assert len(reached) > 40 and find_seen(seen, {"en": reached}, language_rows("en")).all()
    assert not find_seen(seen, {"en": whole}, language_rows("en")).all()
