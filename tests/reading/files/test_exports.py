"""Folders that Jodi or the `datasets` library wrote."""

import json
from pathlib import Path

import datasets
import polars as pl
import pytest

from jodi import JodiError
from jodi.corpus.from_files import build_from_files
from jodi.export.artifact import export_artifact
from jodi.graph.stages import corpus as corpus_stage
from jodi.graph.stages import local
from reading.examples import HINDI, built
from support import SAMPLE, SPLITS, Built, lines, sample_pairs


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """With shares of its own, and a test set that rules and repairs would change."""
    folder = tmp_path_factory.mktemp("exported")
    given = [
        ("1. Go.", "जाओ।"),
        ('"Go."', '"जाओ।"'),
        ("Go. " * 40, "जाओ।"),
        ("OK", "OK"),
        ("A", ""),
    ]
    for side, code in enumerate(("en", "hi")):
        (folder / f"x.{code}").write_text("".join(f"{pair[side]}\n" for pair in given))
    options = {"test": [folder / "x.en"], "split": "90/10"}
    build_from_files([SAMPLE / "en-hi"], "en-hi", folder / "corpus", **options)
    return folder / "corpus"


@pytest.mark.parametrize("form", ["text", "tsv", "jsonl", "tmx", "xlsx", "hub", None])
def test_an_export_gives_the_same_pairs_and_splits(corpus, form):
    if form:
        export_artifact(corpus, Path("export"), form, None)
    again, first = built("export" if form else corpus), Built.read(corpus)
    assert all(again.pairs(split) == first.pairs(split) for split in SPLITS)
    assert again.manifest.version == first.manifest.version


def test_an_export_moves_no_pair_of_the_files_beside_it(corpus):
    export_artifact(corpus, Path("export"), "tsv", None)
    Path("new.tsv").write_text(lines((f"See page {n}.", f"पन्ना {n} देखो।") for n in range(60)))
    alone, beside = built("new.tsv"), built("new.tsv", "export")
    assert all(set(alone.pairs(split)) <= set(beside.pairs(split)) for split in SPLITS)
    with pytest.raises(JodiError, match="holds en-hi, not en-te"):
        built("export", pair="en-te")


@pytest.mark.parametrize("mask_personal", [True, False])
def test_a_local_source_may_be_an_export_beside_any_two_aligned_files(corpus, mask_personal):
    export_artifact(corpus, Path("mine/export"), "text", None)
    for name, template in (("a.txt", "{0}\n"), ("b.txt", "{1}\n")):
        Path("mine", name).write_text(lines(HINDI, template))
    source = {"pair": "en-hi", "path": "mine", "mask_personal": mask_personal}
    params = {"pairs": {"en-hi": {}}, "local_sources": {"mine": source}}
    Path("params.yaml").write_text(json.dumps(params))
    Path("corpora/contributions/en-hi").mkdir(parents=True)
    local.run("mine")
    corpus_stage.run("en-hi")
    origins = Built.read(Path("corpora/en-hi")).manifest.origins
    uses = {origin.use: origin.read for origin in origins.values()}
    kept = Built.read(corpus).manifest.kept
    assert uses == {"split": 3, "training-only": kept.pop("train"), **kept}


def test_a_folder_from_save_to_disk():
    pairs = sample_pairs("en-hi")
    rows = datasets.Dataset.from_list([{"translation": {"en": e, "hi": h}} for e, h in pairs])
    halves = {"train": rows.select(range(99)), "test": rows.select(range(99, len(rows)))}
    datasets.DatasetDict(halves).save_to_disk("saved")
    pl.DataFrame(pairs, ["en", "hi"], orient="row").write_ipc("x.feather")
    Path("x.tsv").write_text(lines(pairs))
    assert len({built(name).manifest.version for name in ("saved", "x.feather", "x.tsv")}) == 1
