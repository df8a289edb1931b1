"""Jodi in an environment of its own, outside the checkout, with this one's libraries."""

import json
import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from graph.driver import links_in
from jodi.config.settings import read_yaml
from support import ROOT, Built, lines, run, trim_sample


def install(way):
    """Install Jodi in a new environment, and return the variables that select it."""
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    (site,) = Path("env").resolve().glob("lib/*/site-packages")
    # A path in a .pth file brings the libraries, but not the checkout that their own .pth names.
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    if way == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", Path.cwd(), cwd=ROOT)
        (source,) = Path().glob("*.whl")
    else:
        listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
        for name in filter(lambda name: (ROOT / name).is_file(), listed.stdout.splitlines()):
            Path("repository", name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, Path("repository", name))
        run("bash", "-c", "git init && git add -A && git commit -m All", cwd="repository")
        source = f"git+{Path('repository').resolve().as_uri()}"
    offline = "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"
    run(
        "env/bin/python",
        "-m",
        "pip",
        "install",
        "--ignore-installed",
        *offline,
        source,
        PYTHONPATH="",
    )
    shutil.rmtree("repository", ignore_errors=True)
    folders = site.parents[2] / "bin", Path(sys.executable).parent, os.environ["PATH"]
    return {"PATH": os.pathsep.join(map(str, folders)), "PYTHONPATH": ""}


@pytest.mark.slow
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_sample_runs(way):
    installed_jodi = install(way)
    run("jodi", "init", "demo", "--sample", **installed_jodi)
    trim_sample("demo")
    run("dvc", "repro", cwd="demo", **installed_jodi)
    (installed,) = Path("env").resolve().glob("lib/*/site-packages/jodi")
    where = run("python", "-c", "import jodi; print(jodi.__file__)", **installed_jodi).stdout
    assert Path(where).parent == installed
    assert (installed / "serve/page/index.html").exists()
    assert [path.name for path in installed.parent.glob("*.pth")] == ["libraries.pth"]
    assert links_in("demo") == []
    assert json.loads(Path("demo/scores/en-kha/metrics.json").read_text())["pairs"] > 0


def test_a_fifth_language_by_the_manual():
    manual = (ROOT / "docs/languages.md").read_text()
    rows, commands = (re.search(rf"(?s)```{kind}\n(.*?)```", manual)[1] for kind in ("yaml", "sh"))
    run("jodi", "init", "demo", "--sample")
    trim_sample("demo")
    params = read_yaml(Path("demo/params.yaml"))
    for section, entries in (
        YAML(typ="safe")
        .load(rows.replace("effort: 1", "steps: 30, width: 64, validations: 1"))
        .items()
    ):
        params[section] = params[section] | entries
    Path("demo/params.yaml").write_text(json.dumps(params))
    pairs = [(f"This is page {n}.", f"இது பக்கம் {n}.") for n in range(80)]
    Path("demo/tamil.csv").write_text(lines([("English", "Tamil"), *pairs], "{},{}\n"))
    said = run("bash", "-e", "-o", "pipefail", "-c", commands, cwd="demo").stdout
    assert sorted(Built.read(Path("demo/corpora/en-ta")).pairs()) == sorted(pairs)
    assert "பக்கம்" in said.splitlines()[-1]


def test_no_page_or_message_replaces_the_editable_install():
    """Without -e, pip copies the code, and an edit to the checkout then has no effect."""
    names = run("git", "ls-files", "*.md", "Makefile", "pipeline", "trainer", cwd=ROOT).stdout
    copying = re.compile(
        r"""pip install (?:(?!-e\b|--editable)[^\n`])*?(?<![\w/])['"]?\.[\['"\s`]"""
    )
    assert copying.search("pip install '.[serve]'") and copying.search("pip install -U .\n")
    found = [name for name in names.splitlines() if copying.search((ROOT / name).read_text())]
    assert set(found) <= {"CHANGELOG.md"}  # which may warn of it
