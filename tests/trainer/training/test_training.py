import csv
import json
import random
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from jodi import JodiError
from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.models.evaluate.evaluation import evaluate
from jodi.models.train import train_model
from jodi.text.languages import find_pair
from jodi_formats.recipe import Recipe, choose_recipe
from jodi_trainer.models.checkpoint import load_checkpoint
from jodi_trainer.training.optimiser import Optimiser
from jodi_trainer.training.validation import Validation
from support import made_up_pairs, part, run

TINY = Recipe(width=64, feed_forward=128, batch_tokens=512, steps=6, validations=3)
DIGITS = {"one": "एक", "two": "दो", "three": "तीन", "four": "चार", "five": "पाँच", "six": "छह"}
CUDA = pytest.param(
    "cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
)


def weights(folder):
    return Path(folder, "model.safetensors").read_bytes()


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_it_learns_to_translate_unseen_sequences(device, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: device == "cuda")
    draw = random.Random(0)
    rows = [draw.sample(list(DIGITS), draw.randint(3, 6)) for _ in range(1500)]
    pairs = [(" ".join(row), " ".join(map(DIGITS.get, row))) for row in rows]
    build_corpus([part(pairs)], find_pair("en-hi"), CorpusSettings(), Path("corpus"))
    train_model([Path("corpus")], "en-hi", Path("model"), replace(TINY, steps=250, dropout=0.0))
    assert load_checkpoint(Path("model")).manifest.device == device
    assert evaluate(Path("model"), Path("corpus"))["chrf++"] > 95


def test_bf16_follows_full_precision(sample_corpus, monkeypatch):
    losses = []
    for dtype in (torch.float32, torch.bfloat16):
        for module in ("device", "optimiser"):
            monkeypatch.setattr(f"jodi_trainer.{module}.product_dtype", lambda _, d=dtype: d)
        best = train_model([sample_corpus], "en-hi", Path("m"), replace(TINY, validations=1))
        losses.append(best["validation_loss"])
    assert losses[0] != losses[1]
    assert losses[0] == pytest.approx(losses[1], rel=0.01)


def test_the_seed_decides_the_weights(sample_corpus, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train_model([sample_corpus], "en-hi", Path(name), replace(TINY, seed=seed))
    assert weights("a") == weights("b") != weights("c")


def test_the_best_checkpoint_is_kept_and_not_the_last(sample_corpus, monkeypatch):
    scores, seen = iter([10, 30, 20]), []

    def measure(_, model):
        seen.append(model.embedding.weight.detach().cpu().clone())
        return {"validation_chrf++": next(scores)}

    monkeypatch.setattr(Validation, "measure", measure)
    assert train_model([sample_corpus], "en-hi", Path("m"), TINY)["step"] == 4
    saved = load_checkpoint(Path("m")).model.embedding.weight.cpu()
    assert [saved.equal(weight) for weight in seen] == [False, True, False]
    curve = csv.DictReader(Path("m/curve.csv").read_text().splitlines())
    assert [row["step"] for row in curve] == ["2", "4", "6"]


def test_the_clock_alone_can_end_training(sample_corpus):
    recipe = replace(TINY, steps=None, minutes=0.005)
    assert train_model([sample_corpus], "en-hi", Path("m"), recipe)["step"] >= 1


def test_validation_keeps_to_its_share_of_a_budget_in_minutes(monkeypatch):
    """On a clock that only work moves: 0.1 s for a step, and 1 ms for a word translated."""
    now, translated, interrupted, step = [0.0], [], [], Optimiser.step

    def timed_step(optimiser, rate):
        if now[0] > 1.5 and not interrupted:
            interrupted.append(now[0])
            raise KeyboardInterrupt
        now[0] += 0.1
        step(optimiser, rate)

    def timed_translate(model, tokenizer, texts, beam, options):
        now[0] += sum(len(text.split()) for text in texts) / 1000
        translated.append(texts)
        return texts

    clock = SimpleNamespace(monotonic=lambda: now[0])
    for module in ("schedule", "validation"):
        monkeypatch.setattr(f"jodi_trainer.{module}.time", clock)
    monkeypatch.setattr(Optimiser, "step", timed_step)
    monkeypatch.setattr("jodi_trainer.training.validation.translate", timed_translate)
    monkeypatch.setattr("jodi_trainer.training.validation._PIECES_AT_A_TIME", 64)
    pairs = made_up_pairs(200)
    pages = [tuple(map(" ".join, zip(*pairs[n : n + 20], strict=True))) for n in range(50)]
    parts = [part(pairs, use="training-only"), part(pages, "dev", "validation")]
    build_corpus(parts, find_pair("en-hi"), CorpusSettings(), Path("corpus"))
    recipe = replace(TINY, steps=None, minutes=0.05, batch_tokens=64)
    with pytest.raises(KeyboardInterrupt):  # a resumed run goes on with the same pairs
        train_model([Path("corpus")], "en-hi", Path("m"), recipe)
    train_model([Path("corpus")], "en-hi", Path("m"), recipe)
    curve = list(csv.DictReader(Path("m/curve.csv").read_text().splitlines()))
    assert len(curve) == 3 and int(curve[-1]["step"]) >= 27 and now[0] < 3.8
    assert [text for texts in translated[:-2] for text in texts] == translated[-2] == translated[-1]


def test_a_validation_row_that_the_model_cannot_read_stops_nothing():
    endless = [("x y " * 1500, "क ख " * 1500), ("One more.", "एक और।")]
    parts = [part(list(DIGITS.items()), use="training-only"), part(endless, "dev", "validation")]
    build_corpus(parts, find_pair("en-hi"), CorpusSettings(), Path("corpus"))
    assert train_model([Path("corpus")], "en-hi", Path("m"), TINY)["validation_loss"] > 0


def test_a_corpus_without_validation_rows_trains():
    rows = part(list(DIGITS.items()), use="training-only")
    build_corpus([rows], find_pair("en-hi"), CorpusSettings(), Path("corpus"))
    assert train_model([Path("corpus")], "en-hi", Path("m"), TINY)["step"] == 6
    with pytest.raises(JodiError, match="empty test split"):
        evaluate(Path("m"), Path("corpus"))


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


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("manifest.json", b'"format_version": ', b'"format_version": 9', "Upgrade Jodi"),
        ("tokenizer/manifest.json", b'"version": "', b'"version": "0', "not the tokenizer"),
        ("model.safetensors", b"embedding", b"", "damaged"),
    ],
)
def test_a_model_that_cannot_be_trusted_is_refused(sample_model, file, old, new, message):
    shutil.copytree(sample_model, "m")
    Path("m", file).write_bytes(Path("m", file).read_bytes().replace(old, new))
    with pytest.raises(JodiError, match=message):
        load_checkpoint(Path("m"))


@pytest.mark.parametrize("file", ["model.safetensors", "seen.safetensors"])
def test_one_changed_bit_is_found(sample_model, sample_corpus, file):
    shutil.copytree(sample_model, "m")
    content = bytearray(Path("m", file).read_bytes())
    content[-20] ^= 1
    Path("m", file).write_bytes(content)
    with pytest.raises(JodiError, match=f"{file} is damaged"):
        evaluate(Path("m"), sample_corpus)


@pytest.mark.parametrize(
    "settings", [{"step": 5}, {"steps": "many"}, {"steps": 1.5}, {"dropout": 1}, {"width": 30}]
)
def test_bad_settings_are_refused_by_name(settings):
    with pytest.raises(JodiError, match=next(iter(settings))):
        choose_recipe("default", settings)
