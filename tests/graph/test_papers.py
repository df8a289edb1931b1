"""The papers' graph under real DVC, with tiny models."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from graph.driver import Workspace
from jodi.config.settings import read_yaml
from jodi.graph.workspace import init_workspace
from jodi.papers.draw import draw_corpus
from jodi.papers.settings import Experiment
from jodi_formats.recipe import choose_recipe
from support import ROOT, Built, run

PARAMS = """
experiments:
  tiny:
    {paper: A paper, published: BLEU 1, pair: en-kha, direction: en-kha, pairs: 99, split: 80/20}
runs:
  plain: {experiment: tiny, recipe: gru, width: 16, epochs: 2, validations: 2, snapshot_epoch: 1}
  looking:
    {experiment: tiny, recipe: gru-attention, width: 16, epochs: 2, validations: 2,
     snapshot_epoch: 1}
"""


def test_one_command_runs_it_outside_the_default_graph():
    init_workspace(Path(), sample=True)
    run("jodi", "papers", "--set-up")
    assert "papers" not in run("dvc", "stage", "list", "--name-only").stdout
    Path("papers/params.yaml").write_text(PARAMS)
    Workspace(Path()).repro("papers/dvc.yaml:train")  # quicker, as torch is imported once
    run("jodi", "papers")
    table = Path("papers/results.md").read_text()
    for expected in ("Published: BLEU 1", "not available", "model-written", "simplified text"):
        assert expected in table
    assert table.count("- Attention in gru-attention") == 2
    assert len(json.loads(Path("papers/scores/tiny.json").read_text())["results"]) == 4
    assert len(ElementTree.parse("papers/curves.svg").findall(".//{*}polyline")) == 8
    assert not Path("models").exists()
    again = run("jodi", "papers", "tiny").stdout
    assert "Running stage" not in again and "## A paper" in again
    assert "Choose from tiny" in run("jodi", "papers", "nobody", check=False).stderr


def test_the_shipped_settings_are_valid():
    shipped, sources = (
        read_yaml(ROOT / p) for p in ("pipeline/jodi/papers/params.yaml", "params.yaml")
    )
    for values in shipped["experiments"].values():
        experiment = Experiment(**values)
        assert all(
            sources["sources"][name]["pair"] == experiment.pair for name in experiment.sources
        )
    for values in shipped["runs"].values():
        settings = {k: v for k, v in values.items() if k not in ("experiment", "recipe")}
        assert values["experiment"] in shipped["experiments"]
        assert choose_recipe(values["recipe"], settings).validations


@pytest.mark.parametrize("pairs", [100, 10_000])
def test_a_random_split_has_the_same_rows_with_their_repeats(sample_corpus, pairs):
    settings = {
        "paper": "",
        "pair": "en-hi",
        "direction": "en-hi",
        "pairs": pairs,
        "split": "80/20",
    }
    draw_corpus(Experiment(**settings), sample_corpus, Path("clean"))
    draw_corpus(Experiment(**settings, random_split=True), sample_corpus, Path("random"))
    clean, leaky = Built.read(Path("clean")), Built.read(Path("random"))
    assert len(clean.pairs()) == min(pairs, len(Built.read(sample_corpus).pairs()))
    assert sorted(leaky.pairs()) == sorted(clean.pairs() + clean.pairs("rejected"))
    assert len(leaky.pairs("train")) == pytest.approx(0.8 * len(leaky.pairs()), abs=1)
