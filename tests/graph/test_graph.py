"""The real graph under real DVC, with tiny models, in workspaces made from the built wheel."""

import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter

from graph.driver import Workspace, contents, links_in
from jodi.config.settings import read_yaml
from jodi.graph.overview import show_workspace
from jodi.graph.upgrade import upgrade_workspace
from jodi_formats.manifests.model import ModelManifest
from support import ROOT, SAMPLE, lines, numbered, run

PARAMS = """
pairs:
  en-hi: {split: 80/20}
  en-hinglish: {split: 90/10}
sources:
  pages: {pair: en-hi, type: url, url: "https://example.org/pages.tsv"}
local_sources:
  mine: {pair: en-hi, path: mine.tsv}
  asked: {pair: en-hi, path: corpora/local/asked}
languages: {}
tokenizers:
  en-hi: {}
  en-hinglish: {}
models:
  hinglish-en: {corpus: en-hinglish, steps: 4, width: 32, feed_forward: 32, validations: 2,
    encoder_layers: 1, decoder_layers: 1, beam: 1}
"""
DERIVED = """languages: {}
romanised: {en-typed: {corpus: en-hinglish, hindi: en-hi}}
back_translated: {en-back: {corpus: en-typed, model: hinglish-en, text: mono.txt}}
mixes: {all: {corpus: en-back, add: en-hi}}
"""
MODEL = {"train@hinglish-en", "evaluate@hinglish-en"}
HINGLISH = {"corpus@en-hinglish", "tokenizer@en-hinglish", *MODEL}
HINDI = {"corpus@en-hi", "tokenizer@en-hi"}
CORPORA = {"corpus@en-hi", "corpus@en-hinglish"}
LOCAL = {"local@mine", "local@asked"}
CONTRIBUTIONS = "corpora/contributions/en-hinglish"
ASKED = "corpora/local/asked/ravi-9123456789.tsv"
CALL = ("Call me on 98765 43210.", "मुझे 98765 43210 पर कॉल करो।")


def leaks(*folders):
    """The files that hold a local source's numbers, also in compressed columns."""
    found = []
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        content = path.read_bytes()
        if content.startswith(b"PAR1"):
            content = pl.read_parquet(content).write_csv().encode()
        if re.search(b"98765 43210|9123456789", bytes(path) + content):
            found.append(path)
    return found


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder into which the wheel is unpacked."""
    base = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", base, cwd=ROOT)
    zipfile.ZipFile(next(base.glob("*.whl"))).extractall(base / "site")
    return base / "site"


@pytest.fixture(scope="module")
def built(site, tmp_path_factory):
    base = tmp_path_factory.mktemp("graph")
    (base / "mirror/example.org").mkdir(parents=True)
    (base / "mirror/example.org/pages.tsv").write_text(lines(numbered(60)))
    run("jodi", "init", base / "work space", PYTHONPATH=site)
    workspace = Workspace(base / "work space", {"PYTHONPATH": site, "JODI_MIRROR": base / "mirror"})
    (workspace.root / "params.yaml").write_text(PARAMS)
    (workspace.root / "mine.tsv").write_text(lines([*numbered(20, 100), CALL]))
    (workspace.root / ASKED).parent.mkdir(parents=True)
    (workspace.root / ASKED).write_text(lines(numbered(20, 200)))
    shutil.copy(SAMPLE / "en-hinglish/jodi-sample-home.txt", workspace.root / CONTRIBUTIONS)
    assert workspace.repro_as_a_user("corpus") == {"plan", "download@pages", *LOCAL, *CORPORA}
    assert workspace.repro() == (HINDI | HINGLISH) - CORPORA
    workspace.commit()
    return workspace


@pytest.fixture
def workspace(built, tmp_path):
    shutil.copytree(built.root, tmp_path / "copy")
    return Workspace(tmp_path / "copy", dict(built.variables))


def test_the_wheel_holds_three_packages_and_carries_the_checkouts_graph(site, built):
    claimed = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert claimed == {"jodi", "jodi_formats", "jodi_trainer"}
    for name in ("dvc.yaml", "behaviour.yaml"):
        assert (built.root / name).read_bytes() == (ROOT / name).read_bytes()
    assert links_in(built.root) == []


def test_a_second_run_does_nothing(built):
    assert built.repro_as_a_user() == built.stale() == set()
    assert built.run("git", "status", "--short").stdout == ""


def test_git_holds_no_artifact_no_local_source_and_no_path_of_this_machine(site, built):
    tracked = built.run("git", "ls-files").stdout.splitlines()
    assert not [name for name in tracked if re.search(r"parquet|safetensors|^pipeline", name)]
    assert not re.search("98765 43210|9123456789", built.run("git", "log", "--patch").stdout)
    assert str(site.parents[1]) not in (built.root / "dvc.lock").read_text()


def test_dvc_does_not_phone_home(built):
    for root in (built.root, ROOT):
        config = (root / ".dvc/config").read_text()
        assert "analytics = false" in config and "check_update = false" in config


def test_scores_curves_and_the_tour(workspace, capsys):
    assert re.search(r"chrf\+\+[\s\S]*hinglish-en", workspace.run("dvc", "metrics", "show").stdout)
    workspace.run("dvc", "plots", "show")
    assert "validation_loss" in (workspace.root / "dvc_plots/index.html").read_text()
    show_workspace(workspace.root)
    tour = capsys.readouterr().out
    assert "untranslated (contributions/jodi-sample-home.txt:" in tour and "model:" in tour


def test_a_new_file_reruns_its_pair_and_history_comes_back_through_a_remote(workspace, tmp_path):
    model = Path("models/hinglish-en/model.safetensors")

    def state(place):
        return place.corpus("en-hinglish").manifest.version, (place.root / model).read_bytes()

    workspace.run("dvc", "remote", "add", "--default", "store", tmp_path / "store")
    workspace.commit()
    before = state(workspace)
    rows = "".join(f"I have {n} books.|Mere paas {n} kitaabein hain.\n" for n in range(30))
    (workspace.root / CONTRIBUTIONS / "new.txt").write_text(rows)
    assert workspace.repro() == HINGLISH
    after = state(workspace)
    assert before[0] != after[0] and before[1] != after[1]
    workspace.commit()
    workspace.run("dvc", "push", "--run-cache")
    assert leaks(workspace.root / "corpora/raw", workspace.root / ".dvc", tmp_path / "store") == []
    changes = workspace.run("jodi", "diff", "HEAD~", "HEAD").stdout
    assert "en-hi: no change" in changes and "added 30" in changes
    assert "contributions/new.txt: train" in changes and "hinglish-en: up to date" in changes

    workspace.run("git", "clone", ".", tmp_path / "clone")
    clone = Workspace(tmp_path / "clone", workspace.variables | {"JODI_MIRROR": "no-mirror"})
    clone.run("dvc", "pull")
    assert state(clone) == after
    assert clone.repro() == {"plan", *LOCAL}  # without their files, they keep the pulled rows
    assert clone.stale() == set()
    assert clone.run("git", "status", "--short").stdout == " M dvc.lock\n"
    assert (
        "does not have the en-hinglish corpus"
        in clone.run("jodi", "diff", "HEAD~", check=False).stderr
    )

    workspace.run("git", "checkout", "HEAD~")
    workspace.run("dvc", "checkout")
    assert state(workspace) == before
    assert workspace.stale() == set()


def test_a_retrain_can_continue_and_shows_the_old_score_beside_the_new(workspace):
    workspace.edit("params.yaml", "steps: 4", "steps: 4, continue: true")
    rows = "".join(f"I have {n} books.|Mere paas {n} kitaabein hain.\n" for n in range(30))
    (workspace.root / CONTRIBUTIONS / "new.txt").write_text(rows)
    before = workspace.corpus("en-hinglish").manifest.version
    assert workspace.repro() == {"plan", *HINGLISH}
    manifest = json.loads((workspace.root / "models/hinglish-en/manifest.json").read_text())
    assert manifest["continued_from"]["corpus_version"] == before
    assert re.search(r"new_chrf.*old_chrf", workspace.run("dvc", "metrics", "show").stdout)
    continued = contents(workspace.root / "models")
    assert Path("hinglish-en/retrain.json") in continued
    (workspace.root / "dvc.lock").unlink()
    workspace.repro("train")
    assert contents(workspace.root / "models") == continued


def test_derived_corpora_chain_and_follow_what_they_are_made_from(workspace, capsys):
    folder = workspace.root / CONTRIBUTIONS
    (folder / "jodi-sample-home.txt").rename(folder / "home.txt")  # the sample joins no real corpus
    (workspace.root / "mono.txt").write_text("Aaj mausam accha hai\nWo ghar gaya\n")
    workspace.edit("params.yaml", "languages: {}", DERIVED)
    workspace.edit("params.yaml", "en-hi: {}", "all: {}")
    model = "en-hinglish: {corpus: all, steps: 2, width: 32, validations: 1, beam: 1}"
    workspace.edit("params.yaml", "models:", f"models:\n  {model}")
    last = {"back_translate@en-back", "mix@all", "tokenizer@all"}
    assert workspace.repro() >= {"romanise@en-typed", *last, "evaluate@en-hinglish"}
    origins = workspace.corpus("all").manifest.origins
    made = {name.partition("/")[0] for name, origin in origins.items() if origin.synthetic}
    assert made == {"romanised", "back-translated"}
    show_workspace(workspace.root)
    assert "Model en-hinglish" in capsys.readouterr().out
    assert "models/en-hinglish: up to date" in workspace.run("jodi", "diff", "HEAD").stdout
    workspace.edit("mono.txt", "Aaj", "Kal")
    assert workspace.stale() == {"back_translate@en-back"}


def test_a_spelling_map_outdates_its_pairs_model(workspace):
    (workspace.root / CONTRIBUTIONS / "spelling.yaml").write_text("nahin: [nahi]")
    assert workspace.repro("corpus") == {"corpus@en-hinglish"}
    changes = workspace.run("jodi", "diff", "HEAD", "--pair", "en-hinglish").stdout
    assert "models/hinglish-en: out of date, trained on the old version" in changes
    assert workspace.stale() >= {"tokenizer@en-hinglish", "train@hinglish-en"}


def test_only_local_text_is_masked_and_a_sources_terms_reach_the_card(workspace):
    workspace.edit("mine.tsv", "page 100.", "page 9876543210.")
    workspace.edit(
        "params.yaml", "type: url", "licence: CC BY 4.0, credit: Us, score: true, type: url"
    )
    workspace.repro("corpus")
    origins = workspace.corpus("en-hi").manifest.origins
    assert [(o.source, o.masked) for o in origins.values()] == [
        ("asked", 0),
        ("mine", 2),
        ("pages", 0),
    ]
    assert (
        "| pages | 60 | CC BY 4.0 | Us |"
        in (workspace.root / "corpora/en-hi/README.md").read_text()
    )


def test_a_file_of_rejected_rows_retrains_nothing(workspace):
    (workspace.root / CONTRIBUTIONS / "new.txt").write_text("Good night|Good night\n")
    assert workspace.repro() == {"corpus@en-hinglish"}


@pytest.mark.parametrize(
    ("file", "old", "new", "stages"),
    [
        ("params.yaml", "80/20", "90/10", {"plan", *HINDI}),
        ("params.yaml", "steps: 4", "steps: 2", {"plan", *MODEL}),
        ("params.yaml", "en-hi: {}", "en-hi: {vocab_size: 400}", {"plan", "tokenizer@en-hi"}),
        ("params.yaml", "languages: {}", "languages: {ta: {name: T, script: Tamil}}", {"plan"}),
        (
            "params.yaml",
            "type: url",
            "refresh: 1, type: url",
            {"plan", "download@pages", "corpus@en-hi"},
        ),
        ("mine.tsv", "page 100", "leaf 100", {"local@mine", *HINDI}),
    ],
)
def test_a_change_reruns_exactly_what_it_affects(workspace, file, old, new, stages):
    workspace.edit(file, old, new)
    assert workspace.repro() == stages


def test_a_new_language_and_its_spreadsheet_need_only_params(workspace):
    with xlsxwriter.Workbook(workspace.root / "tamil.xlsx") as book:
        sheet = book.add_worksheet()
        for n in range(40):
            sheet.write_row(n, 0, [f"Page {n}", f"பக்கம் {n}"])
    for section, entry in {
        "pairs:": "en-ta: {}",
        "local_sources:": "sheet: {pair: en-ta, path: tamil.xlsx}",
    }.items():
        workspace.edit("params.yaml", section, f"{section}\n  {entry}")
    workspace.edit("params.yaml", "languages: {}", "languages: {ta: {name: Tamil, script: Tamil}}")
    assert workspace.repro() == {"plan", "local@sheet", "corpus@en-ta"}
    assert len(workspace.corpus("en-ta").pairs()) == 40


def test_a_removed_source_leaves_the_corpus(workspace):
    workspace.edit("params.yaml", "\n  mine: {pair: en-hi, path: mine.tsv}", "")
    assert workspace.repro("corpus") == {"plan", "corpus@en-hi"}
    assert list(workspace.corpus("en-hi").manifest.origins) == [
        "asked/ravi-[phone].tsv",
        "pages/pages.tsv",
    ]


def test_a_failed_stage_keeps_what_was_there(workspace):
    before = workspace.corpus("en-hi").manifest
    (workspace.root / "corpora/contributions/en-hi/bad.xlsx").write_text("text")
    assert "bad.xlsx is not a readable" in workspace.run("dvc", "repro", check=False).stderr
    workspace.edit("params.yaml", "pages.tsv", "gone.tsv")
    assert "earlier copy" in workspace.run("dvc", "repro", check=False).stderr
    workspace.edit("params.yaml", "languages: {}", "languages: {}\nmixs: {}")
    assert "Did you mean mixes?" in workspace.run("dvc", "repro", check=False).stderr
    assert workspace.corpus("en-hi").manifest == before
    assert (workspace.root / "corpora/raw/en-hi/pages/pages.tsv").exists()


@pytest.mark.parametrize(
    ("behaviour", "stages"),
    [
        ("plan", {"plan"}),
        ("download", {"download@pages"}),
        ("local", LOCAL),
        ("reading", LOCAL | CORPORA),
        ("corpus", CORPORA),
        ("tokenizer", {"tokenizer@en-hi", "tokenizer@en-hinglish"}),
        ("train", {"train@hinglish-en"}),
        ("translating", {"evaluate@hinglish-en"}),
        ("evaluate", {"evaluate@hinglish-en"}),
        ("papers_train", set()),
    ],
)
def test_a_behaviour_version_is_seen_by_its_stages(workspace, behaviour, stages):
    raise_version(workspace.root / "behaviour.yaml", behaviour)
    assert workspace.stale() == stages


def raise_version(path, name):
    number = read_yaml(path)[name]
    path.write_text(path.read_text().replace(f"\n{name}: {number}", f"\n{name}: {number + 1}"))


def tidy_the_code(package, root):
    """Add a comment to every module, and move the one that the tokenizer stage calls."""
    (package / "corpus/tokenizer.py").rename(package / "corpus/moved.py")
    for module in root.rglob("*.py"):
        text = module.read_text().replace("jodi.corpus.tokenizer", "jodi.corpus.moved")
        module.write_text(f"{text}# A new comment.\n")


def test_a_new_release_reruns_only_what_its_versions_say(workspace, site, tmp_path):
    release = shutil.copytree(site, tmp_path / "release")
    workspace.variables["PYTHONPATH"] = release
    tidy_the_code(release / "jodi", release)
    assert workspace.repro_as_a_user() == set()

    raise_version(release / "jodi/template/behaviour.yaml", "train")
    lock = (workspace.root / "dvc.lock").read_bytes()
    refused = workspace.run("dvc", "repro", "--force", "-s", "train", check=False)
    assert refused.returncode and "Run `jodi init . --upgrade`" in refused.stderr
    assert (workspace.root / "dvc.lock").read_bytes() == lock
    workspace.run("jodi", "init", ".", "--upgrade")
    assert workspace.run("git", "status", "--short").stdout == " M behaviour.yaml\n"
    output = workspace.run("dvc", "repro").stdout
    assert set(re.findall("Running stage '(.+)'", output)) == MODEL and "Keeping" not in output


def test_the_checkout_reruns_only_what_its_versions_say(workspace):
    ignored = shutil.ignore_patterns("__pycache__")
    roots = [
        shutil.copytree(ROOT / name, workspace.root / name, ignore=ignored)
        for name in ("pipeline", "trainer")
    ]
    shutil.copy(ROOT / "pyproject.toml", workspace.root)
    workspace.variables["PYTHONPATH"] = os.pathsep.join(map(str, roots))
    tidy_the_code(roots[0] / "jodi", workspace.root)
    assert workspace.repro_as_a_user() == set()

    # The new behaviour gives another tokenizer, so the model that uses it is out of date too.
    workspace.edit("pipeline/jodi/corpus/moved.py", "byte_fallback=True", "byte_fallback=False")
    raise_version(workspace.root / "behaviour.yaml", "tokenizer")
    assert workspace.repro_as_a_user("tokenizer@en-hinglish") == {"tokenizer@en-hinglish"}
    assert workspace.stale() == {"tokenizer@en-hi", "train@hinglish-en"}


@pytest.mark.parametrize("kept", [0, 0.5], ids=["emptied", "cut short"])
def test_a_broken_lock_is_deleted_and_nothing_is_lost(workspace, kept, capsys):
    workspace.variables["JODI_MIRROR"] = "no-mirror"
    (workspace.root / "mine.tsv").unlink()  # its stored rows have to do
    lock = workspace.root / "dvc.lock"
    lock.write_text(lock.read_text()[: int(kept * len(lock.read_text()))])
    folders = ("corpora/raw", "corpora/en-hi", "tokenizers", "models", "scores")
    before = [contents(workspace.root / folder) for folder in folders]
    upgrade_workspace(workspace.root)  # which also reads the lock
    lock.unlink()
    assert workspace.repro() == {"plan", "download@pages", *LOCAL, *HINDI, *HINGLISH}
    assert "Keeping models/hinglish-en" in capsys.readouterr().out
    assert [contents(workspace.root / folder) for folder in folders] == before
    assert workspace.stale() == set()


def test_without_a_lock_no_stale_model_passes_for_a_current_one(workspace):
    (workspace.root / "dvc.lock").unlink()
    workspace.edit("params.yaml", "steps: 4", "steps: 2")
    workspace.repro("train")
    assert ModelManifest.read(workspace.root / "models/hinglish-en").recipe.steps == 2


def test_init_changes_nothing_that_is_there(workspace):
    workspace.run("jodi", "init", ".")
    assert workspace.run("git", "status", "--short").stdout == ""
    Path("other").mkdir()
    Path("other/params.yaml").write_text("mine: 1")
    assert "already has a params.yaml" in run("jodi", "init", "other", check=False).stderr
    assert [path.name for path in Path("other").iterdir()] == ["params.yaml"]
