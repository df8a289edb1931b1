"""The command line. Each command imports what it needs, so that `--help` is quick."""

import json
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

from jodi_trainer import options
from jodi_trainer.errors import JodiError, needing_extra, run_command

app = Typer(
    help="Build versioned parallel corpora, and train translators on them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_Model = Annotated[Path, Argument(help="A model folder.")]
_Beam = Annotated[
    int | None, Option(help="Hypotheses kept per sentence; 1 is greedy. By default, the recipe's.")
]
_Way = Annotated[str | None, Option(help="For a model of several directions, such as hi-en.")]
_CorpusOut = Annotated[Path, Option(help="The corpus folder to write.")]
_Text = Annotated[str | None, Option(help="Score on full, simple or simple-no-digits text.")]
_GivenSet = Annotated[
    list[Path] | None,
    Option(help="A set to keep whole, in place of that share of the split. Repeatable."),
]
_Inputs = Annotated[list[Path], Argument(help="Files, folders, or aligned files (x.en x.hi).")]
_Pair = Annotated[str, Option(help="Such as en-hi, en-te, en-kha or en-hinglish.")]
_Columns = Annotated[
    str | None, Option(help="English's column, then the other's, by heading or number: 2,4")
]
_Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def _parse_columns(columns: str | None) -> tuple[int | str, int | str] | None:
    if not columns:
        return None
    named = [int(c) if c.strip().isdecimal() else c.strip() for c in columns.split(",")]
    if len(named) != 2:
        raise BadParameter("name two columns, as in 2,4", param_hint="--columns")
    return named[0], named[1]


def _given(**settings: object) -> dict[str, object]:
    return {name: value for name, value in settings.items() if value is not None}


@app.command()
def init(
    folder: Annotated[Path, Argument(help="Where to make the workspace.")],
    sample: Annotated[
        bool, Option("--sample", help="Use the model-written sample, and download nothing.")
    ] = False,
    upgrade: Annotated[
        bool, Option("--upgrade", help="Give an existing workspace this release's dvc.yaml.")
    ] = False,
) -> None:
    """Make a workspace: git, DVC, dvc.yaml and params.yaml."""
    from jodi.workspace import init_workspace, upgrade_workspace

    if not upgrade:
        init_workspace(folder, sample)
    elif kept := upgrade_workspace(folder):
        print(f"The earlier dvc.yaml is kept as {kept}, in case you had changed it.")
    print(f"{folder} is ready. Run `dvc repro` there; params.yaml says what it builds.")


@app.command()
def build(
    inputs: _Inputs,
    pair: _Pair,
    out: _CorpusOut,
    split: Annotated[str, Option(help="80/20 or 90/10.")] = "80/20",
    max_words: Annotated[int, Option(help="The most words on a side.")] = 30,
    validation: _GivenSet = None,
    test: _GivenSet = None,
    columns: _Columns = None,
    score: Annotated[
        bool, Option("--score", help="Reject pairs that a learned dictionary finds unlikely.")
    ] = False,
    labse: Annotated[bool, Option("--labse", help="Score with LaBSE instead.")] = False,
    labse_model: Annotated[str | None, Option(help="A folder or hub name in its place.")] = None,
    mask_personal: Annotated[
        bool, Option(help="Mask phone numbers, e-mail addresses and user handles.")
    ] = True,
    skip_rule: Annotated[list[str] | None, Option(help="A rule to leave out. Repeatable.")] = None,
    spelling: Annotated[Path | None, Option(help="A spelling map to apply.")] = None,
    licence: Annotated[str | None, Option(help="The files' licence, for the card.")] = None,
    credit: Annotated[str | None, Option(help="Who made the files, for the card.")] = None,
    scheduler: Annotated[
        str | None, Option(envvar="JODI_SCHEDULER", help="A Dask scheduler's address, to work on.")
    ] = None,
    device: options.Device = None,
) -> None:
    """Build one corpus from local files, without DVC."""
    from jodi.commands.build import build_from_files
    from jodi.summary import summarise

    scorer = "labse" if labse or labse_model else score
    handling = _given(licence=licence, credit=credit, score=scorer, mask_personal=mask_personal)
    manifest = build_from_files(
        inputs,
        pair,
        out,
        validation or (),
        test or (),
        _parse_columns(columns),
        spelling,
        scheduler,
        split=split,
        max_words=max_words,
        contributions=handling,
        **_given(skip_rules=skip_rule, labse_model=labse_model),
    )
    print(summarise(manifest))


@app.command()
def check(
    inputs: _Inputs,
    pair: _Pair,
    corpus: Annotated[
        Path | None, Option(help="A corpus to compare with. By default, the workspace's.")
    ] = None,
    columns: _Columns = None,
    max_words: Annotated[int | None, Option(help="By default, as the corpus has it.")] = None,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 for any row at fault.")] = False,
    as_json: _Json = False,
) -> None:
    """Tell what a build would reject in these files, and why. Exits with 1 if one is unusable."""
    from jodi.commands.advice import describe_check
    from jodi.commands.check import check_files, has_faults

    result = check_files(
        inputs, pair, corpus, _parse_columns(columns), **_given(max_words=max_words)
    )
    print(json.dumps(result, ensure_ascii=False) if as_json else describe_check(result))
    if not result["usable"] or (strict and has_faults(result)):
        raise Exit(1)


@app.command()
def diff(
    old: Annotated[str, Argument(help="A corpus folder, a workspace or a git revision.")],
    new: Annotated[str, Argument(help="The same. By default, this workspace as it is.")] = ".",
    pair: Annotated[str | None, Option(help="Compare only this pair.")] = None,
    as_json: _Json = False,
) -> None:
    """Show the pairs added and removed between two versions, and the models now out of date."""
    from jodi.commands.diff import describe_diff, diff_corpora

    changes = diff_corpora(old, new, pair)
    print(json.dumps(changes, indent=2, ensure_ascii=False) if as_json else describe_diff(changes))


@app.command()
def romanise(
    corpus: Annotated[Path, Argument(help="An en-hinglish corpus.")],
    hindi: Annotated[Path, Argument(help="An en-hi corpus.")],
    out: _CorpusOut,
) -> None:
    """Add a Hindi corpus's training rows to a Hinglish one, spelt as people type them."""
    from jodi.derived.romanised import add_romanised
    from jodi.summary import summarise

    print(summarise(add_romanised(corpus, hindi, out)))


@app.command()
def back_translate(
    corpus: Annotated[Path, Argument(help="A corpus folder.")],
    texts: Annotated[list[Path], Argument(help="Files or folders of text, a sentence a line.")],
    model: Annotated[Path, Option(help="A model that translates from the text's language.")],
    out: _CorpusOut,
    direction: _Way = None,
    device: options.Device = None,
) -> None:
    """Add training rows made from text in one language, for a model that will write it."""
    from jodi.derived.back_translated import add_back_translated
    from jodi.summary import summarise

    print(summarise(add_back_translated(corpus, texts, model, out, direction)))


@app.command()
def mix(
    corpora: Annotated[list[Path], Argument(help="Corpus folders, of any pairs.")], out: _CorpusOut
) -> None:
    """Join corpora for one model, so that none trains on another's held-out sentences."""
    from jodi.derived.combine import combine
    from jodi.summary import summarise

    print(summarise(combine(corpora, out)))


@app.command()
def train(
    corpora: Annotated[list[Path], Argument(help="One or more corpus folders, of any pairs.")],
    direction: options.Direction,
    out: options.ModelOut,
    recipe: options.RecipeName = "default",
    steps: options.Steps = None,
    epochs: options.Epochs = None,
    minutes: options.Minutes = None,
    seed: options.Seed = None,
    batch_sentences: options.BatchSentences = None,
    tokenizer: Annotated[
        Path | None, Option(help="A tokenizer folder. By default one is made.")
    ] = None,
    vocab_size: Annotated[int | None, Option(help="By default, sized to the corpus.")] = None,
    base: options.Base = None,
    continue_from: options.ContinueFrom = None,
    device: options.Device = None,
) -> None:
    """Train a translator."""
    from jodi.commands.train import train_model
    from jodi_trainer.recipe import choose_recipe

    settings = _given(steps=steps, epochs=epochs, minutes=minutes, seed=seed)
    settings |= _given(batch_sentences=batch_sentences, base=base)
    best = train_model(
        corpora,
        direction,
        out,
        choose_recipe(recipe, settings),
        tokenizer,
        vocab_size,
        continue_from,
    )
    print(f"Saved the model of step {best['step']} in {out}")


@app.command()
def evaluate(
    model: _Model,
    corpus: Annotated[Path, Argument(help="A corpus folder.")],
    as_json: _Json = False,
    beam: _Beam = None,
    split: Annotated[str, Option(help="test, validation, or train (up to 1,000 pairs).")] = "test",
    text: _Text = None,
    direction: _Way = None,
    device: options.Device = None,
) -> None:
    """Score a model on a corpus's test split with chrF++, BLEU and the papers' measures."""
    from jodi import evaluation

    scores = evaluation.evaluate(model, corpus, beam, split, text, direction)
    print(json.dumps(scores, indent=2) if as_json else evaluation.describe_scores(scores))


@app.command()
def compare(
    models: Annotated[list[Path], Argument(help="Model folders. The first is the baseline.")],
    corpus: Annotated[Path, Argument(help="The corpus whose test split they are scored on.")],
    as_json: _Json = False,
    beam: _Beam = None,
    text: _Text = None,
    direction: _Way = None,
    device: options.Device = None,
) -> None:
    """Score models on one test set, with confidence intervals and a paired bootstrap."""
    from jodi import comparison

    results = comparison.compare(models, corpus, text, beam, direction)
    print(json.dumps(results, indent=2) if as_json else comparison.describe_comparison(results))


@app.command()
def attention(
    model: _Model,
    sentence: Annotated[str, Argument(help="A sentence to translate.")],
    out: Annotated[Path, Option(help="The web page to write.")] = Path("attention.html"),
    beam: _Beam = None,
    direction: _Way = None,
    device: options.Device = None,
) -> None:
    """Translate a sentence, and draw a heat map of where the model looked."""
    from jodi.commands.heat_map import write_heat_map

    print(f"{write_heat_map(model, sentence, out, beam, direction)}\nThe heat map is in {out}")


@app.command()
def papers(
    experiments: Annotated[list[str] | None, Argument(help="By default, all of them.")] = None,
    set_up: Annotated[bool, Option("--set-up", help="Only write papers/params.yaml.")] = False,
    device: options.Device = None,
) -> None:
    """Train the four papers' systems and Jodi's default, and compare them."""
    from jodi.commands.papers import run_papers

    run_papers(experiments or (), set_up)


@app.command()
def translate(
    model: _Model,
    files: Annotated[list[Path] | None, Argument(help="By default, standard input.")] = None,
    beam: _Beam = None,
    direction: _Way = None,
    n_best: Annotated[
        int | None,
        Option(help="Print this many, as line number, score and text with tabs between."),
    ] = None,
    whole_lines: Annotated[
        bool,
        Option("--whole-lines", help="Give the model each line as it is: split and carry nothing."),
    ] = False,
    device: options.Device = None,
) -> None:
    """Translate text to standard output, line for line."""
    from jodi.commands.translate import translate_lines

    translate_lines(model, files or (), beam, direction, n_best, whole_lines)


@app.command()
def export(
    source: Annotated[Path, Argument(help="A corpus folder or a model folder.")],
    out: Annotated[Path, Option(help="The folder to write.")],
    form: Annotated[
        str | None,
        Option(
            "--format",
            help="For a corpus: text (the default), tsv, jsonl, tmx, xlsx or hub. "
            "For a model: ctranslate2.",
        ),
    ] = None,
    direction: _Way = None,
) -> None:
    """Hand a corpus or a model to other tools."""
    from jodi.commands.export import export_artifact

    print(export_artifact(source, out, form, direction))


@app.command()
def serve(
    models: Annotated[
        list[Path] | None, Argument(help="Model folders. By default, the workspace's.")
    ] = None,
    host: Annotated[str, Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 5000,
    allow_host: Annotated[
        list[str] | None, Option(help="A name that people reach it by. Repeatable.")
    ] = None,
    corrections: Annotated[Path | None, Option(help="The folder for corrections.")] = None,
    device: options.Device = None,
) -> None:
    """Serve a page, and an API like LibreTranslate's."""
    with needing_extra("jodi serve", "serve"):
        from jodi.commands.serve import serve_models

    serve_models(models or (), host, port, allow_host or (), corrections)


@app.command()
def show(
    workspace: Annotated[Path, Argument(help="A workspace.")] = Path(),
    device: options.Device = None,
) -> None:
    """Show what a workspace's corpora kept and rejected, and a few translations."""
    from jodi.commands.show import show_workspace

    show_workspace(workspace)


_Stage = StrEnum("_Stage", "plan download local corpus derive tokenizer train evaluate papers")


@app.command(hidden=True)
def stage(kind: _Stage, name: Annotated[str | None, Argument()] = None) -> None:
    """Run one stage of dvc.yaml."""
    from jodi.layout import is_workspace
    from jodi.workspace import prepare_workspace

    if not is_workspace(Path()):
        raise JodiError("This folder is not a workspace. Make one with `jodi init`.")
    prepare_workspace(Path())
    arguments = [] if kind == "plan" else [name]
    import_module(f"jodi.stages.{kind}").run(*arguments)


def main() -> None:
    run_command(app)
