"""The command line. Each command imports what it needs, so that `--help` is quick."""

import json
import sys
from enum import StrEnum
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from jodi_trainer import options
from jodi_trainer.errors import JodiError, run_command

app = Typer(
    help="Build versioned parallel corpora, and train translators on them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_Model = Annotated[Path, Argument(help="A model folder.")]
_Beam = Annotated[int, Option(help="Hypotheses kept per sentence; 1 is greedy.")]
_GivenSet = Annotated[
    list[Path] | None,
    Option(help="A set to keep whole, in place of that share of the split. Repeatable."),
]
_LINES_AT_ONCE = 5000


@app.command()
def init(
    folder: Annotated[Path, Argument(help="Where to make the workspace.")],
    sample: Annotated[
        bool, Option("--sample", help="Use the model-written sample, and download nothing.")
    ] = False,
) -> None:
    """Make a workspace: git, DVC, dvc.yaml and params.yaml."""
    from jodi.workspace import init_workspace

    init_workspace(folder, sample)
    print(f"{folder} is ready. Run `dvc repro` there; params.yaml says what it builds.")


@app.command()
def build(
    inputs: Annotated[list[Path], Argument(help="Files, folders, or aligned files (x.en x.hi).")],
    pair: Annotated[str, Option(help="Such as en-hi, en-te, en-kha or en-hinglish.")],
    out: Annotated[Path, Option(help="The corpus folder to write.")],
    split: Annotated[str, Option(help="80/20 or 90/10.")] = "80/20",
    max_words: Annotated[int, Option(help="The most words on a side.")] = 30,
    validation: _GivenSet = None,
    test: _GivenSet = None,
    columns: Annotated[
        str | None, Option(help="English's column, then the other's, by heading or number: 2,4")
    ] = None,
) -> None:
    """Build one corpus from local files, without DVC."""
    from jodi.commands.build import build_from_files
    from jodi.summary import summarise

    named = [int(c) if c.strip().isdecimal() else c.strip() for c in (columns or "").split(",")]
    if columns and len(named) != 2:
        raise BadParameter("name two columns, as in 2,4", param_hint="--columns")
    manifest = build_from_files(
        inputs,
        pair,
        out,
        validation or (),
        test or (),
        (named[0], named[1]) if columns else None,
        split=split,
        max_words=max_words,
    )
    print(summarise(manifest))


@app.command()
def train(
    corpora: Annotated[list[Path], Argument(help="One or more corpus folders of the same pair.")],
    direction: options.Direction,
    out: options.ModelOut,
    recipe: options.RecipeName = "default",
    steps: options.Steps = None,
    epochs: options.Epochs = None,
    minutes: options.Minutes = None,
    seed: options.Seed = None,
    tokenizer: Annotated[
        Path | None, Option(help="A tokenizer folder. By default one is made.")
    ] = None,
    vocab_size: Annotated[int | None, Option(help="By default, sized to the corpus.")] = None,
) -> None:
    """Train a translator."""
    from jodi.commands.train import train_model
    from jodi_trainer.recipe import choose_recipe

    settings = {"steps": steps, "epochs": epochs, "minutes": minutes, "seed": seed}
    best = train_model(
        corpora, direction, out, choose_recipe(recipe, settings), tokenizer, vocab_size
    )
    print(f"Saved the model of step {best['step']} in {out}")


@app.command()
def evaluate(
    model: _Model,
    corpus: Annotated[Path, Argument(help="A corpus folder.")],
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    beam: _Beam = 4,
) -> None:
    """Score a model on a corpus's test split with chrF++ and BLEU."""
    from jodi import evaluation

    scores = evaluation.evaluate(model, corpus, beam)
    print(json.dumps(scores, indent=2) if as_json else evaluation.describe_scores(scores))


@app.command()
def translate(model: _Model, beam: _Beam = 4) -> None:
    """Translate standard input to standard output, line for line."""
    from jodi.translator import Translator

    translator = Translator(model)
    # As bytes, only LF ends a line.
    while lines := list(islice(sys.stdin.buffer, 1 if sys.stdin.isatty() else _LINES_AT_ONCE)):
        try:
            sentences = [line.decode() for line in lines]
        except UnicodeDecodeError as error:
            raise JodiError(f"The line {error.object[:40]!r} is not UTF-8. Convert it.") from None
        print(*translator.translate(sentences, beam), sep="\n", flush=True)


@app.command()
def show(workspace: Annotated[Path, Argument(help="A workspace.")] = Path()) -> None:
    """Show what a workspace's corpora kept and rejected, and a few translations."""
    from jodi.commands.show import show_workspace

    show_workspace(workspace)


_Stage = StrEnum("_Stage", "plan download local corpus tokenizer train evaluate")


@app.command(hidden=True)
def stage(kind: _Stage, name: Annotated[str | None, Argument()] = None) -> None:
    """Run one stage of dvc.yaml."""
    from jodi.workspace import is_workspace, link_code

    if not is_workspace(Path()):
        raise JodiError("This folder is not a workspace. Make one with `jodi init`.")
    link_code(Path())
    arguments = [] if kind == "plan" else [name]
    import_module(f"jodi.stages.{kind}").run(*arguments)


def main() -> None:
    run_command(app)
