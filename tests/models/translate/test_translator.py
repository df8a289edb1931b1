import io
import os
import pty
from pathlib import Path
from subprocess import PIPE

import pytest

import jodi
from jodi.models.translate import streams as translate
from support import assert_carries, run, started

ONE, TWO = "Where is the station?", "My mother is at home."


@pytest.fixture(scope="module")
def translator(sample_model):
    return jodi.Translator(sample_model)


def test_paragraphs_keep_their_lines_indents_and_tabs(translator):
    one, two = translator.translate([ONE, TWO])
    text = f"{ONE} {TWO}\r\n \r\n\n  1. {TWO}\t{ONE}\n***\n"
    assert translator.translate(text) == f"{one} {two}\n\n\n  1. {two}\t{one}\n***\n"
    assert translator.translate([text, ""]) == [translator.translate(text), ""]


def test_the_end_of_a_very_long_sentence_arrives(translator):
    found = translator.translate("water and " * 2000 + "the number 4821 at www.example.org 😀")
    assert "4821" in found and found.endswith("www.example.org 😀")
    assert found.count(" ") > 200


def test_a_real_model_carries(translator):
    assert_carries(translator)


def test_a_map_is_of_the_translation_that_is_shown(translator):
    text = f"😀 Pay ₹500 at <b>the station</b>, or call (011) 2345 6789. {TWO} bit.ly/3x"
    shown, maps = translator.translate_with_attention(text, most_maps=9)
    whole = translator.attention(text)
    assert shown == translator.translate(text) and len(maps) >= 2
    assert whole.translation == [*shown.split(), "<end>"]
    assert whole.source == [*text.split(), "<end>"]
    assert [word for each in maps for word in each.translation[:-1]] == shown.split()
    assert all(sum(row) == pytest.approx(1) for each in (whole, *maps) for row in each.weights)
    assert whole.weights[0][0] == 1  # the emoji was copied


def test_a_pause_can_end_the_work_and_changes_no_result(translator):
    def stop():
        raise InterruptedError

    pauses = []
    assert translator.pausing(lambda: pauses.append(1)).translate(ONE) == translator.translate(ONE)
    assert len(pauses) > 3
    with pytest.raises(InterruptedError):
        translator.pausing(stop).translate(ONE)


def test_n_best_is_distinct_ranked_and_adds_up(translator):
    first, second, both = translator.n_best([ONE, TWO, f"{ONE} {TWO}"], 3)
    for found in (first, both):
        assert len({text for text, _ in found}) == 3
        assert sorted(found, key=lambda own: -own.score) == found
    assert both[0].score == pytest.approx(first[0].score + second[0].score, abs=1e-3)
    assert translator.n_best(ONE, 1)[0].text == translator.translate(ONE)
    with pytest.raises(jodi.JodiError, match="from 1 to 64"):
        translator.n_best(ONE, 0)


def test_files_in_any_encoding_with_n_best(sample_model, translator):
    Path("a.txt").write_text(f"{ONE}\n\n", "utf-16")
    Path("b.txt").write_text(TWO)
    out = run("jodi", "translate", sample_model, "a.txt", "b.txt", "--n-best=2").stdout
    rows = [line.split("\t") for line in out.splitlines()]
    assert [row[0] for row in rows] == ["1", "1", "2", "3", "3"]
    assert float(rows[3][1]) == pytest.approx(translator.n_best(TWO, 2)[0].score, abs=0.05)


@pytest.mark.parametrize("ends", [os.pipe, lambda: pty.openpty()[::-1]], ids=["pipe", "terminal"])
def test_each_line_is_answered_before_the_next_is_typed(sample_model, translator, ends):
    reading, writing = ends()
    with started("jodi", "translate", sample_model, stdin=reading, stdout=PIPE) as process:
        for line in (ONE, TWO):
            os.write(writing, f"{line}\n".encode())
            assert process.stdout.readline().decode() == translator.translate(line) + "\n"


def test_input_that_cannot_be_read_is_an_error(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())  # it has no file descriptor
    with pytest.raises(jodi.JodiError, match="Cannot read standard input"):
        list(translate._typed_lines())


def test_endless_input_comes_out_in_bounded_batches():
    def endless():
        while True:
            yield "x" * 1000

    assert len(next(translate._in_batches(endless()))) == 401


@pytest.mark.parametrize(
    ("stdin", "message"),
    [(b"Hello\ncaf\xe9\n", "Line 2 is not UTF-8"), (b"a " * 600_000, "line 1: longer than")],
    ids=["encoding", "length"],
)
def test_bad_input_is_named(sample_model, stdin, message):
    done = run("jodi", "translate", sample_model, stdin=stdin, check=False)
    assert done.returncode == 1 and message in done.stderr
