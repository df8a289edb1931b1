import hashlib
import json
import shutil
from pathlib import Path

import pytest

from jodi import JodiError
from jodi.commands.build import build_from_files
from jodi.commands.train import train_model
from jodi.evaluation import evaluate
from jodi_trainer.artifacts import read_manifest
from jodi_trainer.recipe import choose_recipe
from jodi_trainer.seen import find_seen, read_seen
from support import SAMPLE, Built, lines, numbered, run

SHORT = choose_recipe("default", {"steps": 2, "validations": 1})


@pytest.fixture
def grown():
    Path("jodi-sample-new.tsv").write_text(lines(numbered(60)))
    build_from_files([SAMPLE / "en-hi", Path("jodi-sample-new.tsv")], "en-hi", Path("grown"))
    return Path("grown")


def test_continuing_keeps_what_was_learnt_and_says_so(sample_model, grown):
    options = ["--direction=en-hi", "--out=m", "--steps=2", "--continue-from", sample_model]
    shown = run("jodi", "train", grown, *options).stdout
    old, new = (read_manifest(folder, "model") for folder in (sample_model, Path("m")))
    weights = hashlib.sha256((sample_model / "model.safetensors").read_bytes()).hexdigest()
    assert old["continued_from"] is None and new["continued_from"]["weights"] == weights
    assert new["continued_from"]["corpus_version"] == old["corpus_version"] != new["corpus_version"]
    assert (new["tokenizer_version"], new["recipe"]["width"]) == (old["tokenizer_version"], 64)
    assert json.loads(Path("m/metrics.json").read_text())["train_accuracy"] > 0.3
    for name, folder in (("old", sample_model), ("new", Path("m"))):
        assert f"{name}  {evaluate(folder, grown)['chrf++']:.1f} ±" in shown


def test_a_continued_model_remembers_sentences_that_left_the_corpus(sample_model, sample_corpus):
    Path("new.tsv").write_text(lines(numbered(60)))
    build_from_files([Path("new.tsv")], "en-hi", Path("other"))
    train_model([Path("other")], "en-hi", Path("m"), SHORT, previous=sample_model)
    earlier = [english for english, _ in Built.read(sample_corpus).pairs("train")]
    assert find_seen(read_seen(Path("m")), {"en": earlier}).all()
    assert read_manifest(Path("m"), "model")["sample"]


def test_a_retrain_in_place_is_compared_only_when_the_data_changed(sample_model, grown):
    shutil.copytree(sample_model, "m")
    train_model([grown], "en-hi", Path("m"), SHORT)
    old, new = json.loads(Path("m/retrain.json").read_text())["results"]
    assert old["chrf++"] > new["chrf++"] and old["pairs"] == len(Built.read(grown).pairs("test"))
    train_model([grown], "en-hi", Path("m"), SHORT)
    assert not Path("m/retrain.json").exists()


def test_what_the_old_model_saw_bars_continuing_and_is_not_scored(sample_model, sample_corpus):
    Path("test.tsv").write_text(lines(Built.read(sample_corpus).pairs("train")[:3] + numbered(9)))
    build_from_files([SAMPLE / "en-hi"], "en-hi", Path("c"), test=[Path("test.tsv")])
    shutil.copytree(sample_model, "m")
    with pytest.raises(JodiError, match="3 of today's test pairs"):
        train_model([Path("c")], "en-hi", Path("m"), SHORT, previous=Path("m"))
    train_model([Path("c")], "en-hi", Path("m"), SHORT)
    record = json.loads(Path("m/retrain.json").read_text())
    assert (record["left_out"], [r["pairs"] for r in record["results"]]) == (3, [9, 9])


@pytest.mark.parametrize(
    ("direction", "settings", "message"),
    [("hi-en", {}, "translates en-hi, not hi-en"), ("en-hi", {"width": 32}, "has width 64")],
)
def test_a_model_that_does_not_fit_is_refused(sample_model, grown, direction, settings, message):
    recipe = choose_recipe("default", settings)
    with pytest.raises(JodiError, match=message):
        train_model([grown], direction, Path("m"), recipe, previous=sample_model)
