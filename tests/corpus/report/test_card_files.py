"""A card that the user has edited is never replaced, and the current one is always at hand."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jodi.corpus.build import build_corpus
from jodi.corpus.report.card_files import MARK, save_card
from jodi.corpus.settings import CorpusSettings
from jodi.export.corpus import export_corpus
from jodi.text.languages import find_pair
from jodi_formats.artifacts import replacing
from jodi_formats.manifests.corpus import CorpusManifest
from support import numbered, part

# Written by release 0.4.0, whose cards have no checksum. Never make these again.
STORED = Path(__file__).with_name("0.4.0")
README, BESIDE = Path("out/README.md"), Path("out/dataset-card.md")
EDITS = {
    "added": lambda card: card + "\n## मेरे शब्द\n".encode(),
    "changed": lambda card: card.replace(b"license: ", b"license: mit # not "),
    "shortened": lambda card: card.partition(b"## Licence")[0],
    "other-encoding": lambda card: card + "Khasi has ï.".encode("cp1252"),
    "emptied": lambda card: b"",
}


@pytest.fixture(params=["corpus", "export"])
def write(request):
    """Write ./out again, with so many pairs, and return the corpus's version."""

    def write(pairs, licence="CC0"):
        folder = Path("out" if request.param == "corpus" else "corpus")
        terms = CorpusSettings(contributions={"licence": licence})
        manifest = build_corpus([part(numbered(pairs))], find_pair("en-hi"), terms, folder)
        if request.param == "export":
            export_corpus(folder, Path("out"), "hub")
        return manifest.version

    write.stored = STORED / request.param
    return write


@pytest.mark.parametrize(
    ("is_old", "edit"), [(False, "added"), (False, "changed"), *((True, edit) for edit in EDITS)]
)
def test_an_edited_card_stays_and_the_current_one_is_named(write, is_old, edit, caplog):
    if is_old:
        shutil.copytree(write.stored, "out")
    else:
        write(20)
    edited = EDITS[edit](README.read_bytes())
    README.write_bytes(edited)
    version = write(30, "CC BY-NC 4.0")
    assert README.read_bytes() == edited
    assert version in BESIDE.read_text() and "license: cc-by-nc-4.0" in BESIDE.read_text()
    assert f"The current card is {BESIDE}" in caplog.text and "out of date" in caplog.text


def test_an_unedited_card_is_replaced_whichever_release_wrote_it(write, caplog):
    shutil.copytree(write.stored, "out")
    assert write(20) in README.read_text()
    README.write_bytes(README.read_bytes().replace(b"\n", b"\r\n"))  # as git may check it out
    assert write(30) in README.read_text()
    assert not BESIDE.exists() and not caplog.text


def test_an_edited_card_that_is_current_is_not_called_out_of_date(write, caplog):
    write(20)
    README.write_text(README.read_text() + "\nOur thanks to the Monday group.\n")
    write(20)
    assert "has your edits" in caplog.text and "out of date" not in caplog.text


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["edit", "delete", "copy"]), st.integers(0, 3))))
def test_whatever_is_done_to_the_cards_no_edit_is_lost_and_none_of_jodis_is_stale(steps):
    out, manifest = Path("out"), CorpusManifest.read(STORED / "corpus")
    shutil.rmtree(out, ignore_errors=True)

    def save(figure):
        with replacing(out, CorpusManifest) as folder:
            save_card(f"{MARK}\n{figure} pairs\n", folder, out, lambda text: False)
            manifest.write(folder)

    def cards(edited):
        texts = {path: path.read_text() for path in out.glob("*.md")}
        return {path: text for path, text in texts.items() if ("Mine" in text) == edited}

    save(0)
    for figure, (action, at) in enumerate(steps[:6], start=1):
        paths = sorted(out.glob("*.md"))
        path = paths[at % len(paths)]
        if action == "edit":
            path.write_text(path.read_text() + "Mine")
        elif action == "copy":
            README.write_text(path.read_text())
        else:
            path.unlink()
        edited = cards(edited=True)
        save(figure)
        assert cards(edited=True) == edited and README.exists()
        assert {text.splitlines()[1] for text in cards(edited=False).values()} == {
            f"{figure} pairs"
        }
