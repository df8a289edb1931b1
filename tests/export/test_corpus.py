import json
import os
import zipfile
from pathlib import Path
from xml.dom import minidom

import datasets
import polars as pl
import pytest

from jodi import JodiError
from jodi.corpus.from_files import build_from_files
from jodi.export.artifact import export_artifact
from jodi.export.workbook import write_workbook
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.text.languages import ENGLISH, OTHER, find_pair
from support import ROOT, SAMPLE, SPLITS, Built, lines, run

AWKWARD = [
    ('"Go," he said, "now"', '"जाओ", उसने कहा'),
    ("=SUM(A1) is a formula", "=SUM(A1) एक सूत्र है"),
    ("a < b & c > d", "क < ख & ग > घ"),
    ("None", "कोई नहीं"),
    ("007", "००७ जासूस"),
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    (folder / "test.tsv").write_text("English\tHindi\n" + lines(AWKWARD))
    terms = {"licence": "CC BY 4.0", "credit": "The test suite"}
    given = {"test": [folder / "test.tsv"], "contributions": terms}
    build_from_files([SAMPLE / "en-hi"], "en-hi", folder / "corpus", **given)
    assert Built.read(folder / "corpus").pairs("test") == AWKWARD
    return folder / "corpus"


def export(corpus, form):
    export_artifact(corpus, Path("out"), form, None)


@pytest.mark.parametrize("form", ["text", "tsv", "jsonl", "tmx", "xlsx", "hub"])
def test_every_format_reads_back_as_the_same_pairs(corpus, form):
    export(corpus, form)
    for split in SPLITS:
        (part,) = read_parts(find_files(list(Path("out").glob(f"{split}.*"))), find_pair("en-hi"))
        assert part.rows.select(ENGLISH, OTHER).collect().rows() == Built.read(corpus).pairs(split)
    card = Path("out/README.md").read_text()
    assert "license: cc-by-4.0" in card and "The test suite" in card and "model-written" in card


@pytest.mark.parametrize("form", ["text", "tsv", "jsonl", "hub"])
def test_it_loads_in_datasets(corpus, form, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    export(corpus, form)
    if form == "text":
        loaded = datasets.load_dataset("text", data_files="out/test.en", cache_dir="cache")
        assert list(loaded["train"]["text"]) == [english for english, _ in AWKWARD]
        return
    loaded = datasets.load_dataset("out", cache_dir="cache")
    for split in SPLITS:
        rows = (row.get("translation", row) for row in loaded[split])
        assert [(row["en"], row["hi"]) for row in rows] == Built.read(corpus).pairs(split)


@pytest.mark.skipif(
    not os.environ.get("JODI_TEST_EOLE"), reason="needs JODI_TEST_EOLE=ENV/bin/eole"
)
def test_aligned_text_trains_in_eole(corpus):
    export(corpus, "text")
    data = {
        name: {"path_src": f"out/{split}.en", "path_tgt": f"out/{split}.hi"}
        for name, split in (("corpus", "train"), ("valid", "validation"))
    }
    config = {"data": data, "src_vocab": "en.vocab", "tgt_vocab": "hi.vocab", "save_data": "."}
    config["model"] = {"architecture": "transformer", "layers": 1, "hidden_size": 512}
    config["training"] = {"train_steps": 4, "valid_steps": 2, "num_workers": 0, "bucket_size": 200}
    Path("eole.yaml").write_text(json.dumps(config))
    run(os.environ["JODI_TEST_EOLE"], "build_vocab", "-config", "eole.yaml", "-n_sample", "-1")
    log = run(os.environ["JODI_TEST_EOLE"], "train", "-config", "eole.yaml").stderr
    assert "Validation accuracy" in log and Path("model/config.json").exists()


def test_a_workbook_has_no_formula(corpus):
    export(corpus, "xlsx")
    sheet = zipfile.ZipFile("out/test.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"=SUM(A1) is" in sheet and b"<f>" not in sheet


def test_a_workbook_holds_any_text_over_several_frames():
    odd = ["<r><t>rich</t></r>", " a  b ", "_x0041_x0042_ &amp;", "bell\x07 \uffff", "007", "{}"]
    rows = pl.DataFrame({"en": odd, "hi": odd[::-1], "origin": odd, "line": range(6)})
    write_workbook(rows.iter_slices(4), find_pair("en-hi"), Path("train"))
    minidom.parseString(zipfile.ZipFile("train.xlsx").read("xl/worksheets/sheet1.xml"))
    sheet = pl.read_excel("train.xlsx")
    assert sheet["English", "Hindi", "Origin", "Line"].rows() == rows.rows()
    too_long = rows.with_columns(hi=pl.lit("क" * 2**15))
    with pytest.raises(JodiError, match="line 0: too long for a cell"):
        write_workbook(iter([rows, too_long]), find_pair("en-hi"), Path("train"))


def test_an_export_replaces_only_its_own_unedited_files(corpus):
    export(corpus, "tsv")
    Path("out/notes.txt").write_text("mine")
    export(corpus, "tmx")
    assert {path.suffix for path in Path("out").iterdir()} == {".tmx", ".md", ".json", ".txt"}
    Path("out/test.tsv").write_text("mine")
    with pytest.raises(JodiError, match="is not this export's"):
        export(corpus, "tsv")
    Path("out/test.tmx").write_text("reviewed")
    with pytest.raises(JodiError, match="was edited"):
        export(corpus, "tmx")
    assert Path("out/test.tmx").read_text() == "reviewed"
    with pytest.raises(JodiError, match="left alone"):
        export_artifact(corpus, corpus, "tsv", None)


def test_the_first_releases_corpus_exports():
    export(ROOT / "tests/formats/0.1.0/corpus", None)
    assert len(Path("out/train.kha").read_text().splitlines()) == 108
