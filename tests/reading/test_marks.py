"""Clauses and synthetic rows stay what they are when Jodi reads its own files."""

import json
from pathlib import Path

import datasets
import polars as pl
import pytest

from jodi.corpus.build import build_corpus
from jodi.corpus.from_files import build_from_files
from jodi.corpus.report.summary import summarise
from jodi.corpus.settings import CorpusSettings
from jodi.export.artifact import export_artifact
from jodi.graph.stages import corpus as corpus_stage
from jodi.graph.stages import local
from jodi.reading.parts import Part
from jodi.text.languages import find_pair
from reading.examples import built
from support import SHARED, Built, numbered, part

CLAUSES, SYNTHETIC = numbered(40, 100), numbered(40, 200)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Most of its marked rows train only because of their marks."""
    parts = [
        part(numbered(40)),
        Part("cut", part(CLAUSES).rows.with_columns(unit=pl.lit("clause"))),
        Part("made", part(SYNTHETIC).rows.with_columns(synthetic=True)),
    ]
    folder = tmp_path_factory.mktemp("marks") / "corpus"
    build_corpus(parts, find_pair("en-hi"), CorpusSettings(), folder)
    return folder


def assert_marked(corpus):
    train = corpus.tables["train"]
    assert set(train.filter(unit="clause")["en", "hi"].rows()) == set(CLAUSES)
    assert set(train.filter("synthetic")["en", "hi"].rows()) == set(SYNTHETIC)


@pytest.mark.parametrize("form", ["text", "tsv", "jsonl", "tmx", "xlsx", "hub", None])
def test_a_folder_keeps_its_marks(corpus, form):
    if form:
        export_artifact(corpus, Path("export"), form, None)
    again = built("export" if form else corpus)
    assert_marked(again)
    assert again.manifest.version == Built.read(corpus).manifest.version
    assert "40  came from an export that marks them" in summarise(again.manifest)


@pytest.mark.parametrize("form", ["jsonl", "xlsx", "hub"])
def test_a_split_taken_alone_holds_no_marked_row_out(corpus, form):
    export_artifact(corpus, Path("export"), form, None)
    assert_marked(built(*Path("export").glob("train.*")))


def test_marks_follow_the_text_of_an_edited_export_that_is_a_local_source(corpus):
    export_artifact(corpus, Path("mine"), "tsv", None)
    header, *rows = Path("mine/train.tsv").read_text().splitlines(keepends=True)
    Path("mine/train.tsv").write_text("".join([header, "A new row\tनई पंक्ति\n", *rows[::-1]]))
    source = {"pair": "en-hi", "path": "mine"}
    params = {"pairs": {"en-hi": {}}, "local_sources": {"mine": source}}
    Path("params.yaml").write_text(json.dumps(params))
    Path("corpora/contributions/en-hi").mkdir(parents=True)
    local.run("mine")
    corpus_stage.run("en-hi")
    assert_marked(Built.read(Path("corpora/en-hi")))


def test_the_file_of_marks_is_no_split_to_datasets(corpus, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    export_artifact(corpus, Path("export"), "tsv", None)
    loaded = datasets.load_dataset("export", cache_dir="cache")
    assert loaded.num_rows == Built.read(corpus).manifest.sizes


def test_such_columns_mean_nothing_in_another_programs_table():
    rows = pl.DataFrame(CLAUSES, ["en", "hi"], orient="row")
    rows.with_columns(unit=pl.lit("clause"), synthetic=True).write_csv("x.csv")
    assert built("x.csv").tables["train"].columns == ["en", "hi", "origin", "line"]


def test_its_pieces_are_checked_against_a_new_benchmark(corpus):
    english, hindi = CLAUSES[0]
    Path("new.tsv").write_text(f"Come here now. {english}\tअभी यहाँ आओ। {hindi}\n")
    manifest = build_from_files([corpus], "en-hi", Path("out"), test=[Path("new.tsv")])
    assert manifest.rejected == {"benchmark_overlap": 1}


@pytest.mark.shared
def test_a_corpus_of_cut_stories_comes_back_whole():
    stories = SHARED / "prose/en-hi/storyweaver-pages.tsv.xz"
    first = build_from_files([stories], "en-hi", Path("stories"))
    assert first.cut and built("stories").manifest.version == first.version
