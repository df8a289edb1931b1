"""What a build makes of decisions."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from curating import build, contribute, decide, open_review
from jodi import JodiError
from jodi.corpus.decisions import read_decisions
from jodi.corpus.from_files import build_from_files
from jodi.corpus.report.summary import summarise
from jodi.corpus.row_names import name_rows
from jodi.text.languages import find_pair
from support import Built, lines, made_up_pairs, numbered, run

pytestmark = pytest.mark.usefixtures("workspace")

FOLDER = Path("corpora/contributions/en-hi")
DECISIONS = FOLDER / "decisions.jsonl"
MARKUP = ("Press <b>Save</b> now.", "अब <b>सहेजें</b> दबाएँ।")


def test_a_rows_name_is_the_same_in_every_release_and_for_every_copy():
    pairs = [
        ("Is it 1.5?", "क्या यह 1.5 है?"),
        ("is it  1.5 ?", "क्या यह 1.5 है"),
        ("Is it 15?", "क्या यह 15 है?"),
    ]
    rows = pl.DataFrame(pairs, ["english", "other"], orient="row")
    first, copy, other = name_rows(rows, find_pair("en-hi"))
    assert first == copy != other
    assert first == "ab258894dab97a8ae6d4384aa300ad9d"


def test_keep_drop_and_edit_survive_a_reordered_and_renamed_file():
    pairs = [*numbered(60), MARKUP, (numbered(1)[0][0].upper(), numbered(1)[0][1])]
    file = contribute("a.tsv", pairs)
    assert build().reasons("contributions/a.tsv") == {61: "markup", 62: "duplicate"}
    decide(MARKUP[0], "keep")
    decide(pairs[0][0], "drop")
    decide(pairs[1][0], "edit", (pairs[1][0], "यह पृष्ठ 1 है। फ़ोन 98765 43210"))
    file.unlink()
    contribute("b.tsv", pairs[::-1])

    built = build()
    edited = (pairs[1][0], "यह पृष्ठ 1 है। फ़ोन [phone]")
    assert sorted(built.pairs()) == sorted([*pairs[2:61], edited])
    assert built.reasons("contributions/b.tsv") == {1: "dropped", 62: "dropped"}
    assert built.manifest.decisions.applied == {"drop": 1, "edit": 1, "keep": 1}
    stored = DECISIONS.read_text()
    assert "98765" not in stored and "Save" not in stored and pairs[0][0] not in stored
    assert {"by": "Test", "decision": "keep"}.items() < json.loads(stored.split("\n")[0]).items()
    build_from_files([FOLDER], "en-hi", Path("alone"))
    assert Built.read(Path("alone")).manifest.version == built.manifest.version


def test_an_edited_row_can_be_decided_on_again_and_undone():
    contribute("a.tsv", pairs := numbered(40))
    version = build().manifest.version
    first, second = ("A new text.", "नया पाठ।"), ("A newer text.", "और नया पाठ।")
    decide(pairs[0][0], "edit", first)
    assert first in build().pairs()
    assert decide(first[0], "keep").outcome == ("edit", *first)
    decide(first[0], "edit", second)
    assert set(build().pairs()) == {*pairs[1:], second}
    decide(second[0], "undo")
    assert build().manifest.version == version
    assert not Path("corpora/en-hi/edited.parquet").exists()


def test_no_decision_overrules_the_leak_check_masking_or_the_word_limit():
    contribute("a.tsv", pairs := numbered(100))
    plain = build()
    trains, tested = plain.pairs("train"), plain.pairs("test")
    decide(tested[0][0], "edit", (tested[0][0], trains[0][1]))
    # New English may hash to the test split, but its row has trained.
    for index, (english, hindi) in enumerate(trains[1:30]):
        decide(english, "edit", (f"{english} Mended {index}.", hindi))
    assert "30 words" in str(decide(pairs[0][0], "edit", ("word " * 31, "शब्द")))
    assert "no words" in str(decide(pairs[0][0], "edit", ("Something.", "...")))
    by_hand = {**json.loads(DECISIONS.read_text().split("\n")[1]), "at": "2100-01-01T00:00:00Z"}
    by_hand["other"] = "लिखें a@example.org"
    DECISIONS.write_text(DECISIONS.read_text() + json.dumps(by_hand))

    built = build()
    assert built.pairs("test") == tested[1:] and built.pairs("validation") == plain.pairs(
        "validation"
    )
    assert built.manifest.decisions.overruled == {"leak": 1}
    assert (by_hand["english"], "लिखें [email]") in built.pairs("train")


def test_a_dropped_row_still_keeps_its_sentence_out_of_the_test_set():
    contribute("a.tsv", numbered(100))
    plain = build()
    trains, tested = plain.pairs("train")[0], plain.pairs("test")[0]
    contribute("b.tsv", [(tested[0], trains[1])])
    build()
    decide(trains[0], "drop")
    assert build().reasons("contributions/b.tsv") == {1: "leak"}


def test_a_benchmark_stays_whole_and_a_row_that_is_gone_is_reported():
    contribute("a.tsv", pairs := numbered(40))
    build()
    in_benchmark, gone = decide(pairs[0][0], "drop"), decide(pairs[1][0], "drop")
    contribute("a.tsv", pairs[2:])
    Path("test.tsv").write_text(lines(pairs[:1]))
    manifest = build_from_files([FOLDER], "en-hi", Path("corpora/en-hi"), test=[Path("test.tsv")])
    assert Built.read(Path("corpora/en-hi")).pairs("test") == pairs[:1]
    assert f"benchmark stays whole: {in_benchmark.row}" in summarise(manifest)
    assert f"the row is gone: {gone.row}" in summarise(manifest)
    assert "benchmark" in str(decide(pairs[0][0], "drop"))


def test_the_pieces_of_a_cut_row_and_mended_rows_can_be_decided_on():
    sentences = [
        (f"We saw {n} old men in the town today.", f"आज हमने शहर में {n} बूढ़े देखे।") for n in range(5)
    ]
    contribute("long.tsv", [tuple(map(" ".join, zip(*sentences, strict=True)))])
    pairs = made_up_pairs(1500)
    english, hindi = zip(*pairs, strict=True)
    contribute("slipped.tsv", zip(english, hindi[:1000] + hindi[1001:], strict=False))
    before = build()
    assert {*sentences[:2], pairs[1200]} <= set(before.pairs())
    decide(sentences[0][0], "drop")
    decide(sentences[1][0], "edit", edited := (sentences[1][0], "हमने 1 बूढ़ा देखा।"))
    decide(pairs[1200][0], "drop")
    assert set(before.pairs()) ^ set(build().pairs()) == {*sentences[:2], edited, pairs[1200]}


def test_a_decision_outlasts_a_growing_spelling_map():
    pairs = [(f"He is not in room {n}.", f"wo kamre {n} me nhi hai") for n in range(30)]
    Path("params.yaml").write_text("pairs: {en-hinglish: {}}")
    spelling = contribute("a.tsv", pairs, "en-hinglish").with_name("spelling.yaml")
    for index, entries in enumerate(["", "nahi: [nhi]", "nahi: [nhi]\nmein: [me]"]):
        spelling.write_text(entries)
        assert len(build("en-hinglish").pairs()) == 30 - index
        decide(pairs[index][0], "drop", pair="en-hinglish")
    review = open_review("en-hinglish")
    assert review.rows().filter(pl.col("row").is_in(review.decided())).height == 3


def test_git_merges_two_reviewers_files_and_the_later_decision_holds():
    contribute("a.tsv", pairs := numbered(40))
    build()
    decide(pairs[0][0], "keep")
    run("bash", "-c", "git add -A && git commit -m A && git branch other")
    decide(pairs[1][0], "drop")
    decide(pairs[2][0], "drop")
    run("bash", "-c", "git commit -am B && git checkout other")
    decide(pairs[2][0], "keep")
    decide(pairs[3][0], "drop")
    run("bash", "-c", "git commit -am C && git merge --no-edit -")
    assert set(pairs) - set(build().pairs()) == {pairs[1], pairs[3]}


def test_a_damaged_line_is_named():
    contribute("a.tsv", numbered(20))
    DECISIONS.write_text('\n{"row": "12", "decision": "keep"}\n')
    with pytest.raises(JodiError, match=r"decisions.jsonl, line 2: this is not a decision \(row"):
        build()


def test_a_full_disk_or_a_kill_loses_no_earlier_decision(monkeypatch):
    contribute("a.tsv", pairs := numbered(20))
    build()
    decide(pairs[0][0], "drop")
    saved = DECISIONS.read_bytes()
    # The system ends the process, or fails its write, when a file passes this size.
    script = f"""
import resource, signal, sys
from curating import decide
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({len(saved) + 20},) * 2)
sys.dont_write_bytecode = True
decide({pairs[1][0]!r}, "drop")
"""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=":")
    for handler, sign in (("SIG_DFL", ""), ("SIG_IGN", f"[Errno {errno.EFBIG}]")):
        done = subprocess.run([sys.executable, "-c", script, handler], capture_output=True)
        assert done.returncode == (1 if sign else -25) and sign in done.stderr.decode()
        assert DECISIONS.read_bytes() == saved
    decide(pairs[1][0], "drop")
    assert len(read_decisions([FOLDER])) == 2 and len(build().pairs()) == 18
