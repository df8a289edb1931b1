"""Train one model.

in:  corpora/<pair>/, tokenizers/<pair>/, models.<name> in params.yaml
out: models/<name>/
"""

from jodi.layout import CORPORA, MODELS, TOKENIZERS
from jodi.settings import PARAMS, read_entry
from jodi_trainer.errors import JodiError
from jodi_trainer.recipe import choose_recipe
from jodi_trainer.training import train


def run(name: str) -> None:
    settings = read_entry("models", name)
    pair, direction = settings.pop("corpus"), settings.pop("direction", name)
    try:
        recipe = choose_recipe(settings.pop("recipe", "default"), settings)
    except JodiError as error:
        raise JodiError(f"{PARAMS}, models.{name}: {error}") from None
    tokenizer = None if recipe.words else TOKENIZERS / pair
    train(CORPORA / pair, tokenizer, direction, MODELS / name, recipe)
