"""The shipped dvc.yaml and params.yaml files."""

import re
from pathlib import Path

import pytest

from graph.driver import Workspace
from jodi.config.settings import read_yaml
from jodi.corpus.from_files import build_from_files
from jodi.graph.stages import corpus, download, plan
from jodi.sources.declared import declared_sources
from support import ROOT, SHARED, Built, run


def test_each_stage_lists_behaviour_versions_and_no_code():
    listed = set()
    for graph in (ROOT / "dvc.yaml", ROOT / "pipeline/jodi/papers/graph.yaml"):
        assert not re.search(r"pipeline/|trainer/|\.py\b", graph.read_text())
        for stage in read_yaml(graph)["stages"].values():
            listed.update(stage.get("do", stage)["params"][0]["behaviour.yaml"])
    assert listed == set(read_yaml(ROOT / "behaviour.yaml"))


def test_the_sample_workspace_downloads_nothing_and_keeps_an_edited_card():
    run("jodi", "init", "demo", "--sample")
    demo = Workspace(Path("demo"))
    stages = demo.run("dvc", "stage", "list", "--name-only").stdout.split()
    assert sum(stage.startswith("evaluate@") for stage in stages) == 5
    assert not any(stage.startswith("download") for stage in stages)
    assert "model-written" in Path("demo/corpora/contributions/README.md").read_text()
    demo.repro("corpus@en-kha")
    assert Built.read(Path("demo/corpora/en-kha")).manifest.sample
    card = Path("demo/corpora/en-kha/README.md")
    edited = card.read_text() + "Our own words.\n"
    card.write_text(edited)
    assert "has your edits" in run("dvc", "repro", "corpus@en-kha", cwd="demo").stderr
    assert card.read_text() == edited and card.with_name("dataset-card.md").exists()


def test_the_sample_overwrites_no_file():
    notes = Path("mine/corpora/contributions/README.md")
    notes.parent.mkdir(parents=True)
    notes.write_text("My notes")
    assert "already has" in run("jodi", "init", "mine", "--sample", check=False).stderr
    assert notes.read_text() == "My notes"


def test_the_commented_lines_are_ready_to_use():
    text = (ROOT / "params.yaml").read_text()
    Path("params.yaml").write_text(re.sub(r"(?m)^  # ([\w-]+: \{)", r"  \1", text))
    plan.run()
    assert {"samanantar-hi", "wmt-kha"} <= set(declared_sources())
    assert Path(".jodi/plan/en-ta.json").exists()


@pytest.mark.shared
def test_the_mirror_builds_four_corpora_and_wmt_news_reaches_no_training(monkeypatch):
    monkeypatch.setenv("JODI_MIRROR", str(SHARED / "mirror"))
    news = "sources:\n  news: {pair: en-hi, type: opus, corpus: WMT-News, version: v2019}\n"
    text = (ROOT / "params.yaml").read_text()
    Path("params.yaml").write_text(text.replace("\nsources:\n", f"\n{news}"))
    plan.run()
    for name in declared_sources():
        download.run(name)
    least = {"en-hi": 95_000, "en-te": 90_000, "en-kha": 5_000, "en-hinglish": 25_000}
    for pair, count in least.items():
        corpus.run(pair)
        assert len(Built.read(Path("corpora", pair)).pairs("train")) > count
    hindi = Built.read(Path("corpora/en-hi"))
    assert (len(hindi.pairs("validation")), len(hindi.pairs("test"))) == (520, 2507)
    (counts,) = (c for origin, c in hindi.manifest.origins.items() if origin.startswith("news"))
    assert counts.read == sum(counts.rejected.values()) == 2507
    assert not {en for en, _ in hindi.pairs("train")} & {en for en, _ in hindi.pairs("test")}


@pytest.mark.shared
@pytest.mark.parametrize("pair", ["en-hi", "en-kha"])
def test_the_rules_spare_tatoebas_short_sentences(pair):
    manifest = build_from_files([SHARED / "splits" / pair], pair, Path("out"))
    lost = {k: v for k, v in manifest.rejected.items() if k not in ("duplicate", "leak")}
    assert sum(lost.values()) < 0.002 * manifest.rows_read, lost
