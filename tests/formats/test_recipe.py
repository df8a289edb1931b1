import pytest

from jodi import JodiError
from jodi_formats.recipe import choose_recipe


@pytest.mark.parametrize(
    "settings", [{"step": 5}, {"steps": "many"}, {"steps": 1.5}, {"dropout": 1}, {"width": 30}]
)
def test_bad_settings_are_refused_by_name(settings):
    with pytest.raises(JodiError, match=next(iter(settings))):
        choose_recipe("default", settings)


def test_a_budget_replaces_the_recipes_own():
    assert choose_recipe("lstm", {}).epochs == 50
    assert choose_recipe("lstm", {"minutes": 1}).epochs is None


@pytest.mark.parametrize(
    "settings",
    [{"cell": "rnn"}, {"attention": "yes"}, {"encoder_layers": 2}, {"optimiser": "muon"}],
)
def test_bad_settings_of_a_recurrent_model_are_refused_by_name(settings):
    with pytest.raises(JodiError, match=next(iter(settings))):
        choose_recipe("gru", settings)
