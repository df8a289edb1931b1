"""Recipes: every setting of a training run, as data."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from jodi_formats.errors import JodiError
from jodi_formats.text import Text

DEFAULT_BEAM = 4

_SHARES = (
    *("dropout", "label_smoothing", "warmup", "weight_decay", "length_reward"),
    *("bpe_dropout", "swapping", "copying", "reversing", "typing_noise"),
)
_BUDGETS = ("steps", "epochs", "minutes")
_SHAPE = ("encoder_layers", "decoder_layers", "width", "feed_forward", "heads")
FIXED_BY_WEIGHTS = (
    *_SHAPE,
    *("cell", "embedding_width", "bidirectional", "attention", "text", "words", "base"),
)


@dataclass(frozen=True)
class Recipe:
    """A default here is also what a stored model had that does not record the setting."""

    base: str | None = None  # a pretrained model, in place of the shape below
    cell: Literal["transformer", "gru", "lstm"] = "transformer"
    encoder_layers: int = 2
    decoder_layers: int = 2
    width: int = 192
    feed_forward: int = 512  # these two are a Transformer's
    heads: int = 4
    embedding_width: int = 256  # these three are a recurrent model's
    bidirectional: bool = False
    attention: bool = False
    text: Text = "full"
    words: int | None = None  # a vocabulary of this many words a side, in place of BPE
    optimiser: Literal["muon", "adam", "scaled-adam"] = "muon"
    dropout: float = 0.3
    bpe_dropout: float = 0.0
    swapping: float = 0.0  # these three are shares of the pairs
    copying: float = 0.0
    reversing: float = 0.0
    consistency: float = 0.0  # R-Drop's weight
    typing_noise: float = 0.0
    fold_accents: bool = False
    label_smoothing: float = 0.1
    learning_rate: float = 6e-3
    weight_decay: float = 0.1
    warmup: float = 0.1  # share of the budget
    batch_tokens: int = 1024
    batch_sentences: int | None = None  # in place of batch_tokens
    validations: int = 5
    beam: int = DEFAULT_BEAM
    length_reward: float = 0.0
    seed: int = 1
    steps: int | None = None
    epochs: int | None = None
    minutes: float | None = None
    snapshot_epoch: int | None = None  # also keep the model that stopping there would give
    automatic: Sequence[str] = ()  # the settings that sizing.py chooses

    @property
    def has_own_vocabulary(self) -> bool:
        """Words or a base's pieces, in place of a BPE tokenizer folder."""
        return bool(self.words or self.base)

    def __post_init__(self) -> None:
        for field in fields(self)[:-1]:
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                _check(field.name, field.type, value)
        if self.cell == "transformer":
            rules = {
                "width must be a multiple of twice the number of heads": self.width
                % (2 * self.heads),
                "words is only for a gru or lstm": self.words,
            }
        else:
            rules = {
                "encoder_layers must equal decoder_layers": self.encoder_layers
                - self.decoder_layers,
                "width must be even": self.bidirectional and self.width % 2,
                "optimiser must be adam for a gru or lstm": self.optimiser != "adam",
            }
        if self.has_own_vocabulary:
            for name in ("bpe_dropout", "reversing"):
                rules[f"{name} is only for Jodi's own BPE pieces"] = getattr(self, name)
        if self.base:
            rules["base needs the full text and no cell"] = (
                self.text != "full" or self.cell != "transformer"
            )
        for rule, broken in rules.items():
            if broken:
                raise JodiError(f"The setting {rule}.")


def _check(name: str, kind: Any, value: Any) -> None:
    if kind is bool or get_origin(kind) is Literal:
        if value not in (choices := get_args(kind) or (True, False)):
            listed = ", ".join(map(str, choices)).lower()
            raise JodiError(f"The setting {name} must be one of {listed}, not {value!r}.")
        return
    if kind == str | None:
        if not (isinstance(value, str) and value):
            raise JodiError(f"The setting {name} must be a name or a folder, not {value!r}.")
        return
    whole = kind in (int, int | None)
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
        wanted = "a whole number" if whole else "a number such as 0.005"
        raise JodiError(f"The setting {name} must be {wanted}, not {value!r}.")
    if name in _SHARES:
        if not 0 <= value < 1:
            raise JodiError(f"The setting {name} must be from 0 to below 1.")
    elif not (value > 0 or (name in ("seed", "consistency") and value == 0)):
        raise JodiError(f"The setting {name} must be above 0, not {value}.")


RECIPES = tomllib.loads(Path(__file__).with_name("recipes.toml").read_text(encoding="utf-8"))
_WITH_A_BASE = RECIPES.pop("with-a-base")


def _settings_of(name: str) -> dict[str, Any]:
    own = dict(RECIPES[name])
    return {**_settings_of(own.pop("like")), **own} if "like" in own else own


def choose_recipe(name: str, settings: Mapping[str, Any]) -> Recipe:
    """The named recipe with `settings` laid over it. A setting of None changes nothing."""
    if name not in RECIPES:
        raise JodiError(f"There is no recipe {name!r}. Choose from: {', '.join(RECIPES)}.")
    known = [field.name for field in fields(Recipe)[:-1]]
    for key in settings:
        if key not in known:
            raise JodiError(f"There is no setting {key!r}. Choose from: {', '.join(known)}.")
    chosen, given = _settings_of(name), {k: v for k, v in settings.items() if v is not None}
    if "base" in given:
        chosen |= _WITH_A_BASE
    automatic, fixed = chosen.pop("automatic", []), chosen | given
    if given.keys() & _BUDGETS:
        chosen = {key: value for key, value in chosen.items() if key not in _BUDGETS}
    elif not chosen.keys() & _BUDGETS:
        automatic = [*automatic, "steps", "epochs"]
    # The parts of a shape have to suit each other, so one that is given fixes them all.
    if fixed.keys() & {*_SHAPE, "cell"}:
        fixed |= dict.fromkeys((*_SHAPE, "learning_rate"))
    if "words" in fixed:
        fixed |= dict.fromkeys(("bpe_dropout", "reversing"))
    chosen["automatic"] = tuple(name for name in automatic if name not in fixed)
    if "batch_tokens" in given:
        chosen.pop("batch_sentences", None)
    return Recipe(**chosen | given)
