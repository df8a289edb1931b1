"""What each release stored, made by its own code from the sample. Never make these again."""

from pathlib import Path

import pytest

import jodi
from jodi.corpus.check import check_files
from jodi.corpus.combine import combine
from jodi.corpus.diff import diff_corpora
from jodi.corpus.from_files import build_from_files
from jodi.corpus.report.summary import summarise
from jodi.models.convert import export_model
from jodi.models.evaluate.evaluation import evaluate
from jodi.models.train import train_model
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.recipe import Recipe, choose_recipe
from jodi_formats.seen import find_seen, read_seen
from support import SAMPLE, Built, language_rows, lines

STORED = Path(__file__).with_name("0.1.0")
LATEST = STORED.with_name("0.4.0")


@pytest.mark.parametrize("corpus", [STORED / "corpus", LATEST / "corpus"], ids=["0.1.0", "0.4.0"])
def test_the_corpus_opens_and_the_same_files_still_give_its_version(corpus):
    manifest = CorpusManifest.read(corpus)
    assert jodi.load(corpus).num_rows == manifest.kept
    assert "en-kha" in summarise(manifest)
    build_from_files([SAMPLE / "en-kha"], "en-kha", Path("new"))
    (change,) = diff_corpora(str(corpus), "new")
    assert change["old_version"] == change["new_version"]
    assert check_files([SAMPLE / "en-kha"], "en-kha", corpus)["files"][0]["accepted"] == 0


@pytest.mark.parametrize(
    "model",
    [*sorted(STORED.parent.glob("0.*/model")), LATEST / "export"],
    ids=lambda path: f"{path.parent.name}-{path.name}",
)
def test_the_model_translates_as_it_did(model):
    assert jodi.Translator(model).translate(
        ["Ym don um ha ka ïing.", "I mei jong nga i don ha ïing mynta ka sngi."]
    ) == ["There is no water in the house.", "My mother is at home today."]
    assert evaluate(model, STORED / "corpus", beam=1)["pairs"] == 18


@pytest.mark.parametrize("release", ["0.2.0", "0.4.0"])
def test_an_old_record_is_checked_with_the_key_that_made_it(release):
    """That key kept the ï, so today's would find none of the sentences that have one."""
    old = STORED.with_name(release) / "model"
    trained = {"kha": [khasi for _, khasi in Built.read(LATEST / "corpus").pairs("train")]}
    assert any("ï" in khasi for khasi in trained["kha"])
    Path("jodi-sample-new.tsv").write_text(lines((f"Page {n}", f"Ka sla ïa {n}") for n in range(9)))
    build_from_files([Path("jodi-sample-new.tsv")], "en-kha", Path("new"))
    recipe = choose_recipe("default", {"steps": 1, "validations": 1})
    train_model([Path("new")], "kha-en", Path("continued"), recipe, previous=old)
    export_model(old, Path("export"))
    for model in (old, Path("continued"), Path("export"), LATEST / "export"):
        assert find_seen(read_seen(model), trained, language_rows("kha")).all()
    added = [khasi.replace("ï", "i") for _, khasi in Built.read(Path("new")).pairs("train")]
    assert find_seen(read_seen(Path("continued")), {"kha": added}, language_rows("kha")).all()


def test_the_corpus_and_tokenizer_train():
    recipe = Recipe(width=32, feed_forward=32, steps=2, validations=1)
    best = train_model([STORED / "corpus"], "en-kha", Path("m"), recipe, STORED / "model/tokenizer")
    assert best["step"] == 2


def test_a_model_with_a_record_of_its_training_can_be_continued():
    old, corpus = STORED.with_name("0.2.0") / "model", STORED / "corpus"
    trained = evaluate(old, corpus, split="train")
    assert trained["seen_in_training"] == trained["pairs"]
    recipe = choose_recipe("default", {"steps": 2, "validations": 1})
    assert train_model([corpus], "kha-en", Path("m"), recipe, previous=old)["train_accuracy"] > 0.5
    with pytest.raises(jodi.JodiError, match="keeps no record"):
        train_model([corpus], "kha-en", Path("m"), recipe, previous=STORED / "model")


def test_the_corpus_can_be_mixed():
    build_from_files([SAMPLE / "en-te"], "en-te", Path("te"))
    assert combine([STORED / "corpus", Path("te")], Path("mix")).kept["train"] > 200
