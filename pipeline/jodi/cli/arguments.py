"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

Model = Annotated[Path, Argument(help="A model folder.")]
Beam = Annotated[
    int | None, Option(help="Hypotheses kept per sentence; 1 is greedy. By default, the recipe's.")
]
OneDirection = Annotated[
    str | None, Option(help="For a model of several directions, such as hi-en.")
]
CorpusOut = Annotated[Path, Option(help="The corpus folder to write.")]
ScoredText = Annotated[str | None, Option(help="Score on full, simple or simple-no-digits text.")]
GivenSet = Annotated[
    list[Path] | None,
    Option(help="A set to keep whole, in place of that share of the split. Repeatable."),
]
Inputs = Annotated[list[Path], Argument(help="Files, folders, or aligned files (x.en x.hi).")]
Pair = Annotated[str, Option(help="Such as en-hi, en-te, en-kha or en-hinglish.")]
Columns = Annotated[
    str | None, Option(help="English's column, then the other's, by heading or number: 2,4")
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def parse_columns(columns: str | None) -> tuple[int | str, int | str] | None:
    """Read `--columns`: two headings or numbers, with a comma between."""
    if not columns:
        return None
    named = [int(c) if c.strip().isdecimal() else c.strip() for c in columns.split(",")]
    if len(named) != 2:
        raise BadParameter("name two columns, as in 2,4", param_hint="--columns")
    return named[0], named[1]


def given(**settings: object) -> dict[str, object]:
    """Return the settings that the user gave, so that the others keep their defaults."""
    return {name: value for name, value in settings.items() if value is not None}
