"""Train one model.

in:  corpora/<pair>/, tokenizers/<pair>/, models.<name> in params.yaml
out: models/<name>/
"""

from jodi.config.layout import CORPORA, MODELS, TOKENIZERS
from jodi.config.settings import PARAMS, read_entry
from jodi.models.train import train_model
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.recipe import choose_recipe


def run(name: str) -> None:
    settings, out = read_entry("models", name), MODELS / name
    pair, direction = settings.pop("corpus"), settings.pop("direction", name)
    continues = settings.pop("continue", False)
    try:
        if not isinstance(continues, bool):
            raise JodiError(f"The setting continue must be true or false, not {continues!r}.")
        recipe = choose_recipe(settings.pop("recipe", "default"), settings)
    except JodiError as error:
        raise JodiError(f"{PARAMS}, models.{name}: {error}") from None
    previous = out if continues and (out / MANIFEST).exists() else None
    if continues and not previous:
        print(f"There is no model in {out} to continue from, so this one starts afresh.")
    tokenizer = None if recipe.has_own_vocabulary or previous else TOKENIZERS / pair
    directions = ",".join(map(str, direction)) if isinstance(direction, list) else str(direction)
    train_model([CORPORA / pair], directions, out, recipe, tokenizer, previous=previous)
