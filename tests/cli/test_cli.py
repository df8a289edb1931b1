import json
import shutil
import sys
from pathlib import Path

import pytest

from support import SAMPLE, Built, numbered, run


def test_build_train_evaluate():
    for name, pairs in (("x", numbered(80)), ("held", numbered(5))):
        Path(f"{name}.en").write_text("".join(f"{en}\n" for en, _ in pairs))
        Path(f"{name}.hi").write_text("".join(f"{hi}\n" for _, hi in pairs))
    given = ["--test", "held.en", "held.hi"]
    summary = run("jodi", "build", "x.hi", "x.en", "--pair=en-hi", "--out=c", *given).stdout
    assert "benchmark_overlap 5" in summary
    assert Built.read(Path("c")).pairs("test") == numbered(5)

    log = run("jodi", "train", "c", "--direction=hi-en", "--out=m", "--epochs=3").stderr
    assert "s left" in log and "validation_loss" in log
    shutil.move("m", "elsewhere")
    scores = json.loads(run("jodi", "evaluate", "elsewhere", "c", "--json").stdout)
    assert {"bleu", "chrf++", "bleu_signature", "chrf++_signature"} <= set(scores)
    assert scores["pairs"] == 5


def test_translate_is_line_for_line(sample_model):
    stdin = "Hello\r\n\nBye\rnow\u2028then".encode()
    lines = run("jodi", "translate", sample_model, stdin=stdin).stdout.split("\n")
    assert [bool(line) for line in lines] == [True, False, True, False]


def test_scores_on_the_sample_are_labelled(sample_model, sample_corpus):
    assert "say nothing of quality" in run("jodi", "evaluate", sample_model, sample_corpus).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build missing.tsv --pair en-hi --out c", "missing.tsv does not exist"),
        ("train CORPUS --direction en-te --out m", "en-hi and hi-en, not en-te"),
        ("train CORPUS --direction en-hi --out m --recipe huge", "no recipe 'huge'"),
        ("train CORPUS --direction en-hi --out m --minutes 0", "minutes must be above 0"),
        ("train CORPUS --direction en-hi --out CORPUS", "left alone"),
        ("stage plan", "not a workspace"),
    ],
)
def test_a_mistake_is_one_line(sample_corpus, arguments, message):
    words = [sample_corpus if word == "CORPUS" else word for word in arguments.split()]
    done = run("jodi", *words, check=False)
    assert done.returncode == 1
    assert message in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    "arguments", [["--help"], ["build", SAMPLE / "en-kha", "--pair=en-kha", "--out=c"]]
)
def test_help_and_corpus_commands_do_not_import_torch(arguments):
    imports = run(sys.executable, "-X", "importtime", "-m", "jodi", *arguments).stderr
    assert " typer\n" in imports and " torch\n" not in imports
