"""The options that `jodi` and `python -m jodi_trainer` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from jodi_formats.device_choice import VARIABLE, choose_device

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
Steps = Annotated[int | None, Option(help="Stop after this many optimiser steps.")]
Epochs = Annotated[int | None, Option(help="Stop after this many passes over the corpus.")]
Minutes = Annotated[float | None, Option(help="Stop after this many minutes of training.")]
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
