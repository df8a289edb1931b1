"""Train one model, unless the stored one was made from the same inputs.

in:  corpora/<pair>/, tokenizers/<pair>/, withdrawn.txt, models.<name> in params.yaml
out: models/<name>/
"""

from pathlib import Path

from pydantic import ConfigDict, Field, StrictBool

from jodi.config.layout import CORPORA, MODELS, TOKENIZERS, WITHDRAWN
from jodi.config.settings import PARAMS, Settings, read_entry
from jodi.curate.withdrawn import has_learnt_withdrawn
from jodi.graph.stored_models import ModelRequest, keep_if_current, write_record
from jodi.models.train import train_model
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.recipe import choose_recipe


class ModelSettings(Settings):
    """An entry under `models`: one translator. Any other key is a setting of its recipe."""

    model_config = ConfigDict(extra="allow")

    corpus: str = Field(description="The pair, or the derived corpus, to train on.")
    direction: str | tuple[str, ...] | None = Field(
        None,
        description="The direction, such as `hi-en`, or a list of directions. Without it, the "
        "entry's name is the direction.",
    )
    continues: StrictBool = Field(
        False, alias="continue", description="Starts from the earlier model, if there is one."
    )
    recipe: str = Field("default", description="The recipe that gives the other settings' values.")


def run(name: str) -> None:
    """Bring models/<name>/ in line with its entry."""
    out = MODELS / name
    request = _read_request(name)
    if _learnt_withdrawn_rows(out, request):
        print(f"{out} has learnt from rows that were withdrawn, so it starts afresh.")
        tokenizer = None if request.recipe.has_own_vocabulary else TOKENIZERS / request.corpus.name
        train_model([request.corpus], request.directions, out, request.recipe, tokenizer)
    elif not keep_if_current(out, request):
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


def _learnt_withdrawn_rows(model: Path, request: ModelRequest) -> bool:
    """Only a continued model can outlast a change of its corpus, and so needs to be asked."""
    if not (request.continues and (model / MANIFEST).exists()):
        return False
    return has_learnt_withdrawn(model, request.corpus, WITHDRAWN)


def _read_request(name: str) -> ModelRequest:
    """Read a model's entry under `models`."""
    where = f"{PARAMS}, models.{name}"
    entry = ModelSettings.parse(read_entry("models", name), where)
    try:
        recipe = choose_recipe(entry.recipe, entry.model_extra or {})
    except JodiError as error:
        raise JodiError(f"{where}: {error}") from None

    direction = name if entry.direction is None else entry.direction
    keeps_its_tokenizer = entry.continues and (MODELS / name / MANIFEST).exists()
    needs_no_tokenizer = recipe.has_own_vocabulary or keeps_its_tokenizer
    return ModelRequest(
        corpus=CORPORA / entry.corpus,
        directions=direction if isinstance(direction, str) else ",".join(direction),
        recipe=recipe,
        behaviours=("train",),
        tokenizer=None if needs_no_tokenizer else TOKENIZERS / entry.corpus,
        continues=entry.continues,
    )
