"""The options that `jodi` and `python -m jodi_trainer` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from jodi_formats.device_choice import VARIABLE, choose_device
from jodi_formats.errors import JodiError

Direction = Annotated[
    str,
    Option(
        help="The languages to translate from and into, such as en-hi. One model can have "
        "several directions, as in en-hi,hi-en."
    ),
]
ModelOut = Annotated[Path, Option(help="The model folder to write.")]
RecipeName = Annotated[
    str,
    Option(
        help="The recipe: default, transformer-small, or a paper's recipe such as gru-attention."
    ),
]
Effort = Annotated[
    float | None,
    Option(
        help="How long to train: 1 is what suits the corpus and the device, and 2 is twice that."
    ),
]
Steps = Annotated[int | None, Option(help="Stop after this many optimiser steps.")]
Epochs = Annotated[int | None, Option(help="Stop after this many passes over the corpus.")]
Minutes = Annotated[float | None, Option(help="Stop after this many minutes of training.")]
Weights = Annotated[
    list[str] | None,
    Option(
        "--weight",
        metavar="SOURCE=NUMBER",
        help="Give the rows of a source or a file this weight, where an ordinary row has 1. "
        "Repeat it for each source.",
    ),
]
BatchSentences = Annotated[
    int | None, Option(help="Put this many pairs in a batch, in place of a number of tokens.")
]
Base = Annotated[
    str | None,
    Option(
        help="Fine-tune this T5, Marian, NLLB or M2M100 model. Give a folder, or a name on "
        "the Hugging Face hub as NAME or NAME@REVISION."
    ),
]
ContinueFrom = Annotated[
    Path | None, Option(help="Start from the weights of the model in this folder.")
]
Seed = Annotated[int | None, Option(help="The seed of the first weights, the batches and dropout.")]
# Its callback makes the choice for the whole process, so a command need not pass it on.
Device = Annotated[
    str | None,
    Option(
        metavar="NAME",
        envvar=VARIABLE,
        callback=choose_device,
        help="Where models run: auto (the default), cpu, cuda, or one card such as cuda:1.",
    ),
]


def read_weights(given: list[str] | None) -> dict[str, float] | None:
    """Turn the values of --weight into the recipe's setting `weights`."""
    weights = {}
    for entry in given or ():
        source, _, number = entry.rpartition("=")
        try:
            weights[source] = float(number)
        except ValueError:
            raise JodiError(f"Write --weight as in bible-hi=0.2, not {entry!r}.") from None
    return weights or None
