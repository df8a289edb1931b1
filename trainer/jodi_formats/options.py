"""The options that `jodi` and `python -m jodi_trainer` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from jodi_formats.device_choice import VARIABLE, choose_device

Direction = Annotated[
    str, Option(help="From and to, such as en-hi. Several in one model: en-hi,hi-en")
]
ModelOut = Annotated[Path, Option(help="The model folder to write.")]
RecipeName = Annotated[
    str, Option(help="default, transformer-small, or a paper's, such as gru-attention.")
]
Steps = Annotated[int | None, Option(help="Stop after this many updates.")]
Epochs = Annotated[int | None, Option(help="Stop after this many passes over the data.")]
Minutes = Annotated[float | None, Option(help="Stop after this much training time.")]
BatchSentences = Annotated[int | None, Option(help="Batches of this many pairs.")]
Base = Annotated[
    str | None,
    Option(help="Fine-tune this T5, Marian, NLLB or M2M100 model: NAME[@REVISION] or a folder."),
]
ContinueFrom = Annotated[Path | None, Option(help="Start from this model's weights.")]
Seed = Annotated[int | None, Option(help="Seeds the weights, the batches and dropout.")]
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
