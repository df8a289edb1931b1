from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from jodi.models.train import train_model
from jodi_formats.corpus import Bitext, Corpus
from jodi_formats.errors import JodiError
from jodi_formats.recipe import Recipe, choose_recipe
from jodi_trainer.data.augmentation.augmenter import Augmenter
from jodi_trainer.data.weighting import RowWeights
from trainer_support import TINY


def rows_of_each_kind():
    random = Random(1)

    def pair(vocabulary, words, other_words=None):
        english = " ".join(f"w{random.randrange(vocabulary):04}x" for _ in range(words))
        other = "शब्दा " * (other_words or words) + "क" * random.randrange(9)
        return english + "." * (words > 4), other

    return {
        "prose": [pair(3000, 15) for _ in range(300)],
        "formulaic": [pair(12, 15) for _ in range(300)],
        "word list": [pair(3000, 1) for _ in range(100)],
        "half translated": [pair(3000, 16, 7) for _ in range(20)],
    }


def weights_by_kind(recipe, direction=1):
    kinds = rows_of_each_kind()
    origins = [f"{kind}/rows.tsv" for kind, pairs in kinds.items() for _ in pairs]
    sides = list(zip(*(pair for pairs in kinds.values() for pair in pairs), strict=True))
    bitext = Bitext(*("en", "hi")[::direction], *sides[::direction], origins)
    weights = RowWeights(bitext, recipe).of(np.arange(len(origins)))
    return {kind: weights[np.char.startswith(origins, kind)].mean() for kind in kinds}


def test_varied_prose_outweighs_every_other_kind_of_row():
    weights = weights_by_kind(Recipe(weighting=1))
    prose = weights.pop("prose")
    assert prose > 1 and all(0 < weight < prose / 2 for weight in weights.values())
    assert weights_by_kind(Recipe(weighting=1), direction=-1) == weights | {"prose": prose}


def test_a_given_weight_replaces_the_measured_one_and_a_file_overrules_its_source():
    measured = weights_by_kind(Recipe(weighting=1))
    given = {"formulaic": 3, "word list": 5, "word list/rows.tsv": 0, "pro": 9}
    weights = weights_by_kind(Recipe(weighting=1, weights=given))
    assert weights == measured | {"formulaic": 3, "word list": 0}


def test_a_row_weighs_the_same_whichever_rows_are_drawn_with_it(monkeypatch):
    monkeypatch.setattr("jodi_trainer.data.weighting.MOST_SAMPLED", 200)
    bitext = Bitext("en", "hi", *zip(*rows_of_each_kind()["prose"], strict=True))
    together, apart = (RowWeights(bitext, Recipe(weighting=1)) for _ in range(2))
    rows = np.arange(300)
    one_by_one = [apart.of(rows[row : row + 1])[0] for row in rows[::-1]]
    assert together.of(rows).tolist() == one_by_one[::-1]


def test_an_epoch_reads_a_file_as_often_as_its_weight_says(sample_corpus, monkeypatch):
    read, real = Counter(), Augmenter.varied_pair

    def noting(self, bitext_index, row, *rest):
        read[row] += 1
        return real(self, bitext_index, row, *rest)

    monkeypatch.setattr(Augmenter, "varied_pair", noting)
    (bitext,) = Corpus(sample_corpus, "en-hi").bitexts
    recipe = replace(TINY, steps=1, validations=1, weights={bitext.origins[0]: 3})
    train_model([sample_corpus], "en-hi", Path("m"), recipe)
    expected = [3 if origin == bitext.origins[0] else 1 for origin in bitext.origins]
    assert [read[row] for row in range(len(expected))] == expected


def test_weights_that_cannot_be_meant_are_refused(sample_corpus):
    origins = Corpus(sample_corpus, "en-hi").manifest.origins
    for weights, message in (
        ({"bibel": 0.5}, "No training row is from 'bibel'. Give weights to: "),
        (dict.fromkeys(origins, 0), "nothing to train on"),
    ):
        with pytest.raises(JodiError, match=message):
            train_model([sample_corpus], "en-hi", Path("m"), replace(TINY, weights=weights))
    for weights in (0.5, {"bible": -1}, {"bible": "low"}, {"bible": float("nan")}):
        with pytest.raises(JodiError, match="a number from 0 to 100"):
            choose_recipe("default", {"weights": weights})
