import shutil
import sys
from pathlib import Path

import datasets
import pytest
import torch

import jodi
from support import Built, run


def test_load_by_pair_from_within_a_workspace(sample_corpus, monkeypatch):
    shutil.copytree(sample_corpus, "corpora/en-hi")
    Path("notebooks").mkdir()
    monkeypatch.chdir("notebooks")
    loaded, built = jodi.load("en-hi"), Built.read(sample_corpus)
    assert isinstance(loaded, datasets.DatasetDict)
    assert list(loaded) == ["train", "validation", "test"]
    for name, split in loaded.items():
        assert split.features["translation"] == datasets.Translation(languages=["en", "hi"])
        assert [(row["en"], row["hi"]) for row in split["translation"]] == built.pairs(name)


def test_load_says_what_is_missing():
    with pytest.raises(jodi.JodiError, match=r"en-te is not a Jodi corpus.*dvc repro"):
        jodi.load("en-te")


def test_load_opens_no_connection_and_switches_the_counter_off(sample_corpus):
    script = (
        "import sys, jodi\n"
        "def refuse(event, _): assert event not in ('socket.connect', 'socket.getaddrinfo')\n"
        "sys.addaudithook(refuse)\n"
        f"jodi.load({str(sample_corpus)!r})\n"
        "print(sys.modules['datasets'].config.HF_UPDATE_DOWNLOAD_COUNTS)"
    )
    assert run(sys.executable, "-c", script).stdout == "False\n"


def test_the_translator_normalises_as_training_did(sample_model):
    translator = jodi.Translator(sample_model)
    assert translator.translate(["\ufeffI  donâ€™t\xa0know."]) == [
        translator.translate("I don’t know.")
    ]
    assert translator.translate([]) == []


def test_a_model_that_emits_newline_bytes_still_gives_one_line(sample_model):
    translator = jodi.Translator(sample_model)
    model = translator._engine._model
    spelling = translator._engine.info.tokenizer.target.encode(["क\nख\rग"])[0]
    step = model.step

    def spell(tokens, state):
        scores = torch.full_like(step(tokens, state), -99.0)
        scores[:, [*spelling, 2][min(state.position - 1, len(spelling))]] = 0
        return scores

    model.step = spell
    assert translator.translate(["Hello there", "Bye now"]) == ["क ख ग", "क ख ग"]


def test_an_endless_whole_line_is_refused_and_not_cut(sample_model):
    with pytest.raises(jodi.JodiError, match="line of its own"):
        jodi.Translator(sample_model).translate("word " * 3000, whole_lines=True)
