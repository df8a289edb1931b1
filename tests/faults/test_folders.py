import io
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import jodi
from jodi.corpus.from_files import build_from_files
from jodi_formats.artifacts import replacing
from jodi_formats.manifests.corpus import CorpusManifest
from support import ROOT, SAMPLE, lines, numbered, run

KILLED_BETWEEN_THE_RENAMES = """
import os, pathlib
from jodi_formats.artifacts import replacing
from jodi_formats.manifests.corpus import CorpusManifest
rename = pathlib.Path.rename
pathlib.Path.rename = lambda *paths: (rename(*paths), os._exit(9))
with replacing(pathlib.Path("out"), CorpusManifest):
    pass
"""


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_kill_between_the_two_renames_keeps_the_users_files(sample_corpus):
    shutil.copytree(sample_corpus, "out")
    Path("out/notes.txt").write_text("mine")
    assert run(sys.executable, "-c", KILLED_BETWEEN_THE_RENAMES, check=False).returncode == 9
    build_from_files([SAMPLE / "en-kha"], "en-kha", Path("out"))
    assert Path("out/notes.txt").read_text() == "mine"
    assert list(Path().iterdir()) == [Path("out")]


def test_a_second_writer_is_refused(sample_corpus):
    with replacing(Path("out"), CorpusManifest) as folder:
        second = run("jodi", "build", SAMPLE / "en-kha", "--pair=en-kha", "--out=out", check=False)
        CorpusManifest.read(sample_corpus).write(folder)
    assert "Another Jodi is writing" in second.stderr
    assert [path.name for path in Path("out").iterdir()] == ["manifest.json"]


@pytest.mark.parametrize(
    ("blocks", "command"),
    [
        (8, f"build {SAMPLE}/en-hi --pair en-hi --out corpus"),
        (200, "train corpus --direction en-hi --out model --steps 1"),
        (8, "export corpus --out export --format xlsx"),
        (8, "export corpus --out export --format hub"),
        (100, "export model --out export"),
    ],
    ids=["build", "train", "xlsx", "hub", "ctranslate2"],
)
def test_a_full_disk_is_one_line_and_changes_nothing(sample_corpus, sample_model, blocks, command):
    shutil.copytree(sample_corpus, "corpus")
    shutil.copytree(sample_model, "model")
    before = contents()
    # Python would leave cut .pyc files behind.
    limited = f"ulimit -f {blocks}; PYTHONDONTWRITEBYTECODE=1 jodi {command}"
    done = run("bash", "-c", limited, check=False)
    assert done.returncode == 1 and "Free some space" in done.stderr
    assert contents() == before


def test_another_models_tokenizer_is_refused(sample_model):
    shutil.copytree(sample_model, "model")
    name = "tokenizer/sentencepiece.model"
    shutil.copyfile(ROOT / "tests/formats/0.3.0/model" / name, f"model/{name}")
    with pytest.raises(jodi.JodiError, match="not the tokenizer"):
        jodi.Translator("model")


def test_an_archives_names_and_links_write_nothing():
    Path("in").mkdir()
    text, names = (
        lines(numbered(20)).encode(),
        ["../up.tsv", str(Path("root.tsv").absolute()), "a.tsv"],
    )
    with zipfile.ZipFile("in/a.zip", "w") as zipped, tarfile.open("in/a.tar", "w") as tar:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, ".."
        tar.addfile(link)
        for name in [*names, "link/through.tsv"]:
            zipped.writestr(name, text)
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text))
    before = contents()
    build_from_files([Path("in")], "en-hi", Path("out"))
    shutil.rmtree("out")
    assert contents() == before and not Path("../up.tsv").exists()
