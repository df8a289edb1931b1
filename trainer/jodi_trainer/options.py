"""The options that `jodi train` and `python -m jodi_trainer` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Direction = Annotated[str, Option(help="From and to, such as en-hi or hinglish-en.")]
ModelOut = Annotated[Path, Option(help="The model folder to write.")]
RecipeName = Annotated[str, Option(help="default or transformer-small.")]
Steps = Annotated[int | None, Option(help="Stop after this many updates.")]
Epochs = Annotated[int | None, Option(help="Stop after this many passes over the data.")]
Minutes = Annotated[float | None, Option(help="Stop after this much training time.")]
Seed = Annotated[int | None, Option(help="Seeds the weights, the batches and dropout.")]
