"""Recipes: every setting of a training run, as data."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import Field, dataclass, field, fields
from itertools import starmap
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from jodi_formats.errors import JodiError
from jodi_formats.simple_text import TextSetting

DEFAULT_BEAM = 4

# The settings that are from 0 to below 1.
_SHARES = (
    "dropout", "label_smoothing", "warmup", "weight_decay", "length_reward",
    "bpe_dropout", "swapping", "copying", "renaming", "reversing", "typing_noise",
)  # fmt: skip
_MAY_BE_ZERO = ("seed", "consistency", "weighting", "repeat_cost", "lexicon")
_LIMITS = ("steps", "epochs", "minutes")
_BUDGETS = ("effort", *_LIMITS)
_SHAPE = ("encoder_layers", "decoder_layers", "width", "feed_forward", "heads")
_OF_EMBEDDINGS = ("lexicon", "composed_pieces")
_ONLY_FOR_BPE = ("bpe_dropout", "reversing", *_OF_EMBEDDINGS)
# A run that continues a model cannot change these.
FIXED_BY_WEIGHTS = (
    *_SHAPE, "cell", "embedding_width", "bidirectional", "attention", "context_to_output", "text",
    "words", "base", *_OF_EMBEDDINGS,
)  # fmt: skip


def _setting(default: Any, description: str) -> Any:
    """Declare a field of `Recipe`, with the description that docs/parameters.md shows."""
    return field(default=default, metadata={"description": description})


@dataclass(frozen=True)
class Recipe:
    """Every setting of a training run. `choose_recipe` makes one from a name in recipes.toml.

    A default here is also what a stored model had that does not record the setting.
    """

    base: str | None = _setting(
        None,
        "A pretrained model to fine-tune, as a name on the Hugging Face hub or as a "
        "folder. It takes the place of the shape below.",
    )
    cell: Literal["transformer", "gru", "lstm"] = _setting(
        "transformer", "The kind of model. `gru` and `lstm` are recurrent."
    )
    encoder_layers: int = _setting(2, "The number of layers that read the source sentence.")
    decoder_layers: int = _setting(
        2,
        "The number of layers that write the translation. A recurrent model needs as "
        "many as it has encoder layers.",
    )
    width: int = _setting(192, "The size of the vector that the model keeps for each token.")
    feed_forward: int = _setting(512, "The inner size of a Transformer's feed-forward blocks.")
    heads: int = _setting(4, "The number of attention heads in a Transformer.")
    lexicon: int = _setting(
        0,
        "How many likely translations a Transformer is shown with each source piece. They are "
        "counted from the corpus before training.",
    )
    composed_pieces: bool = _setting(
        False,
        "Whether a Transformer's embedding of a piece includes those of the pieces that it was "
        "merged from.",
    )
    embedding_width: int = _setting(256, "The size of a recurrent model's word embeddings.")
    bidirectional: bool = _setting(
        False, "Whether a recurrent encoder reads the sentence in both directions."
    )
    attention: bool = _setting(False, "Whether a recurrent decoder has attention.")
    context_to_output: bool = _setting(
        False,
        "Whether attention's context also feeds the output layer, as in Bahdanau's own model.",
    )
    text: TextSetting = _setting(  # noqa: RUF009 - it returns a `field`
        "full",
        "The form of the text. `simple` is lower case without punctuation, and "
        "`simple-no-digits` drops digits too.",
    )
    words: int | None = _setting(
        None,
        "Gives a recurrent model a vocabulary of this many words a side, in place of BPE pieces.",
    )
    optimiser: Literal["muon", "adam", "scaled-adam"] = _setting(
        "muon",
        "`scaled-adam` makes each step relative to the weight's size. `adam` keeps "
        "one rate throughout, and a recurrent model needs it.",
    )
    dropout: float = _setting(
        0.3, "The share of the embeddings and residual branches that is set to zero in training."
    )
    bpe_dropout: float = _setting(
        0.0, "The chance that a piece is split into the two that it was merged from."
    )
    swapping: float = _setting(
        0.0,
        "The share of pairs in which a word and its translation are exchanged for "
        "another such couple.",
    )
    copying: float = _setting(
        0.0, "The share of pairs that get the same made-up name or number on both sides."
    )
    renaming: float = _setting(
        0.0,
        "Between two scripts, the chance that a name is exchanged for another, which is spelt "
        "in each side's script.",
    )
    checks_names: bool = _setting(
        False,
        "Keeps a record of the words that the corpus translates, so that a name which a "
        "translation has lost can be put back.",
    )
    reversing: float = _setting(0.0, "The share of pairs that are trained the other way round.")
    consistency: float = _setting(
        0.0,
        "The weight of R-Drop, which runs a batch twice and draws the two predictions together.",
    )
    typing_noise: float = _setting(
        0.0,
        "The chance of each change to a source sentence: lower case, no punctuation, "
        "or a word spelt another way.",
    )
    fold_accents: bool = _setting(
        False, "Reads a source sentence without the accents on its language's `letters`."
    )
    weighting: float = _setting(
        0.0,
        "How strongly an epoch favours the pairs that teach the most. With 0, it reads each "
        "pair once.",
    )
    weights: dict[str, float] | None = _setting(  # noqa: RUF009 - it returns a `field`
        None,
        "Weights for the rows of named sources or files, as in `{bible-hi: 0.2}`, in place of the "
        "measured ones. An ordinary row weighs 1, and a row that weighs 0 is not read.",
    )
    label_smoothing: float = _setting(
        0.1, "The share of each target's probability that is spread over the whole vocabulary."
    )
    sampled_softmax: bool = _setting(
        False,
        "On a CPU, a step scores its own labels and a sample of the other pieces, and not the "
        "whole vocabulary.",
    )
    learning_rate: float = _setting(6e-3, "The highest learning rate, for Muon and AdamW alike.")
    weight_decay: float = _setting(0.1, "How strongly each step pulls the weights towards zero.")
    warmup: float = _setting(0.1, "The share of the budget during which the learning rate rises.")
    batch_tokens: int = _setting(
        1024, "The tokens on the longer side of a batch, padding included."
    )
    batch_sentences: int | None = _setting(
        None, "The pairs in a batch, in place of `batch_tokens`."
    )
    validations: int = _setting(5, "How many times the model is scored on the validation split.")
    beam: int = _setting(DEFAULT_BEAM, "The beam size that the model translates with by default.")
    length_reward: float = _setting(
        0.0,
        "What the search adds to a hypothesis's log probability for each character. "
        "With 0, the best mean log probability wins.",
    )
    repeat_cost: float = _setting(
        0.0,
        "What the search takes off a hypothesis's log probability for each letter that it says "
        "again.",
    )
    seed: int = _setting(1, "The seed of every random choice in training.")
    effort: float = _setting(
        1.0,
        "How long to train, where 1 is what Jodi chooses for the corpus and the device. It does "
        "not go with `steps`, `epochs` or `minutes`.",
    )
    steps: int | None = _setting(None, "Training ends after this many optimiser steps.")
    epochs: int | None = _setting(None, "Training ends after this many passes over the corpus.")
    minutes: float | None = _setting(None, "Training ends after this many minutes.")
    snapshot_epoch: int | None = _setting(
        None,
        "At the first validation from this epoch on, the best model so far is also "
        "saved in `snapshot/`.",
    )
    automatic: tuple[str, ...] = ()  # the settings that the trainer chooses

    @property
    def has_own_vocabulary(self) -> bool:
        """Whether it uses words or a base's pieces, in place of a BPE tokenizer folder."""
        return bool(self.words or self.base)

    @property
    def packs_batches(self) -> bool:
        """Whether a row of a batch holds several pairs, which only Jodi's Transformer can read."""
        return self.cell == "transformer" and not self.base and not self.batch_sentences

    def __post_init__(self) -> None:
        for setting in _user_settings():
            value = getattr(self, setting.name)
            left_unset = value is None and setting.default is None
            if not left_unset:
                _check_value(setting.name, setting.type, value)
        for rule in self._broken_rules():
            raise JodiError(f"The setting {rule}.")

    def _broken_rules(self) -> Iterator[str]:
        """Yield each way in which the settings do not suit each other."""
        if self.cell == "transformer":
            if self.width % (2 * self.heads):  # rotary positions turn a head's channels in pairs
                yield "width must be a multiple of twice the number of heads"
            if self.words:
                yield "words is only for a gru or lstm"
        else:
            if self.encoder_layers != self.decoder_layers:
                yield "encoder_layers must equal decoder_layers"
            if self.bidirectional and self.width % 2:
                yield "width must be even"
            for name in _OF_EMBEDDINGS:
                if getattr(self, name):
                    yield f"{name} is only for a transformer"
            if self.optimiser != "adam":
                yield "optimiser must be adam for a gru or lstm"
        if self.context_to_output and not self.attention:
            yield "context_to_output needs attention"
        for name in _ONLY_FOR_BPE:
            if self.has_own_vocabulary and getattr(self, name):
                yield f"{name} is only for Jodi's own BPE pieces"
        if self.weights and self.text != "full":
            yield "weights needs the full text"
        if self.base and (self.text != "full" or self.cell != "transformer"):
            yield "base needs the full text and no cell"


def _user_settings() -> list[Field[Any]]:
    return [setting for setting in fields(Recipe) if setting.name != "automatic"]


def _check_value(name: str, annotation: Any, value: Any) -> None:
    """Refuse a value of the wrong type or range. pydantic is not among the trainer's libraries."""
    if annotation is bool or get_origin(annotation) is Literal:
        choices = get_args(annotation) or (True, False)
        if value not in choices:
            listed = ", ".join(map(str, choices)).lower()
            raise JodiError(f"The setting {name} must be one of {listed}, not {value!r}.")
    elif annotation == str | None:
        if not (isinstance(value, str) and value):
            raise JodiError(f"The setting {name} must be a name or a folder, not {value!r}.")
    elif annotation == dict[str, float] | None:
        _check_weights(name, value)
    else:
        _check_number(name, value, whole=annotation in (int, int | None))


def _check_weights(name: str, value: Any) -> None:
    def is_weight(source: Any, weight: Any) -> bool:
        return isinstance(source, str) and type(weight) in (int, float) and 0 <= weight <= 100

    if not (isinstance(value, dict) and all(starmap(is_weight, value.items()))):
        raise JodiError(
            f"The setting {name} must give each source's name a number from 0 to 100, as in "
            f"{{bible-hi: 0.2}}, not {value!r}."
        )


def _check_number(name: str, value: Any, whole: bool) -> None:
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
        wanted = "a whole number" if whole else "a number such as 0.005"
        raise JodiError(f"The setting {name} must be {wanted}, not {value!r}.")
    if name in _SHARES:
        if not 0 <= value < 1:
            raise JodiError(f"The setting {name} must be from 0 to below 1.")
    elif not (0 < value < math.inf or (name in _MAY_BE_ZERO and value == 0)):
        raise JodiError(f"The setting {name} must be above 0, not {value}.")


RECIPES = tomllib.loads(Path(__file__).with_name("recipes.toml").read_text(encoding="utf-8"))
_WITH_A_BASE = RECIPES.pop("with-a-base")


def choose_recipe(name: str, settings: Mapping[str, Any]) -> Recipe:
    """Return the named recipe with `settings` laid over it. A setting of None changes nothing."""
    if name not in RECIPES:
        raise JodiError(f"There is no recipe {name!r}. Choose from: {', '.join(RECIPES)}.")
    known = [setting.name for setting in _user_settings()]
    for key in settings:
        if key not in known:
            raise JodiError(f"There is no setting {key!r}. Choose from: {', '.join(known)}.")
    given = {key: value for key, value in settings.items() if value is not None}
    if "effort" in given and (limits := [key for key in _LIMITS if key in given]):
        raise JodiError(f"Give either effort or {limits[0]}, not both.")
    named = _settings_of(name)
    if "base" in given:
        named |= _WITH_A_BASE
    candidates = named.pop("automatic", [])
    # A budget or a batch size that the user gives replaces the recipe's, in whatever unit.
    if given.keys() & _BUDGETS:
        named = {key: value for key, value in named.items() if key not in _BUDGETS}
    if "batch_tokens" in given:
        named.pop("batch_sentences", None)
    chosen = named | given
    return Recipe(**chosen, automatic=_left_to_the_trainer(candidates, set(chosen)))


def _settings_of(name: str) -> dict[str, Any]:
    """Return a recipe's settings, with those of the recipe that it is `like`."""
    settings = dict(RECIPES[name])
    if "like" in settings:
        return _settings_of(settings.pop("like")) | settings
    return settings


def _left_to_the_trainer(candidates: list[str], fixed: set[str]) -> tuple[str, ...]:
    """Return the settings that are automatic, given those that the recipe or the user has fixed."""
    if fixed.isdisjoint(_LIMITS):
        candidates = [*candidates, "steps", "epochs"]
    # The parts of a shape have to suit each other, so one that is given fixes them all.
    if fixed & {*_SHAPE, "cell"}:
        fixed = fixed | {*_SHAPE, "learning_rate"}
    if "cell" in fixed:
        fixed = fixed | set(_OF_EMBEDDINGS)
    if "words" in fixed:
        fixed = fixed | set(_ONLY_FOR_BPE)
    return tuple(name for name in candidates if name not in fixed)
