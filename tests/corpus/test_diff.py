import json
import shutil
from pathlib import Path

import pytest

from jodi import JodiError
from jodi.corpus.diff import diff_corpora
from jodi.corpus.from_files import build_from_files
from jodi.corpus.report.changes import describe_diff
from support import SAMPLE, SPLITS, Built, lines, numbered, run


def corpus(name, files, **options):
    Path(f"{name}-in").mkdir()
    for file, pairs in files.items():
        Path(f"{name}-in", file).write_text(lines(pairs))
    build_from_files([Path(f"{name}-in")], "en-hi", Path(name), **options)
    return Built.read(Path(name))


def test_added_and_removed_by_source_and_split():
    long = ("One two three four five six.", "एक दो तीन चार पाँच छह।")
    old = corpus("old", {"a.tsv": [*numbered(100), long]})
    new = corpus("new", {"a.tsv": [*numbered(80), long], "b.tsv": numbered(50, 200)}, max_words=5)
    (change,) = json.loads(run("jodi", "diff", "old", "new", "--json").stdout)

    def only_in(one, other):
        return {split: len(set(one.pairs(split)) - set(other.pairs())) for split in SPLITS}

    assert change["added"]["by_source"] == {"b.tsv": only_in(new, old)}
    assert change["removed"]["by_source"] == {"a.tsv": only_in(old, new)}
    assert change["removed"]["by_reason"] == {"no_longer_read": 20, "too_long": 1}
    assert (change["added"]["pairs"], change["moved"]["pairs"]) == (50, 0)
    assert "added 50: train" in describe_diff([change])


def test_renaming_a_file_changes_nothing_and_other_shares_move_rows():
    old = corpus("old", {"a.tsv": numbered(200)})
    corpus("renamed", {"b.tsv": numbered(200)})
    new = corpus("new", {"a.tsv": numbered(200)}, split="90/10")
    assert "no change" in describe_diff(diff_corpora("old", "renamed"))
    (change,) = diff_corpora("old", "new")
    assert change["moved"]["pairs"] == len(new.pairs("train")) - len(old.pairs("train")) > 0


def test_a_model_of_the_old_version_is_out_of_date(sample_corpus, sample_model):
    shutil.copytree(sample_model, "model")
    corpus("new", {"a.tsv": numbered(50)})
    (change,) = diff_corpora(str(sample_corpus), "new")
    assert change["models"] == [{"model": "model", "trained_on": "old", "out_of_date": True}]
    assert "model model: up to date" in describe_diff(diff_corpora("new", str(sample_corpus)))


@pytest.mark.parametrize(
    ("old", "message"),
    [
        ("nowhere", "neither a folder nor a git revision"),
        ("kha", "has no en-hi corpus"),
        (".", "not a Jodi corpus"),
    ],
)
def test_mistakes(old, message):
    corpus("new", {"a.tsv": numbered(50)})
    build_from_files([SAMPLE / "en-kha"], "en-kha", Path("kha"))
    with pytest.raises(JodiError, match=message):
        diff_corpora(old, "new")
