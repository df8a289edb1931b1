"""Commands with which a maintainer keeps a dataset with other people."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from jodi.cli.arguments import AllowHost, Columns, Host, Inputs, Pair, Port, parse_columns
from jodi.config.layout import REVIEW_PORT
from jodi_formats import options
from jodi_formats.errors import JodiError, needing_extra


def add(
    inputs: Inputs,
    pair: Pair,
    contributor: Annotated[str, Option(help="The name to credit the contributor by.")],
    licence: Annotated[
        str,
        Option("--licence", "--license", help="The licence that they give, such as CC BY 4.0."),
    ],
    columns: Columns = None,
) -> None:
    """Check files, and store masked copies of them under their contributor."""
    from jodi.corpus.check import check_files
    from jodi.corpus.report.advice import describe_check
    from jodi.curate.adding import check_request, store_files
    from jodi.curate.workspace_pair import WorkspacePair
    from jodi.graph.unshared import keep_from_git

    place = WorkspacePair.find(pair, "add")
    check_request(inputs, place, contributor, licence)
    result = check_files(inputs, pair, columns=parse_columns(columns))
    ignored = keep_from_git(inputs, place.root)
    print(describe_check(result), end="\n\n")
    if not result["usable"]:
        raise JodiError("Nothing was added. Mend or leave out what is not usable.")
    for file in store_files(inputs, place, contributor, licence, parse_columns(columns)):
        shown = os.path.relpath(file.path)
        if file.is_new:
            print(f"Stored {file.rows:,} rows in {shown}, with {file.masked:,} of them masked.")
        else:
            print(f"{shown} has these rows already.")
    for path in ignored:
        print(f"Git now ignores {path}, which is not masked.")
    print("Run `dvc repro` to build the corpus with them.")


def review(
    pair: Annotated[
        str | None, Option(help="The language pair. The default is all of the workspace's.")
    ] = None,
    workbook: Annotated[
        Path | None,
        Option("--from", help="Record the decisions of this workbook, and start no server."),
    ] = None,
    reviewer: Annotated[
        str | None,
        Option(help="The name to record. The default is git's user, or else your login name."),
    ] = None,
    host: Host = "127.0.0.1",
    port: Port = REVIEW_PORT,
    allow_host: AllowHost = None,
    corrections: Annotated[
        Path | None, Option(help="The folder of corrections, if `jodi serve` was given one.")
    ] = None,
) -> None:
    """Keep, drop and edit rows on a web page, or take such decisions from a workbook."""
    from jodi.curate.decision_log import reviewer_name
    from jodi.curate.workspace_pair import WorkspacePair

    places = WorkspacePair.find_all(pair, "review")
    if workbook:
        from jodi.curate.workbook import take_back

        if len(places) > 1:
            raise BadParameter("name the pair of the workbook", param_hint="--pair")
        print(take_back(workbook, places[0], reviewer_name(reviewer)))
        return
    with needing_extra("jodi review", "serve"):
        from jodi.serve.review import serve_review

    serve_review(places, reviewer_name(reviewer), host, port, allow_host or (), corrections)


def withdraw(
    name: Annotated[
        str,
        Argument(help="The contributor, or the name of a file that was put in the folder by hand."),
    ],
    pair: Annotated[
        str | None, Option(help="Withdraw from this pair only. The default is every pair.")
    ] = None,
) -> None:
    """Take a contributor's rows out of everything that is built from now on."""
    from jodi.curate import withdrawing
    from jodi.curate.workspace_pair import WorkspacePair

    print(withdrawing.withdraw(name, WorkspacePair.find_all(pair, "withdraw")))


def release(
    version: Annotated[str, Argument(help="The name to give, such as 1.0.")],
    pair: Pair,
    out: Annotated[Path, Option(help="The folder to write.")],
    models: Annotated[
        bool, Option(help="Also release the models that trained on this version, each with a card.")
    ] = True,
    device: options.Device = None,
) -> None:
    """Give a corpus version a name, and write a folder that is ready for the hub."""
    from jodi.curate.release.releasing import release_corpus
    from jodi.curate.workspace_pair import WorkspacePair

    print(release_corpus(version, WorkspacePair.find(pair, "release"), out, models))
