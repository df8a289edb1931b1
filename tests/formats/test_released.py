"""What release 0.1.0 stored, made by its own code from the sample. Never make these again."""

import shutil
from pathlib import Path

import jodi
from jodi.commands.build import build_from_files
from jodi.commands.check import check_files
from jodi.commands.diff import diff_corpora
from jodi.commands.train import train_model
from jodi.evaluation import evaluate
from jodi.summary import summarise
from jodi_trainer.artifacts import read_manifest
from jodi_trainer.recipe import Recipe
from support import ROOT, SAMPLE, run

STORED = Path(__file__).with_name("0.1.0")


def test_the_corpus_opens_and_the_same_files_still_give_its_version():
    manifest = read_manifest(STORED / "corpus", "corpus")
    assert jodi.load(STORED / "corpus").num_rows == manifest["kept"]
    assert "en-kha" in summarise(manifest)
    build_from_files([SAMPLE / "en-kha"], "en-kha", Path("new"))
    (change,) = diff_corpora(str(STORED / "corpus"), "new")
    assert change["old_version"] == change["new_version"]
    assert (
        check_files([SAMPLE / "en-kha"], "en-kha", STORED / "corpus")["files"][0]["accepted"] == 0
    )


def test_the_model_translates_as_it_did():
    assert jodi.Translator(STORED / "model").translate(
        ["Ym don um ha ka ïing.", "I mei jong nga i don ha ïing mynta ka sngi."]
    ) == ["There is no water in the house.", "My mother is at home today."]
    assert evaluate(STORED / "model", STORED / "corpus")["pairs"] > 0


def test_the_corpus_and_tokenizer_train():
    recipe = Recipe(width=32, feed_forward=32, steps=2, validations=1)
    best = train_model([STORED / "corpus"], "en-kha", Path("m"), recipe, STORED / "model/tokenizer")
    assert best["step"] == 2


def test_a_workspace_runs_with_its_own_graph_and_can_be_upgraded():
    run("jodi", "init", "old", "--sample")
    shutil.copyfile(STORED / "graph.yaml", "old/dvc.yaml")
    run("dvc", "repro", "corpus@en-kha", cwd="old")
    assert Path("old/corpora/en-kha/report.html").exists()
    run("jodi", "init", "old", "--upgrade")
    assert Path("old/dvc.yaml").read_bytes() == (ROOT / "dvc.yaml").read_bytes()
    assert Path("old/dvc.yaml.old1").read_bytes() == (STORED / "graph.yaml").read_bytes()
