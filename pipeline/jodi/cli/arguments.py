"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

Model = Annotated[Path, Argument(help="The folder of a trained or exported model.")]
Beam = Annotated[
    int | None,
    Option(
        help="How many partial translations the search keeps for each sentence. 1 is greedy "
        "search. The default is the recipe's beam, or half of it for an exported model."
    ),
]
OneDirection = Annotated[
    str | None,
    Option(
        help="The direction to use, such as hi-en, if the model has several. The default is "
        "its first."
    ),
]
CorpusOut = Annotated[Path, Option(help="The corpus folder to write.")]
ScoredText = Annotated[
    str | None,
    Option(
        help="The form of the text to score on: full, simple or simple-no-digits. The default "
        "is the fullest form that the model can write."
    ),
]
GivenSet = Annotated[
    list[Path] | None,
    Option(
        help="A file to keep whole as this split, in place of the usual share. You can repeat "
        "this option."
    ),
]
Inputs = Annotated[
    list[Path],
    Argument(
        help="The files or folders of sentence pairs. Two aligned files, such as x.en and "
        "x.hi, are read together."
    ),
]
Pair = Annotated[
    str, Option(help="The language pair, such as en-hi, en-te, en-kha or en-hinglish.")
]
Columns = Annotated[
    str | None,
    Option(
        help="The English column and then the other language's, each by its heading or its "
        "number, as in 2,4."
    ),
]
Host = Annotated[str, Option(help="The address to listen on. 0.0.0.0 lets other machines connect.")]
Port = Annotated[
    int, Option(min=0, max=65535, help="The port to listen on. 0 takes any free port.")
]
AllowHost = Annotated[
    list[str] | None,
    Option(help="Also answer requests that use this host name. You can repeat this option."),
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def parse_columns(columns: str | None) -> tuple[int | str, int | str] | None:
    """Read `--columns`: two headings or numbers, with a comma between."""
    if not columns:
        return None
    names = [name.strip() for name in columns.split(",")]
    if len(names) != 2:
        raise BadParameter("name two columns, as in 2,4", param_hint="--columns")
    english, other = (int(name) if name.isdecimal() else name for name in names)
    return english, other


def given_settings(**settings: object) -> dict[str, object]:
    """Return the settings that the user gave, so that the others keep their defaults."""
    return {name: value for name, value in settings.items() if value is not None}
