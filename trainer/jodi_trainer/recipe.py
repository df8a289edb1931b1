"""Recipes: every setting of a training run, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from jodi_trainer.errors import JodiError

# With no budget given, training ends at whichever of these comes first.
DEFAULT_EPOCHS = 30
DEFAULT_STEPS = 4000

_SHARES = ("dropout", "label_smoothing", "warmup", "weight_decay")


@dataclass(frozen=True)
class Recipe:
    encoder_layers: int = 2
    decoder_layers: int = 2
    width: int = 192
    feed_forward: int = 512
    heads: int = 4
    dropout: float = 0.3
    label_smoothing: float = 0.1
    learning_rate: float = 6e-3
    weight_decay: float = 0.1
    warmup: float = 0.1  # share of the budget
    batch_tokens: int = 1024
    validations: int = 5
    seed: int = 1
    steps: int | None = None
    epochs: int | None = None
    minutes: float | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None and field.default is None:
                continue
            whole = field.type in (int, int | None)
            if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
                kind = "a whole number" if whole else "a number such as 0.005"
                raise JodiError(f"The setting {field.name} must be {kind}, not {value!r}.")
            if field.name in _SHARES:
                if not 0 <= value < 1:
                    raise JodiError(f"The setting {field.name} must be from 0 to below 1.")
            elif not (value > 0 or (field.name == "seed" and value == 0)):
                raise JodiError(f"The setting {field.name} must be above 0, not {value}.")
        if self.width % (2 * self.heads):
            raise JodiError("The setting width must be a multiple of twice the number of heads.")


RECIPES = {
    "default": Recipe(),
    "transformer-small": Recipe(
        encoder_layers=3,
        decoder_layers=3,
        width=256,
        feed_forward=1024,
        learning_rate=3e-3,
        batch_tokens=2048,
    ),
}


def choose_recipe(name: str, settings: Mapping[str, Any]) -> Recipe:
    """The named recipe with `settings` laid over it. A setting of None changes nothing."""
    if name not in RECIPES:
        raise JodiError(f"There is no recipe {name!r}. Choose from: {', '.join(RECIPES)}.")
    known = [field.name for field in fields(Recipe)]
    for key in settings:
        if key not in known:
            raise JodiError(f"There is no setting {key!r}. Choose from: {', '.join(known)}.")
    recipe = replace(RECIPES[name], **{k: v for k, v in settings.items() if v is not None})
    if recipe.steps or recipe.epochs or recipe.minutes:
        return recipe
    return replace(recipe, steps=DEFAULT_STEPS, epochs=DEFAULT_EPOCHS)
