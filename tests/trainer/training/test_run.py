"""Whole training runs."""

import csv
import random
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from typer.testing import CliRunner

import jodi
from jodi import JodiError
from jodi.cli import app
from jodi.corpus.build import build_corpus
from jodi.corpus.from_files import build_from_files
from jodi.corpus.settings import CorpusSettings
from jodi.models.evaluate.evaluation import evaluate
from jodi.models.train import train_model
from jodi.text.languages import find_pair
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.recipe import Recipe, choose_recipe
from jodi_trainer.models.checkpoint import load_checkpoint
from jodi_trainer.training.validation import Validation
from support import SAMPLE, Built, part, run
from trainer_support import TINY, losses

DIGITS = {"one": "एक", "two": "दो", "three": "तीन", "four": "चार", "five": "पाँच", "six": "छह"}
CUDA = pytest.param(
    "cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
)
PLAIN = Recipe(width=64, feed_forward=128, batch_tokens=512, steps=12, validations=3, dropout=0.0)
needs_a_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")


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
    final = []
    for dtype in (torch.float32, torch.bfloat16):
        for module in ("device", "training.optimiser"):
            monkeypatch.setattr(f"jodi_trainer.{module}.matmul_dtype", lambda _, d=dtype: d)
        best = train_model([sample_corpus], "en-hi", Path("m"), replace(TINY, validations=1))
        final.append(best["validation_loss"])
    assert final[0] != final[1]
    assert final[0] == pytest.approx(final[1], rel=0.01)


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


def test_a_corpus_without_validation_rows_trains():
    rows = part(list(DIGITS.items()), use="training-only")
    build_corpus([rows], find_pair("en-hi"), CorpusSettings(), Path("corpus"))
    assert train_model([Path("corpus")], "en-hi", Path("m"), TINY)["step"] == 6
    with pytest.raises(JodiError, match="empty test split"):
        evaluate(Path("m"), Path("corpus"))


def test_the_choice_is_recorded_and_varied_training_repeats(sample_corpus, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    options = ["--direction=en-hi", "--epochs=4"]
    train_model([sample_corpus], "en-hi", Path("1"), choose_recipe("default", {"epochs": 4}))
    # Another process hashes strings differently, and so would order a set differently.
    hidden = {"PYTHONHASHSEED": "random", "CUDA_VISIBLE_DEVICES": ""}
    log = run("jodi", "train", sample_corpus, *options, "--out=2", **hidden).stderr
    recipe = ModelManifest.read(Path("1")).recipe
    assert "width" in recipe.automatic and f"width {recipe.width}" in log
    assert Path("1/model.safetensors").read_bytes() == Path("2/model.safetensors").read_bytes()


def test_one_model_writes_the_language_that_it_is_asked_for(sample_corpus):
    build_from_files([SAMPLE / "en-te"], "en-te", Path("te"))
    recipe = choose_recipe("default", {"steps": 80, "width": 64, "validations": 1})
    train_model([sample_corpus, Path("te")], "en-hi", Path("m"), recipe)
    for corpus, block in ((sample_corpus, 0x900), (Path("te"), 0xC00)):
        scores = evaluate(Path("m"), corpus)
        assert scores["seen_in_training"] == 0
        assert {ord(sample["translation"][0]) & ~0x7F for sample in scores["samples"]} == {block}
    Path("in.txt").write_text("Come here.")
    written = CliRunner().invoke(app, ["translate", "m", "in.txt", "--direction=en-te"]).stdout
    assert ord(written[0]) & ~0x7F == 0xC00


@needs_a_gpu
@pytest.mark.parametrize("graphs", ["0", "1"])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_a_gpus_losses_follow_the_cpus(sample_corpus, graphs, dtype, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(torch.cuda, "is_available", lambda: False)
        train_model([sample_corpus], "en-hi", Path("cpu"), PLAIN)
    monkeypatch.setenv("JODI_CUDA_GRAPHS", graphs)
    for module in ("device", "training.optimiser"):
        monkeypatch.setattr(f"jodi_trainer.{module}.matmul_dtype", lambda _: dtype)
    train_model([sample_corpus], "en-hi", Path("gpu"), PLAIN)
    assert losses("gpu") == pytest.approx(losses("cpu"), rel=0.01)


def test_khasi_reads_the_same_with_or_without_accents_and_is_written_with_them():
    build_from_files([SAMPLE / "en-kha"], "en-kha", Path("c"))
    recipe = choose_recipe("default", {"steps": 120, "width": 64, "validations": 1})
    train_model([Path("c")], "kha-en,en-kha", Path("m"), recipe)
    english, khasi = zip(
        *(p for p in Built.read(Path("c")).pairs("train") if "ï" in p[1]), strict=True
    )
    reader, writer = jodi.Translator("m"), jodi.Translator("m", "en-kha")
    found = reader.translate(khasi)
    assert found == reader.translate([text.replace("ï", "i").replace("ñ", "n") for text in khasi])
    assert set(found) & set(english) and set(writer.translate(english)) & set(khasi)
    with pytest.raises(jodi.JodiError, match="translates kha-en, en-kha, not en-hi"):
        jodi.Translator("m", "en-hi")
