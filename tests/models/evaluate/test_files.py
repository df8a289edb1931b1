"""Any file as the test set, and another system's output as a system."""

import json
from pathlib import Path

import pytest

from curating import jodi
from jodi import JodiError
from jodi.models.evaluate.evaluation import evaluate
from support import Built, lines, workbook


@pytest.fixture
def pairs(sample_corpus):
    pairs = Built.read(sample_corpus).pairs("test")
    Path("test.en").write_text(lines(pairs, "{0}\n"))
    Path("test.hi").write_text(lines(pairs, "{1}\n"))
    return pairs


def test_a_file_scores_as_the_split_with_its_pairs_does(sample_model, sample_corpus, pairs):
    Path("test.xlsx").write_bytes(workbook(a=[("Hindi", "English"), *(p[::-1] for p in pairs)]))
    expected = evaluate(sample_model, sample_corpus)
    for inputs in (["test.xlsx"], ["test.en", "test.hi"], ["test.en", "--out=ours.txt"]):
        scores = json.loads(jodi("evaluate", sample_model, *inputs, "--json"))
        assert (scores["chrf++"], scores["pairs"]) == (expected["chrf++"], len(pairs))
    again = json.loads(jodi("evaluate", "ours.txt", sample_corpus, "--direction=en-hi", "--json"))
    assert (again["chrf++"], again["bleu"]) == (expected["chrf++"], expected["bleu"])


def test_a_seen_pair_is_left_out_for_every_system(sample_model, sample_corpus, pairs):
    pairs = [Built.read(sample_corpus).pairs("train")[0], *pairs]
    Path("mixed.tsv").write_text(lines(pairs))
    Path("perfect.txt").write_text("गलत\n" + lines(pairs[1:], "{1}\n") + "\n")
    arguments = ("compare", sample_model, "perfect.txt", "mixed.tsv", "--out=out")
    model, perfect = json.loads(jodi(*arguments, "--json"))
    assert (model["left_out"], perfect["left_out"], perfect["chrf++"]) == (1, 1, 100)
    assert perfect["chrf++_p"] < 0.05
    assert Path("out/model.txt").read_text().count("\n") == len(pairs)
    assert "cannot tell whether the system behind a file" in jodi(*arguments)


def test_mistakes_are_refused_and_lose_nothing(sample_model, pairs):
    Path("short.txt").write_text("एक\n")
    for arguments, message in [
        (["compare", sample_model, "short.txt", "test.en", "test.hi"], "short.txt has 1 lines"),
        (["evaluate", "short.txt", "test.en"], "--direction en-hi"),
        (["evaluate", sample_model, "test.en", "--out=test.hi"], "cannot replace test.hi"),
        (["evaluate", sample_model, "test.en", "--split=train"], "--split is for a corpus"),
    ]:
        with pytest.raises(JodiError, match=message):
            jodi(*arguments)
    assert Path("test.hi").read_text() == lines(pairs, "{1}\n")
