"""Train one model, unless the stored one was made from the same inputs.

in:  corpora/<pair>/, tokenizers/<pair>/, models.<name> in params.yaml
out: models/<name>/
"""

from jodi.config.layout import CORPORA, MODELS, TOKENIZERS
from jodi.config.settings import PARAMS, read_entry
from jodi.graph.stored_models import ModelRequest, keep_if_current, write_record
from jodi.models.train import train_model
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.recipe import choose_recipe


def run(name: str) -> None:
    """Bring models/<name>/ in line with its entry."""
    out = MODELS / name
    request = _read_request(name)
    if not keep_if_current(out, request):
        previous = out if request.continues and (out / MANIFEST).exists() else None
        if request.continues and not previous:
            print(f"There is no model in {out} to continue from, so this one starts afresh.")
        train_model(
            [request.corpus],
            request.directions,
            out,
            request.recipe,
            request.tokenizer,
            previous=previous,
        )
    write_record(out, request)


def _read_request(name: str) -> ModelRequest:
    """Read a model's entry. The settings that are left after the stage's own are the recipe's."""
    settings = read_entry("models", name)
    pair = settings.pop("corpus")
    direction = settings.pop("direction", name)
    continues = settings.pop("continue", False)
    try:
        if not isinstance(continues, bool):
            raise JodiError(f"The setting continue must be true or false, not {continues!r}.")
        recipe = choose_recipe(settings.pop("recipe", "default"), settings)
    except JodiError as error:
        raise JodiError(f"{PARAMS}, models.{name}: {error}") from None

    directions = direction if isinstance(direction, list) else [direction]
    keeps_its_tokenizer = continues and (MODELS / name / MANIFEST).exists()
    return ModelRequest(
        corpus=CORPORA / pair,
        directions=",".join(map(str, directions)),
        recipe=recipe,
        behaviours=("train",),
        tokenizer=None if recipe.has_own_vocabulary or keeps_its_tokenizer else TOKENIZERS / pair,
        continues=continues,
    )
