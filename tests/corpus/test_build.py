from pathlib import Path

import pytest

from jodi import JodiError
from jodi.corpus.build import build_corpus
from jodi.corpus.from_files import build_from_files
from jodi.corpus.settings import CorpusSettings
from jodi.text.languages import find_pair
from jodi_formats.manifests.corpus import SourceRecord
from support import SAMPLE, Built, numbered, part


def write(name, pairs):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{en}\t{other}\n" for en, other in pairs))
    return Path(name)


def test_awkward_sentences_are_stored_as_typed():
    pairs = [
        ("None", "कोई नहीं"),
        ("NA", "लागू नहीं"),
        ("007", "००७"),
        ('"Hi," he said.', '"नमस्ते," उसने कहा।'),
        ("It costs Rs. 2,50,000.", "इसकी कीमत 2,50,000 रुपये है।"),
    ]
    build_from_files([write("x.tsv", pairs)], "en-hi", Path("out"))
    assert sorted(Built.read(Path("out")).pairs()) == sorted(pairs)


def test_a_failed_build_keeps_the_earlier_corpus():
    earlier = build_from_files([write("x.tsv", numbered(50))], "en-hi", Path("out"))
    with pytest.raises(JodiError, match=r"x\.tsv.*2 rejected as empty.*UTF-8"):
        build_from_files([write("x.tsv", [("Hello", "...")] * 2)], "en-hi", Path("out"))
    assert Built.read(Path("out")).manifest == earlier
    assert sorted(path.name for path in Path().iterdir()) == ["out", "x.tsv"]


def test_a_given_set_with_a_stray_tab_is_refused():
    test = write("test.tsv", [*numbered(3), ("One\ttwo", "एक दो")])
    with pytest.raises(JodiError, match=r"test\.tsv, line 4"):
        build_from_files([write("x.tsv", numbered(50))], "en-hi", Path("out"), test=[test])


def test_a_folder_that_jodi_did_not_make_is_left_alone():
    notes = write("mine/notes.tsv", numbered(1))
    with pytest.raises(JodiError, match="left alone"):
        build_from_files([write("x.tsv", numbered(50))], "en-hi", Path("mine"))
    assert notes.exists()


def test_a_users_file_inside_a_corpus_survives_a_rebuild():
    build_from_files([write("x.tsv", numbered(50))], "en-hi", Path("out"))
    notes = write("out/notes.tsv", numbered(1))
    build_from_files([write("x.tsv", numbered(60))], "en-hi", Path("out"))
    assert notes.exists()
    assert Built.read(Path("out")).manifest.rows_read == 60


def test_a_corpus_built_inside_its_input_folder_is_not_read_back():
    write("data/x.tsv", numbered(50))
    first, second = (build_from_files([Path("data")], "en-hi", Path("data/out")) for _ in "12")
    assert first == second


@pytest.mark.parametrize(
    ("pair", "settings", "message"),
    [
        ("hi-en", {}, "Choose from en-hi"),
        ("en-hi", {"split": "70/30"}, "'80/20' or '90/10'"),
        ("en-hi", {"max_word": 3}, "no setting max_word"),
    ],
)
def test_bad_settings(pair, settings, message):
    with pytest.raises(JodiError, match=message):
        build_from_files([write("x.tsv", numbered(50))], pair, Path("out"), **settings)


def test_a_row_in_params_adds_a_language():
    Path("params.yaml").write_text("languages:\n  ta: {name: Tamil, script: Tamil, indic_nlp: ta}")
    pairs = [(f"Page {n}", f"பக்கம்: {n}") for n in range(30)]
    build_from_files([write("x.tsv", [*pairs, ("Water", "पानी")])], "en-ta", Path("out"))
    built = Built.read(Path("out"))
    assert sorted(built.pairs()) == sorted(pairs)
    assert built.reasons("x.tsv") == {31: "wrong_script"}


@pytest.mark.parametrize(
    ("pair", "least"), [("en-hinglish", 950), ("en-hi", 280), ("en-te", 270), ("en-kha", 120)]
)
def test_the_sample_is_labelled_and_has_faults_to_catch(pair, least):
    manifest = build_from_files([SAMPLE / pair], pair, Path("out"))
    assert manifest.sample
    assert sum(manifest.kept.values()) >= least
    assert {"duplicate", "empty", "untranslated"} <= set(manifest.rejected)


def test_the_sample_never_joins_a_declared_source():
    parts = [part(numbered(50)), part(numbered(5), "contributions/jodi-sample-everyday.tsv")]
    sources = [SourceRecord(name="iitb", files=[])]
    with pytest.raises(JodiError, match="never enters a real corpus"):
        build_corpus(parts, find_pair("en-hi"), CorpusSettings(), Path("out"), sources)
