"""The lexicon and composed pieces, which a large corpus gets by default."""

from dataclasses import replace
from pathlib import Path

import pytest
import torch

import jodi
from jodi.corpus.from_files import build_from_files
from jodi.models.convert import export_model
from jodi.models.train import train_model
from jodi_formats.ordinary_words import read_ordinary_words
from jodi_formats.recipe import Recipe
from jodi_trainer.models.checkpoint import load_checkpoint
from support import lines, made_up_pairs, numbered

PAIRS = made_up_pairs(1500)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicon")
    (folder / "a.tsv").write_text(lines(PAIRS))
    build_from_files([folder / "a.tsv"], "en-hi", folder / "corpus", skip_rules=["wrong_language"])
    shape = {
        "width": 32,
        "feed_forward": 32,
        "lexicon": 3,
        "composed_pieces": True,
        "checks_names": True,
    }
    recipe = Recipe(**shape, steps=60, batch_tokens=512, validations=1, dropout=0, beam=1)
    train_model([folder / "corpus"], "en-hi", folder / "model", recipe, vocab_size=2500)
    return folder / "model"


def test_a_words_first_translation_is_its_own(model):
    checkpoint = load_checkpoint(model)
    ids = {piece: index for index, piece in enumerate(checkpoint.tokenizer.source.pieces)}
    words = {
        (ids.get(f"▁{source}"), ids.get(f"▁{target}"))
        for english, hindi in PAIRS
        for source, target in zip(english.split(), hindi.split()[::-1], strict=True)
    }
    words = [pair for pair in words if None not in pair]
    right = sum(checkpoint.model.translations[source, 0] == target for source, target in words)
    assert len(words) > 200 and right > 0.95 * len(words)


def test_continuing_on_a_few_other_pairs_loses_neither_the_lexicon_nor_the_words(model):
    Path("a.tsv").write_text(lines(numbered(30)))
    build_from_files([Path("a.tsv")], "en-hi", Path("corpus"))
    before = load_checkpoint(model)
    recipe = replace(before.manifest.recipe, steps=1)
    train_model([Path("corpus")], "en-hi", Path("more"), recipe, previous=model)
    after = load_checkpoint(Path("more"))
    known = before.model.translation_weights.any(1)
    assert torch.equal(after.model.translations[known], before.model.translations[known])
    words = read_ordinary_words(Path("more"), after.manifest, "en")
    assert "page" in words and PAIRS[0][0].split()[0] in words


def test_composition_has_the_gradient_of_the_plain_sum(model):
    composition = load_checkpoint(model).model.composition
    embeddings = torch.randn(len(composition.parts), 8, requires_grad=True)
    plain = (embeddings[composition.parts] * composition.shares[..., None]).sum(1)
    results = [
        (mixed, *torch.autograd.grad(mixed.square().sum(), embeddings))
        for mixed in (plain, composition(embeddings))
    ]
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)
    assert (composition.shares > 0).all(1).any()


def test_an_export_scores_as_its_model_does(model):
    export_model(model, Path("export"))
    sources, targets = zip(*PAIRS[:5], strict=True)
    ours, exported = (
        torch.tensor(
            [s for row in jodi.Translator(each)._engine.piece_scores(sources, targets) for s in row]
        )
        for each in (model, "export")
    )
    torch.testing.assert_close(ours, exported, atol=0.15, rtol=0)
