import json
from pathlib import Path

import pytest

from jodi import JodiError
from jodi.corpus.check import check_files, has_faults
from jodi.corpus.from_files import build_from_files
from jodi.corpus.report.advice import describe_check
from support import ROOT, SAMPLE, Built, lines, made_up_pairs, numbered, run

FILE = """\
My sentences

Hinglish|English
Tum kaise ho?|How are you?
tum kaise ho ?|how are you?
Aaj chhutti hai|
Good night|Good night
Mujhe 98765 43210 pe call karo.|Call me on 98765 43210.
ab mujhe neend aa rahi hai|I am feeling sleepy now.
What are you doing?|Tum kya kar rahe ho?
Mera naam kya hai?|What is my name?
Tum kahan ho?|Where are you?
"""


def check(*arguments):
    return run("jodi", "check", *arguments, "--pair", "en-hinglish", check=False)


def problems(result):
    return [(p["line"], p["reason"]) for file in result["files"] for p in file["problems"]]


def test_each_problem_has_its_line_and_a_remedy():
    Path("x.txt").write_text(FILE)
    build_from_files([SAMPLE / "en-hinglish"], "en-hinglish", Path("corpus"))
    done = check("x.txt", "--corpus", "corpus", "--json")
    (file,) = json.loads(done.stdout)["files"]
    assert done.returncode == 0 and "43210" not in done.stdout
    assert file["columns"] == {"en": "column 2 (English)", "hinglish": "column 1 (Hinglish)"}
    found = {p["line"]: p["reason"] for p in file["problems"] if p["reason"] != "leak"}
    assert found.items() >= {
        6: "empty", 7: "untranslated", 8: "personal_data", 9: "already_in_corpus",
        10: "wrong_language",
    }.items()  # fmt: skip
    assert file["read"] == 9 == file["accepted"] + sum(file["rejected"].values())
    assert all(problem["remedy"] for problem in file["problems"]) and file["scores"]


def test_the_plain_answer_and_strict():
    Path("x.txt").write_text(FILE)
    done = check("x.txt", "--strict")
    assert done.returncode == 1
    for expected in (
        "x.txt: usable",
        "line 7: Good night",
        "Translate it",
        "same as x.txt, line 4",
    ):
        assert expected in done.stdout


def test_one_bad_file_fails_the_check_and_the_others_are_still_read():
    Path("in").mkdir()
    Path("in/good.txt").write_text(FILE)
    Path("in/empty-sides.txt").write_text("English|Hinglish\nHow are you?|...\nGo|!\n")
    for name in ("bad.xlsx", "bad.zip", "alone.en"):
        Path("in", name).write_text("text")
    done = check("in", "--json")
    usable = {file["file"]: file["usable"] for file in json.loads(done.stdout)["files"]}
    assert done.returncode == 1
    assert [name for name in usable if usable[name]] == ["good.txt"] and len(usable) == 5


def test_a_slip_that_the_build_mends_is_a_fault_but_leaves_the_file_usable():
    english, hindi = zip(*made_up_pairs(600), strict=True)
    Path("x.en").write_text("\n".join(english))
    Path("x.hi").write_text("\n".join([*hindi[:300], "एक और", *hindi[300:-1]]))
    result = check_files([Path("x.en"), Path("x.hi")], "en-hi")
    assert result["usable"] and has_faults(result)
    assert "to 600 are misaligned: each translation is 1 row below" in describe_check(result)


def test_a_stretch_that_cannot_be_mended_makes_a_file_unusable():
    english, hindi = zip(*made_up_pairs(900), strict=True)
    Path("x.tsv").write_text(lines(zip(english[:600], hindi[:300] + hindi[600:], strict=True)))
    result = check_files([Path("x.tsv")], "en-hi")
    assert not result["usable"] and "the sides are unrelated" in describe_check(result)


def test_it_foretells_the_build():
    result = check_files([SAMPLE / "en-hinglish"], "en-hinglish")
    build_from_files([SAMPLE / "en-hinglish"], "en-hinglish", Path("out"))
    for file in result["files"]:
        foretold = {p["line"]: p["reason"] for p in file["problems"] if p["rejected"]}
        assert foretold == Built.read(Path("out")).reasons(file["file"]) != {}


def test_a_few_rows_are_scored_with_what_the_corpus_knows():
    *known, first, second, third = (p for p in made_up_pairs(3000) if p[0].count(" ") == 7)
    Path("known.tsv").write_text(lines(known + made_up_pairs(2000)))
    Path("x.tsv").write_text(lines([first, (second[0], third[1])]))
    build_from_files([Path("known.tsv")], "en-hi", Path("corpus"))
    assert problems(check_files([Path("x.tsv")], "en-hi", Path("corpus"))) == [(2, "low_score")]


def test_a_workspace_supplies_corpus_and_settings_and_a_file_is_no_repeat_of_itself():
    from jodi.graph.stages import corpus

    Path("params.yaml").write_text("pairs: {en-hi: {max_words: 5}}")
    folder = Path("corpora/contributions/en-hi")
    folder.mkdir(parents=True)
    (folder / "old.tsv").write_text(lines(numbered(30)))
    corpus.run("en-hi")
    (folder / "new.tsv").write_text(
        lines([*numbered(2, 29), ("One two three four five six", "छह तक")])
    )
    assert problems(check_files([folder / "old.tsv"], "en-hi")) == []
    expected = [(1, "already_in_corpus"), (3, "too_long")]
    assert problems(check_files([folder / "new.tsv"], "en-hi")) == expected
    with pytest.raises(JodiError, match="corpus of en-hi, not of en-te"):
        check_files([folder], "en-te", Path("corpora/en-hi"))


def test_the_template_passes():
    assert check(ROOT / "docs/template.csv", "--strict").returncode == 0


def test_thousands_of_rejected_rows_are_a_count_and_a_few_lines():
    long = [(english * 8, other * 8) for english, other in numbered(14_000)]
    copied = [(english, english) for english, _ in numbered(14_000)]
    rows = zip(numbered(14_000), long, copied, strict=True)
    Path("x.tsv").write_text(lines((f"{en} ", hi) for three in rows for en, hi in three))
    said = describe_check(check_files([Path("x.tsv")], "en-hi", max_words=20))
    assert "too_long, 14,000 rejected" in said and "untranslated, 14,000 rejected" in said
    assert "and 13,990 more, on lines 32, 35," in said
    assert "its own row" in said and "--max-words" in said
    assert len(said) < 4000 and max(map(len, said.splitlines())) < 200
