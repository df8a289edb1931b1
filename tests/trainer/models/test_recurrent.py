"""The papers' recipes."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from torch import nn

from jodi import JodiError, Translator
from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.models.evaluate.evaluation import evaluate
from jodi.models.train import train_model
from jodi.text.languages import find_pair
from jodi_formats.recipe import RECIPES, choose_recipe
from jodi_formats.tokenizer.vocabulary import PAD
from jodi_trainer.models import recurrent
from jodi_trainer.models.recurrent import Recurrent, RecurrentArchitecture
from support import assert_carries, part

WORDS = {"one": "एक", "two": "दो", "three": "तीन", "four": "चार", "five": "पाँच", "six": "छह"}
PAPERS = [name for name in RECIPES if choose_recipe(name, {}).words]
SMALL = {"width": 48, "embedding_width": 16, "learning_rate": 0.01, "batch_sentences": 16}
SOURCE, PREVIOUS = torch.tensor([[5, 6, 2], [7, 2, PAD]]), torch.tensor([[1, 8, 9], [1, 4, 4]])


@pytest.fixture(scope="module")
def counting(tmp_path_factory):
    draw, folder = random.Random(1), tmp_path_factory.mktemp("counting") / "corpus"
    rows = [draw.choices(list(WORDS), k=draw.randint(1, 4)) for _ in range(2500)]
    pairs = [(" ".join(r).title() + "!", " ".join(WORDS[w] for w in r) + "।") for r in rows]
    build_corpus([part(pairs)], find_pair("en-hi"), CorpusSettings(), folder)
    return folder


def train(corpus, name, out="model", **settings):
    recipe = choose_recipe(name, {**SMALL, "validations": 2, **settings})
    train_model([corpus], "en-hi", Path(out), recipe)
    return Path(out)


def tiny(cell, layers=2, attention=False):
    torch.manual_seed(1)
    return Recurrent(RecurrentArchitecture(20, 20, cell, layers, 8, 6, False, attention))


@pytest.mark.parametrize(
    ("name", "settings"),
    [*((name, {}) for name in PAPERS), ("lstm-attention", {"bidirectional": True})],
)
def test_it_learns_and_decodes_a_batch_as_it_does_one_sentence(counting, name, settings):
    steps = 450 if name in ("gru", "lstm2-attention") else 280  # those two learn slowly
    model = train(counting, name, steps=steps, validations=1, **settings)
    scores = evaluate(model, counting)
    assert scores["chrf++"] > 85 and scores["accuracy"] > 0.9
    assert scores["text"].startswith("simple") and scores["seen_in_training"] == 0
    translator = Translator(model)
    sentences = [
        "Two, ONE!",
        "",
        "six",
        "four unknown five",
        "?",
        "one two three four five six one",
    ]
    for beam in (1, 3):
        together = translator.translate(sentences, beam)
        assert together == [translator.translate(sentence, beam) for sentence in sentences]
        assert together[:2] == ["दो एक", ""]
    assert_carries(translator)
    assert translator.translate("one <b>two</b> three") == "एक <b>दो</b> तीन"
    assert translator.translate("one two bit.ly/3x three four") == "एक दो bit.ly/3x तीन चार"


@pytest.mark.parametrize(("cell", "library"), [("gru", nn.GRU), ("lstm", nn.LSTM)])
def test_the_decoder_is_torchs_own_cell(cell, library):
    model, reference = tiny(cell), library(6, 8, 2, batch_first=True)
    order = [0, 1, 2] if cell == "gru" else [0, 1, 3, 2]  # torch puts the LSTM's output gate last
    for layer, ours in enumerate(model.cells):
        for side, linear in (("ih", ours.from_input), ("hh", ours.from_hidden)):
            for kind, values in linear.named_parameters():
                gates = values.unflatten(0, (-1, 8))[order].flatten(0, 1)
                getattr(reference, f"{kind}_{side}_l{layer}").data.copy_(gates)
    start = tuple(map(torch.stack, zip(*model.encode(SOURCE).memories, strict=True)))
    expected, _ = reference(model.target_embedding(PREVIOUS), start[0] if cell == "gru" else start)
    assert torch.allclose(model(SOURCE, PREVIOUS), expected, atol=1e-6)


@pytest.mark.parametrize("cell", ["gru", "lstm"])
def test_gathered_gradients_are_autograds(cell, monkeypatch):
    def gradients():
        model = tiny(cell, attention=True)
        (model(SOURCE, PREVIOUS) @ model.projection.T).square().sum().backward()
        return [weight.grad for weight in model.parameters()]

    gathered = gradients()
    monkeypatch.setattr(recurrent, "stepwise", lambda weight: lambda values: values @ weight.T)
    assert all(torch.allclose(a, b, atol=1e-5) for a, b in zip(gathered, gradients(), strict=True))


@pytest.mark.parametrize("name", ["gru-attention", "lstm2-attention"])
def test_it_runs_in_bf16(counting, name, monkeypatch):
    monkeypatch.setattr("jodi_trainer.device.matmul_dtype", lambda _: torch.bfloat16)
    assert Translator(train(counting, name, steps=2, validations=1)).translate("one")


def test_a_snapshot_is_the_model_that_stopping_there_gives(counting):
    short = train(counting, "gru", "short", epochs=1, validations=1)
    long = train(counting, "gru", "long", epochs=2, snapshot_epoch=1)
    weights = [(m / "model.safetensors").read_bytes() for m in (short, long / "snapshot", long)]
    assert weights[0] == weights[1] != weights[2]
    assert Translator(long / "snapshot").recipe.epochs == 1
    train(counting, "gru", "long", steps=1, validations=1)
    assert not (long / "snapshot").exists()


def test_words_and_a_tokenizer_exclude_each_other(counting, sample_model):
    recipe = replace(choose_recipe("gru", {}), epochs=1)
    with pytest.raises(JodiError, match="has its own vocabulary"):
        train_model([counting], "en-hi", Path("m"), recipe, sample_model / "tokenizer")
