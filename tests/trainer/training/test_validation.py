import csv
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.models.train import train_model
from jodi.text.languages import find_pair
from jodi_trainer.training.optimiser import Optimiser
from support import made_up_pairs, part
from trainer_support import TINY

DIGITS = {"one": "एक", "two": "दो", "three": "तीन", "four": "चार", "five": "पाँच", "six": "छह"}


def test_validation_keeps_to_its_share_of_a_budget_in_minutes(monkeypatch):
    """On a clock that only work moves: 0.1 s for a step, and 1 ms for a word translated."""
    now, translated, interrupted, step = [0.0], [], [], Optimiser.step

    def timed_step(optimiser, rate):
        if now[0] > 1.5 and not interrupted:
            interrupted.append(now[0])
            raise KeyboardInterrupt
        now[0] += 0.1
        step(optimiser, rate)

    def timed_translate(model, tokenizer, texts, beam, options):
        now[0] += sum(len(text.split()) for text in texts) / 1000
        translated.append(texts)
        return texts

    clock = SimpleNamespace(monotonic=lambda: now[0])
    for module in ("training.schedule", "training.validation"):
        monkeypatch.setattr(f"jodi_trainer.{module}.time", clock)
    monkeypatch.setattr(Optimiser, "step", timed_step)
    monkeypatch.setattr("jodi_trainer.training.validation.translate", timed_translate)
    monkeypatch.setattr("jodi_trainer.training.validation._PIECES_AT_A_TIME", 64)
    pairs = made_up_pairs(200)
    pages = [tuple(map(" ".join, zip(*pairs[n : n + 20], strict=True))) for n in range(50)]
    parts = [part(pairs, use="training-only"), part(pages, "dev", "validation")]
    build_corpus(parts, find_pair("en-hi"), CorpusSettings(), Path("corpus"))
    recipe = replace(TINY, steps=None, minutes=0.05, batch_tokens=64)
    with pytest.raises(KeyboardInterrupt):  # a resumed run goes on with the same pairs
        train_model([Path("corpus")], "en-hi", Path("m"), recipe)
    train_model([Path("corpus")], "en-hi", Path("m"), recipe)
    curve = list(csv.DictReader(Path("m/curve.csv").read_text().splitlines()))
    assert len(curve) == 3 and int(curve[-1]["step"]) >= 27 and now[0] < 3.8
    assert [text for texts in translated[:-2] for text in texts] == translated[-2] == translated[-1]


def test_a_validation_row_that_the_model_cannot_read_stops_nothing():
    endless = [("x y " * 1500, "क ख " * 1500), ("One more.", "एक और।")]
    parts = [part(list(DIGITS.items()), use="training-only"), part(endless, "dev", "validation")]
    build_corpus(parts, find_pair("en-hi"), CorpusSettings(), Path("corpus"))
    assert train_model([Path("corpus")], "en-hi", Path("m"), TINY)["validation_loss"] > 0
