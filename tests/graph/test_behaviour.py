"""Each stage's output is held to a golden copy for as long as its behaviour versions stay.

A file in golden/ has a stage's versions and a summary of what it wrote. If you change a test's own
inputs, or behaviour that no release has had yet, delete that file and renew it.
"""

import hashlib
import json
import os
import re
import shutil
from pathlib import Path

import polars as pl
import pytest
import torch

from jodi.config.settings import read_yaml
from jodi.graph.behaviour import installed_versions
from jodi.graph.stages import run_stage
from jodi_trainer.device import matmul_dtype
from support import ROOT, SAMPLE, lines, numbered, workbook

GOLDEN = Path(__file__).with_name("golden")
STORED = ROOT / "tests/formats/0.4.0"
RENEW = "JODI_RENEW_GOLDEN=1 pytest tests/graph/test_behaviour.py"
LOSS_TOLERANCE = 0.001  # relative, and ten times what multiplying in bf16 moves these losses by

PARAMS = """
pairs: {en-hi: {split: 80/20}, en-te: {}, en-kha: {split: 80/20}, en-hinglish: {}}
sources:
  pages: {pair: en-hi, type: url, url: "https://example.org/pages.tsv", licence: CC0}
local_sources:
  mine: {pair: en-hi, path: mine}
languages: {ta: {name: Tamil, script: Tamil}}
romanised: {en-typed: {corpus: en-hinglish, hindi: en-hi}}
back_translated: {en-back: {corpus: en-kha, model: kha-en, text: khasi.txt}}
mixes: {all: {corpus: en-kha, add: en-te}}
tokenizers: {en-kha: {}, en-hi: {}}
models:
  kha-en: {corpus: en-kha}
  en-kha: {corpus: en-kha, steps: 30, width: 32, feed_forward: 64, validations: 2, beam: 1}
"""
PAPERS_PARAMS = """
experiments:
  tiny: {paper: A paper, pair: en-kha, direction: kha-en, pairs: 100, split: 80/20}
  random:
    {paper: A paper, pair: en-kha, direction: kha-en, pairs: 100, split: 80/20, random_split: true}
runs:
  gru: {experiment: tiny, recipe: gru-attention, width: 16, epochs: 6, validations: 2}
  lstm: {experiment: random, recipe: lstm, width: 16, epochs: 6, validations: 2}
"""
NEED_REPAIR = [
    ("Call me on 98765\u200b43210.", "मुझे ९८७६५ ४३२१० पर कॉल करो।"),
    ("Write to some.one&#64;example.org  today.", "आज some.one@example.org पर लिखो।"),
    ("Itâ€™s 1,400,000,000 people.", "ये 1,400,000,000 लोग हैं।"),
]
KHASI = "Ym don um ha ka ïing.\nI mei jong nga i don ha ïing mynta ka sngi.\n"


def behaviours_of(stage):
    """The names that a stage lists from behaviour.yaml."""
    is_papers = stage.startswith("papers_")
    graph = read_yaml(ROOT / ("pipeline/jodi/papers/graph.yaml" if is_papers else "dvc.yaml"))
    entry = graph["stages"][stage.removeprefix("papers_")]
    return entry.get("do", entry)["params"][0]["behaviour.yaml"]


def check_golden(stage, output, losses=(), made_from=(), folder=GOLDEN):
    """Fail if a stage's output has changed and its versions have not.

    `made_from` names the stages that made the test's inputs, since their changes show here too.
    """
    names = [name for each in (stage, *made_from) for name in behaviours_of(each)]
    versions = {name: installed_versions()[name] for name in names}
    path = folder / f"{stage}.json"
    golden = json.loads(path.read_text()) if path.exists() else {}
    if golden.get("versions") != versions:
        if not os.environ.get("JODI_RENEW_GOLDEN"):
            pytest.fail(f"{path.name} is not for the versions {versions}. Renew it: {RENEW}")
        golden = {"versions": versions, "output": output, "losses": list(losses)}
        path.write_text(json.dumps(golden, indent=1, ensure_ascii=False) + "\n")

    first, *shared = versions
    advice = f"The {stage} stage gives another output. If you mean it to, raise `{first}` in "
    advice += "behaviour.yaml"
    if shared:
        advice += f" (or, if the change is in what it shares or builds on: {', '.join(shared)})"
    advice += f", then renew the golden output: {RENEW}"
    assert output == golden["output"], advice
    assert list(losses) == pytest.approx(golden["losses"], rel=LOSS_TOLERANCE), advice


def digests(folder, pattern="*"):
    """A short hash of what each file says, whatever the bytes of its Parquet or its style sheet."""
    hashes = {}
    for path in sorted(Path(folder).glob(pattern)):
        content = path.read_bytes()
        if path.suffix == ".parquet":
            content = pl.read_parquet(content).write_ndjson().encode()
        elif path.suffix == ".html":
            content = re.sub(rb"(?s)<style>.*?</style>", b"", content)
        hashes[path.name] = hashlib.sha256(content).hexdigest()[:12]
    return hashes


def read_json(path):
    return json.loads(Path(path).read_text())


def describe_corpus(folder):
    manifest = read_json(f"{folder}/manifest.json")
    return {key: manifest[key] for key in ("version", "kept", "rejected")} | digests(folder)


def describe_model(folder):
    """The settings that the run chose and the files that it wrote, then its losses."""
    recipe = read_json(f"{folder}/manifest.json")["recipe"]
    settings = {name: value for name, value in recipe.items() if value}
    files = sorted(path.name for path in Path(folder).iterdir())
    curve = pl.read_csv(f"{folder}/curve.csv")
    losses = [*curve["train_loss"], *curve["validation_loss"]]
    return {"recipe": settings, "steps": list(curve["step"]), "files": files}, losses


def build_from_sample(pair):
    shutil.copytree(SAMPLE / pair, f"corpora/contributions/{pair}")
    run_stage("corpus", pair)


def write_local_source():
    Path("mine").mkdir()
    Path("mine/ravi 9123456789.tsv").write_text(lines([*numbered(5, 100), *NEED_REPAIR]))
    form = [("Phone", "English", "Hindi"), *(("9123456789", *row) for row in numbered(5, 200))]
    Path("mine/form.xlsx").write_bytes(workbook(answers=form))


@pytest.fixture(autouse=True)
def workspace(isolated, monkeypatch):
    """A workspace with a stored corpus, tokenizer and model, so that each stage stands alone."""
    for name in ("dvc.yaml", "behaviour.yaml"):
        shutil.copyfile(ROOT / name, name)
    Path("params.yaml").write_text(PARAMS)
    Path("papers").mkdir()
    Path("papers/params.yaml").write_text(PAPERS_PARAMS)
    shutil.copytree(STORED / "corpus", "corpora/en-kha")
    shutil.copytree(STORED / "model", "models/kha-en")
    shutil.copytree(STORED / "model/tokenizer", "tokenizers/en-kha")
    Path("mirror/example.org").mkdir(parents=True)
    Path("mirror/example.org/pages.tsv").write_text(lines(numbered(20)))
    monkeypatch.setenv("JODI_MIRROR", os.path.abspath("mirror"))
    monkeypatch.setenv("JODI_DEVICE", "cpu")


@pytest.fixture
def precision(request, monkeypatch):
    """Compute as a CPU without bf16 does, or as one with it if the test asks."""
    has_bf16 = getattr(request, "param", "float32") == "bfloat16"
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: has_bf16)
    matmul_dtype.cache_clear()
    yield
    matmul_dtype.cache_clear()


IN_BOTH_PRECISIONS = pytest.mark.parametrize("precision", ["float32", "bfloat16"], indirect=True)


def test_plan():
    run_stage("plan")
    check_golden("plan", digests(".jodi/plan"))


def test_download():
    run_stage("download", "pages")
    check_golden("download", digests("corpora/raw/en-hi/pages"))


def test_local():
    write_local_source()
    run_stage("local", "mine")
    folder = "corpora/raw/en-hi/mine"
    manifest = read_json(f"{folder}/manifest.json")
    del manifest["files"][0]["sha256"]  # a workbook holds the time when it was made
    check_golden("local", manifest | digests(folder, "*.parquet"))


def test_corpus():
    Path("params.yaml").write_text(re.sub(r"(?m)^  mine: .*", "", PARAMS))
    run_stage("download", "pages")
    Path("corpora/contributions/en-hi").mkdir(parents=True)
    for path in (SAMPLE / "en-hi").iterdir():  # under this name, the sample can join a source
        shutil.copyfile(path, "corpora/contributions/en-hi/everyday.tsv")
    Path("corpora/contributions/en-hi/repaired.tsv").write_text(lines(NEED_REPAIR))
    run_stage("corpus", "en-hi")
    shutil.rmtree("corpora/en-kha")
    for pair in ("en-te", "en-kha", "en-hinglish"):
        build_from_sample(pair)
    corpora = sorted(Path("corpora").glob("en-*"))
    output = {folder.name: describe_corpus(folder) for folder in corpora}
    check_golden("corpus", output, made_from=["download"])


@pytest.fixture
def hindi():
    """The sample's Hindi corpus, which cannot have the sources beside it."""
    Path("params.yaml").write_text(re.sub(r"(?m)^  (mine|pages): .*", "", PARAMS))
    build_from_sample("en-hi")


def test_romanise(hindi):
    build_from_sample("en-hinglish")
    run_stage("derive", "romanised:en-typed")
    check_golden("romanise", describe_corpus("corpora/en-typed"), made_from=["corpus"])


def test_back_translate(precision):
    Path("khasi.txt").write_text(KHASI)
    run_stage("derive", "back_translated:en-back")
    check_golden("back_translate", describe_corpus("corpora/en-back"))


def test_mix():
    build_from_sample("en-te")
    run_stage("derive", "mixes:all")
    check_golden("mix", describe_corpus("corpora/all"), made_from=["corpus"])


def test_tokenizer(hindi):
    output = {}
    for pair in ("en-kha", "en-hi"):
        run_stage("tokenizer", pair)
        output[pair] = read_json(f"tokenizers/{pair}/manifest.json")  # it has the model's hash
    check_golden("tokenizer", output, made_from=["corpus"])


@IN_BOTH_PRECISIONS
def test_train(precision):
    run_stage("train", "en-kha")
    check_golden("train", *describe_model("models/en-kha"))


def rounded(scores):
    """Scores to one decimal place, without the libraries' versions that their signatures hold."""
    if isinstance(scores, dict):
        return {key: rounded(value) for key, value in scores.items() if "signature" not in key}
    if isinstance(scores, list):
        return [rounded(value) for value in scores]
    return round(scores, 1) if isinstance(scores, float) else scores


def test_evaluate(precision):
    run_stage("evaluate", "kha-en")
    output = {name: read_json(f"scores/kha-en/{name}.json") for name in ("metrics", "test")}
    check_golden("evaluate", rounded(output) | digests("scores/kha-en", "*.csv"))


def test_papers_draw():
    output = {}
    for name in ("tiny", "random"):
        run_stage("papers", f"draw:{name}")
        output[name] = describe_corpus(f"papers/corpora/{name}")
    check_golden("papers_draw", output)


@IN_BOTH_PRECISIONS
def test_papers_train(precision):
    output = {}
    losses = []
    for experiment, run in (("tiny", "gru"), ("random", "lstm")):
        shutil.copytree(STORED / "corpus", f"papers/corpora/{experiment}")
        run_stage("papers", f"train:{run}")
        output[run], its_losses = describe_model(f"papers/models/{experiment}/{run}")
        losses += its_losses
    check_golden("papers_train", output, losses)


def test_papers_score_and_table(precision):
    for experiment, run in (("tiny", "gru"), ("random", "lstm")):
        shutil.copytree(STORED / "corpus", f"papers/corpora/{experiment}")
        shutil.copytree(STORED / "model", f"papers/models/{experiment}/{run}")
        Path(f"papers/models/{experiment}/{run}/seconds.json").write_text("90")
        run_stage("papers", f"score:{experiment}")
    scores = read_json("papers/scores/tiny.json")
    del scores["results"][0]["recipe"]  # a copy of the model's
    check_golden("papers_score", rounded(scores))
    run_stage("papers", "table")
    output = digests("papers", "results.md") | digests("papers", "curves.svg")
    check_golden("papers_table", output, made_from=["papers_score"])


def test_every_stage_has_a_golden_output():
    stages = set(read_yaml(ROOT / "dvc.yaml")["stages"])
    papers = read_yaml(ROOT / "pipeline/jodi/papers/graph.yaml")["stages"]
    assert {path.stem for path in GOLDEN.iterdir()} == stages | {f"papers_{s}" for s in papers}


def test_a_changed_output_names_the_version_to_raise(monkeypatch, tmp_path):
    def check():
        run_stage("tokenizer", "en-kha")
        output = read_json("tokenizers/en-kha/manifest.json")
        check_golden("tokenizer", output, made_from=["corpus"], folder=tmp_path)

    monkeypatch.setenv("JODI_RENEW_GOLDEN", "1")  # which must not cover the change up
    check()
    monkeypatch.setattr("jodi.corpus.tokenizer.vocab_size_for", lambda words: 650)
    with pytest.raises(AssertionError, match=r"raise `tokenizer` in behaviour\.yaml.*RENEW"):
        check()
