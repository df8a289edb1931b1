"""A command finds the workspace around it, and refuses a misspelt section of its params.yaml."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import jodi
from jodi import JodiError
from jodi.corpus.check import check_files
from jodi.corpus.diff import diff_corpora
from jodi.corpus.from_files import build_from_files
from jodi.graph.behaviour import describe_mismatch
from jodi.graph.overview import show_workspace
from jodi.graph.papers import run_papers
from jodi.graph.stages import corpus, plan, run_stage
from jodi.graph.upgrade import upgrade_workspace
from jodi.graph.workspace import prepare_workspace
from support import ROOT, lines, numbered

PARAMS = """
pairs: {en-hi: {max_words: 5}}
languages: {ta: {name: Tamil, script: Tamil}}
"""


@pytest.fixture
def workspace(tmp_path):
    for name in ("dvc.yaml", "behaviour.yaml"):
        shutil.copyfile(ROOT / name, name)
    Path("params.yaml").write_text(PARAMS)
    Path("corpora/contributions/en-hi").mkdir(parents=True)
    Path("corpora/contributions/en-hi/old.tsv").write_text(lines(numbered(30)))
    return tmp_path


@pytest.mark.parametrize("place", ["corpora/contributions", "papers", "tokenizers"])
def test_commands_in_a_subfolder_use_the_workspace(workspace, place, monkeypatch, capsys):
    corpus.run("en-hi")
    run_papers([], set_up_only=True)  # which has a dvc.yaml and a params.yaml of its own
    Path("tokenizers/en-hi").mkdir(parents=True)
    Path("tokenizers/en-hi/manifest.json").write_text('{"kind": "jodi-tokenizer"}')
    monkeypatch.chdir(place)
    Path("new.tsv").write_text(lines([*numbered(2, 29), ("One two three four five six", "छह तक")]))
    (file,) = check_files([Path("new.tsv")], "en-hi")["files"]
    assert file["rejected"] == {"already_in_corpus": 1, "too_long": 1}
    Path("tamil.tsv").write_text(lines((f"Page {n}", f"பக்கம் {n}") for n in range(20)))
    assert build_from_files([Path("tamil.tsv")], "en-ta", Path("out")).rows_read == 20
    assert sum(jodi.load("en-hi").num_rows.values()) == 30
    assert [change["added"]["pairs"] for change in diff_corpora(str(workspace), ".")] == [0]
    run_papers([], set_up_only=True)
    assert not Path("papers").exists()
    capsys.readouterr()
    show_workspace(Path())
    assert "en-hi" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("section", "remedy"),
    [("romanized", "mean romanised?"), ("Downloads", "mean downloads?"), ("7", "Use pairs, ")],
)
def test_a_misspelt_section_stops_the_graph_and_one_shot_commands(workspace, section, remedy):
    Path("params.yaml").write_text(f"{PARAMS}{section}: {{}}")
    files = [Path("corpora/contributions/en-hi")]
    for command in (
        plan.run,
        lambda: check_files(files, "en-hi"),
        lambda: build_from_files(files, "en-hi", Path("out")),
    ):
        with pytest.raises(JodiError, match=f"no section {section}. .*{re.escape(remedy)}"):
            command()


@pytest.mark.parametrize(
    "text", ["train: {rate: 1}", "languages: [python]", "pairs: {en-hi: 3}", "- a", "a: [", ""]
)
def test_another_programs_params_outside_a_workspace_are_not_refused(text):
    Path("params.yaml").write_text(text)
    Path("x.tsv").write_text(lines(numbered(5)))
    assert check_files([Path("x.tsv")], "en-hi")["usable"]


@pytest.mark.parametrize("command", [prepare_workspace, upgrade_workspace])
def test_a_checkout_that_runs_other_code_is_told_to_install_its_own(workspace, command):
    Path("pipeline/jodi").mkdir(parents=True)
    Path("pyproject.toml").touch()
    Path("behaviour.yaml").write_text("train: 99")
    with pytest.raises(JodiError) as refusal:
        command(workspace)
    step = shlex.split(str(refusal.value).rpartition("run: ")[2])
    assert step == [sys.executable, "-m", "pip", "install", "-e", "."]
    assert Path("behaviour.yaml").read_text() == "train: 99"


@pytest.mark.parametrize(
    ("versions", "remedy"),
    [
        ("train: 99", "later release of Jodi. Install that release"),
        ("train: 0", "earlier release"),
        ("", "earlier release"),
        ("<<<<<<< HEAD\ntrain: [", "earlier release"),
    ],
)
def test_no_stage_runs_under_other_behaviour_versions(workspace, versions, remedy):
    Path("behaviour.yaml").write_text(versions)
    with pytest.raises(JodiError, match=f"{remedy}.*`jodi init . --upgrade`"):
        run_stage("corpus", "en-hi")
    assert not Path("corpora/en-hi").exists()
    assert upgrade_workspace(workspace) is None
    run_stage("corpus", "en-hi")
    assert Path("corpora/en-hi").exists()


def test_only_the_numbers_of_the_behaviour_file_count(workspace):
    text = Path("behaviour.yaml").read_text()
    Path("behaviour.yaml").write_text(f"# My note.\n{text}", newline="\r\n")
    assert describe_mismatch(workspace) is None
