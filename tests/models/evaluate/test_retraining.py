import hashlib
import json
import shutil
from pathlib import Path

import pytest

import jodi.graph.stages.evaluate
import jodi.graph.stages.train
from jodi import JodiError
from jodi.corpus.from_files import build_from_files
from jodi.corpus.tokenizer import train_tokenizer
from jodi.models.evaluate.comparison import compare
from jodi.models.evaluate.evaluation import evaluate
from jodi.models.train import train_model
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.recipe import choose_recipe
from jodi_formats.seen import find_seen, read_seen
from jodi_trainer.training.validation import Validation
from support import SAMPLE, Built, language_rows, lines, numbered, run

SHORT = choose_recipe("default", {"steps": 2, "validations": 1})


@pytest.fixture
def grown():
    Path("jodi-sample-new.tsv").write_text(lines(numbered(60)))
    build_from_files([SAMPLE / "en-hi", Path("jodi-sample-new.tsv")], "en-hi", Path("grown"))
    return Path("grown")


def test_continuing_keeps_what_was_learnt_and_says_so(sample_model, grown):
    options = ["--direction=en-hi", "--out=m", "--steps=2", "--continue-from", sample_model]
    shown = run("jodi", "train", grown, *options).stdout
    old, new = (ModelManifest.read(folder) for folder in (sample_model, Path("m")))
    weights = hashlib.sha256((sample_model / "model.safetensors").read_bytes()).hexdigest()
    assert old.continued_from is None and new.continued_from.weights == weights
    assert new.continued_from.corpus_version == old.corpus_version != new.corpus_version
    assert (new.tokenizer_version, new.recipe.width) == (old.tokenizer_version, 64)
    assert json.loads(Path("m/metrics.json").read_text())["train_accuracy"] > 0.3
    for name, folder in (("old", sample_model), ("new", Path("m"))):
        assert f"{name}  {evaluate(folder, grown)['chrf++']:.1f} ±" in shown


def test_a_continued_model_remembers_sentences_that_left_the_corpus(sample_model, sample_corpus):
    Path("new.tsv").write_text(lines(numbered(60)))
    build_from_files([Path("new.tsv")], "en-hi", Path("other"))
    train_model([Path("other")], "en-hi", Path("m"), SHORT, previous=sample_model)
    earlier = [english for english, _ in Built.read(sample_corpus).pairs("train")]
    assert find_seen(read_seen(Path("m")), {"en": earlier}, language_rows("en")).all()
    assert ModelManifest.read(Path("m")).sample


def test_a_retrain_in_place_is_compared_only_when_the_data_changed(sample_model, grown):
    shutil.copytree(sample_model, "m")
    train_model([grown], "en-hi", Path("m"), SHORT)
    old, new = json.loads(Path("m/retrain.json").read_text())["results"]
    assert old["chrf++"] > new["chrf++"] and old["pairs"] == len(Built.read(grown).pairs("test"))
    train_model([grown], "en-hi", Path("m"), SHORT)
    assert not Path("m/retrain.json").exists()


@pytest.mark.parametrize("previous", [None, Path("m")], ids=["afresh", "continued"])
def test_what_the_old_model_saw_is_left_out_and_retraining_goes_on(
    sample_model, sample_corpus, previous, capsys, monkeypatch
):
    trained = Built.read(sample_corpus).pairs("train")
    Path("test.tsv").write_text(lines(trained[:3] + numbered(9)))
    Path("dev.tsv").write_text(lines(trained[3:5] + numbered(4, start=9)))
    given = {"validation": [Path("dev.tsv")], "test": [Path("test.tsv")]}
    build_from_files([SAMPLE / "en-hi"], "en-hi", Path("c"), **given)
    shutil.copytree(sample_model, "m")
    validated = []
    monkeypatch.setattr(Validation, "measure", lambda self, _: validated.extend(self.pairs) or {})
    train_model([Path("c")], "en-hi", Path("m"), SHORT, previous=previous)
    record, said = json.loads(Path("m/retrain.json").read_text()), capsys.readouterr()
    assert (record["left_out"], [r["pairs"] for r in record["results"]]) == (3, [9, 9])
    assert f"Left out: 3 of 12 test pairs, such as {trained[0][0]!r}" in said.out
    scores = evaluate(Path("m"), Path("c"), beam=1)
    if previous:
        assert validated == numbered(4, start=9) and "Left out: 2 of 6 validation" in said.err
        assert (scores["pairs"], scores["seen_in_training"], scores["left_out"]) == (9, 3, 3)
    else:
        assert len(validated) == 6 and (scores["pairs"], scores["left_out"]) == (12, 0)


def as_the_graph_does(**model):
    """Build, train and score with `continue: true`. Returns the metrics and the test's scores."""
    model = {"corpus": "en-hinglish", "continue": True, "steps": 2, "validations": 1, **model}
    Path("params.yaml").write_text(json.dumps({"models": {"m": model | {"width": 16, "beam": 1}}}))
    build_from_files([Path("rows.txt")], "en-hinglish", corpus := Path("corpora/en-hinglish"))
    if not Path("tokenizers").exists():
        train_tokenizer(corpus, Path("tokenizers/en-hinglish"))
    jodi.graph.stages.train.run("m")
    jodi.graph.stages.evaluate.run("m")
    return [
        json.loads(Path("scores/m", name).read_text()) for name in ("metrics.json", "test.json")
    ]


def test_a_leak_that_enters_the_test_split_is_named_and_scored_in_neither_direction(capsys):
    rows = [(f"This is page {n}.", f"Yeh panna {n} hai.") for n in range(40)]
    Path("rows.txt").write_text(lines([*rows, ("Okay", "acha"), ("All right", "acha")]))
    first, _ = as_the_graph_does(direction=["en-hinglish", "hinglish-en"])
    assert ("Okay", "acha") in Built.read(Path("corpora/en-hinglish")).pairs("train")
    shutil.copytree("models/m", "old")
    Path("rows.txt").write_text(lines([*rows, ("All right", "acha")]))
    metrics, test = as_the_graph_does(direction=["en-hinglish", "hinglish-en"])
    assert "such as 'All right' / 'acha'" in capsys.readouterr().out
    assert ModelManifest.read(Path("models/m")).continued_from

    (back,) = test["other_directions"]
    for direction, scores in (("en-hinglish", test), ("hinglish-en", back)):
        assert (scores["direction"], scores["left_out"]) == (direction, 1)
        assert metrics[direction]["pairs"] == scores["pairs"] == first["pairs"]
        assert metrics[direction]["chrf++"] == metrics[direction]["new_chrf++"] == scores["chrf++"]
        assert metrics[direction]["old_chrf++"] == first[direction]["chrf++"]
    assert metrics["en-hinglish"].items() <= metrics.items()
    compared = compare([Path("old"), Path("models/m")], Path("corpora/en-hinglish"))
    assert [(r["pairs"], r["left_out"]) for r in compared] == [(first["pairs"], 1)] * 2

    # With no other test pair, there is no score, and still nothing stops.
    kept = Built.read(Path("corpora/en-hinglish")).pairs("train")
    Path("rows.txt").write_text(lines([*kept, ("All right", "acha")]))
    metrics, _ = as_the_graph_does(direction="en-hinglish")
    assert metrics == {"chrf++": None, "bleu": None, "pairs": 0, "left_out": 1}
    with pytest.raises(JodiError, match="nothing to score"):
        evaluate(Path("models/m"), Path("corpora/en-hinglish"))


def test_a_continued_model_learns_at_the_rate_of_its_own_shape(sample_corpus):
    recipe = choose_recipe("transformer-small", {"steps": 1, "validations": 1, "batch_tokens": 32})
    train_model([sample_corpus], "en-hi", Path("m"), recipe)
    recipe = choose_recipe("default", {"steps": 1, "validations": 1, "batch_tokens": 32})
    train_model([sample_corpus], "en-hi", Path("m"), recipe, previous=Path("m"))
    assert ModelManifest.read(Path("m")).recipe.learning_rate == 3e-3


@pytest.mark.parametrize(
    ("direction", "settings", "message"),
    [("hi-en", {}, "translates en-hi, not hi-en"), ("en-hi", {"width": 32}, "has width 64")],
)
def test_a_model_that_does_not_fit_is_refused(sample_model, grown, direction, settings, message):
    recipe = choose_recipe("default", settings)
    with pytest.raises(JodiError, match=message):
        train_model([grown], direction, Path("m"), recipe, previous=sample_model)
