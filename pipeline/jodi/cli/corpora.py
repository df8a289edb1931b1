"""Commands that build, check, compare and export corpora."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from jodi.cli.arguments import (
    Columns,
    CorpusOut,
    GivenSet,
    Inputs,
    Json,
    OneDirection,
    Pair,
    given,
    parse_columns,
)
from jodi_formats import options


def build(
    inputs: Inputs,
    pair: Pair,
    out: CorpusOut,
    split: Annotated[str, Option(help="80/20 or 90/10.")] = "80/20",
    max_words: Annotated[int, Option(help="The most words on a side.")] = 30,
    validation: GivenSet = None,
    test: GivenSet = None,
    columns: Columns = None,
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
    from jodi.corpus.from_files import build_from_files
    from jodi.corpus.report.summary import summarise

    scorer = "labse" if labse or labse_model else score
    handling = given(licence=licence, credit=credit, score=scorer, mask_personal=mask_personal)
    manifest = build_from_files(
        inputs,
        pair,
        out,
        validation or (),
        test or (),
        parse_columns(columns),
        spelling,
        scheduler,
        split=split,
        max_words=max_words,
        contributions=handling,
        **given(skip_rules=skip_rule, labse_model=labse_model),
    )
    print(summarise(manifest))


def check(
    inputs: Inputs,
    pair: Pair,
    corpus: Annotated[
        Path | None, Option(help="A corpus to compare with. By default, the workspace's.")
    ] = None,
    columns: Columns = None,
    max_words: Annotated[int | None, Option(help="By default, as the corpus has it.")] = None,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 for any row at fault.")] = False,
    as_json: Json = False,
) -> None:
    """Tell what a build would reject in these files, and why. Exits with 1 if one is unusable."""
    from jodi.corpus.check import check_files, has_faults
    from jodi.corpus.report.advice import describe_check

    result = check_files(inputs, pair, corpus, parse_columns(columns), **given(max_words=max_words))
    print(json.dumps(result, ensure_ascii=False) if as_json else describe_check(result))
    if not result["usable"] or (strict and has_faults(result)):
        raise Exit(1)


def diff(
    old: Annotated[str, Argument(help="A corpus folder, a workspace or a git revision.")],
    new: Annotated[str, Argument(help="The same. By default, this workspace as it is.")] = ".",
    pair: Annotated[str | None, Option(help="Compare only this pair.")] = None,
    as_json: Json = False,
) -> None:
    """Show the pairs added and removed between two versions, and the models now out of date."""
    from jodi.corpus.diff import describe_diff, diff_corpora

    changes = diff_corpora(old, new, pair)
    print(json.dumps(changes, indent=2, ensure_ascii=False) if as_json else describe_diff(changes))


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
    direction: OneDirection = None,
) -> None:
    """Hand a corpus or a model to other tools."""
    from jodi.export.artifact import export_artifact

    print(export_artifact(source, out, form, direction))
