import pytest
import torch

from jodi_formats.corpus import Bitext
from jodi_formats.errors import JodiError
from jodi_formats.recipe import Recipe, choose_recipe
from jodi_trainer.training.sizing import fit_recipe, words_in_budget


def bitext(pairs):
    return Bitext("en", "hi", ["a b c d e f g h"] * pairs, ["a b c d e f g h i"] * pairs)


@pytest.fixture
def fit(monkeypatch):
    def fitted(pairs, device="cpu", name="default", **settings):
        monkeypatch.setattr(
            "jodi_trainer.training.sizing.best_device", lambda: torch.device(device)
        )
        return fit_recipe(choose_recipe(name, settings), [bitext(pairs)])

    return fitted


def test_more_pairs_get_a_larger_model_fewer_passes_and_less_regularisation(fit):
    recipes = [fit(pairs, "cuda") for pairs in (1000, 12_000, 100_000, 1_600_000)]
    assert [recipe.width for recipe in recipes] == [192, 192, 256, 512]
    for name in ("epochs", "dropout", "bpe_dropout", "reversing", "consistency"):
        values = [getattr(recipe, name) for recipe in recipes]
        assert values == sorted(values, reverse=True) and values[0] > values[-1]


def test_a_model_is_no_larger_than_its_budget_can_train(fit):
    widths = [fit(1_600_000, minutes=minutes).width for minutes in (0.5, 20, 600)]
    assert widths == [128, 192, 256] and fit(1_600_000, "cuda", minutes=600).width == 512
    words = [words_in_budget(choose_recipe("default", {"steps": n}), [bitext(9)]) for n in (1, 10)]
    assert words[1] == pytest.approx(10 * words[0])


def test_what_a_user_or_a_paper_sets_stands(fit):
    mine = fit(1000, width=64, dropout=0.0, steps=7)
    assert (mine.width, mine.feed_forward, mine.dropout, mine.steps) == (64, 512, 0, 7)
    assert mine.epochs is None and not {"width", "dropout"} & set(mine.automatic)
    assert fit(1000, name="gru") == choose_recipe("gru", {})
    assert fit(1000, name="transformer-small").width == 256


@pytest.mark.parametrize(
    ("earlier", "rate", "batch_tokens"),
    [
        # The rate that it records is one that an earlier release chose for another shape.
        (Recipe(None, "transformer", 6, 6, 512, 2048, 8, learning_rate=6e-3), 1.5e-3, 8192),
        (Recipe(width=128, feed_forward=384), 6e-3, 512),
        (Recipe(None, "transformer", 4, 4, 256, 1024, learning_rate=2e-3), 2e-3, 2048),
    ],
)
def test_settings_follow_the_shape_of_a_model_that_is_continued(earlier, rate, batch_tokens):
    for pairs, minutes in ((1000, 0.5), (100_000, 600)):
        asked = choose_recipe("default", {"minutes": minutes})
        fitted = fit_recipe(asked, [bitext(pairs)], earlier=earlier)
        assert (fitted.learning_rate, fitted.batch_tokens) == (rate, batch_tokens)
    mine = choose_recipe("default", {"learning_rate": 1e-4})
    assert fit_recipe(mine, [bitext(1000)], earlier=earlier).learning_rate == 1e-4


def test_the_budget_grows_with_the_corpus_and_the_effort(fit):
    def passes(pairs, **settings):
        recipe = fit(pairs, **settings)
        return min(recipe.epochs, recipe.steps * recipe.batch_tokens / (pairs * 16))

    assert passes(2000) > 100 and 4 < passes(140_000) < 20 and 1 < passes(1_600_000) < 3
    assert passes(1_600_000, device="cuda") > 10
    assert passes(12_000, effort=2) == pytest.approx(2 * passes(12_000), rel=0.02)
    assert fit(12_000, effort=1) == fit(12_000)
    assert fit(1000, name="gru", effort=0.5).steps == 2000


def test_an_effort_gives_the_same_recipe_on_a_slow_cpu_as_on_a_quick_one(fit, monkeypatch):
    recipes = []
    for speed in (0.3, 4):
        monkeypatch.setattr("jodi_trainer.training.sizing._speed", lambda speed=speed: speed)
        recipes.append(fit(140_000))
    assert recipes[0] == recipes[1]


def test_an_effort_does_not_go_with_another_budget():
    with pytest.raises(JodiError, match="either effort or minutes"):
        choose_recipe("default", {"effort": 2, "minutes": 5})
