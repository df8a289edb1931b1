"""Back-translated pairs, and inputs that do not fit."""

from pathlib import Path

import pytest

import jodi
from jodi.corpus.from_files import build_from_files
from jodi.derive.back_translated import add_back_translated
from jodi.derive.romanised import add_romanised
from support import SAMPLE, Built, run


def test_back_translation_keeps_the_real_side_and_accounts_for_every_line(
    sample_corpus, sample_model
):
    held_out = Built.read(sample_corpus).pairs("test")[0][0]
    fresh = [
        f"My {who} is at the {place}." for who in ("son", "aunt") for place in ("shop", "well")
    ]
    text = [*fresh, "", held_out.lower(), "word " * 31, "x" * 5000, "Call me on 9876543210 today."]
    Path("english.txt").write_text("\n".join(text))
    options = [f"--model={sample_model}", "--out=more"]
    run("jodi", "back-translate", sample_corpus, "english.txt", *options)
    more = Built.read(Path("more"))
    made, reasons = (
        more.tables["train"].filter("synthetic"),
        more.reasons("back-translated/english.txt"),
    )
    assert sorted([*made["line"], *reasons]) == [1, 2, 3, 4, 6, 7, 8, 9]
    assert reasons[6] in ("leak", "held_out_share") and reasons[7] == reasons[8] == "too_long"
    kept = made.filter(made["line"] < 5)
    assert len(kept) and set(kept["en"]) <= set(fresh)
    assert kept["hi"].to_list() == jodi.Translator(sample_model).translate(kept["en"].to_list())
    assert "9876543210" not in str(more.pairs("train", "rejected"))


def test_inputs_that_do_not_fit_are_refused(sample_corpus, sample_model):
    build_from_files([SAMPLE / "en-kha"], "en-kha", Path("kha"))
    Path("empty.txt").write_text("\n")
    Path("table.csv").write_text("a,b\n")
    for corpus, text, message in (
        (Path("kha"), "empty.txt", "translates en-hi"),
        (sample_corpus, "empty.txt", "no sentences"),
        (sample_corpus, "table.csv", "is a table"),
    ):
        with pytest.raises(jodi.JodiError, match=message):
            add_back_translated(corpus, [Path(text)], sample_model, Path("out"))
    with pytest.raises(jodi.JodiError, match="Name an en-hinglish"):
        add_romanised(Path("kha"), sample_corpus, Path("out"))
