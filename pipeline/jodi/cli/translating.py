"""Commands that translate with a model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jodi.cli.arguments import Beam, Model, OneDirection
from jodi_formats import options
from jodi_formats.errors import needing_extra


def translate(
    model: Model,
    files: Annotated[list[Path] | None, Argument(help="By default, standard input.")] = None,
    beam: Beam = None,
    direction: OneDirection = None,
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
    from jodi.models.translate.streams import translate_lines

    translate_lines(model, files or (), beam, direction, n_best, whole_lines)


def attention(
    model: Model,
    sentence: Annotated[str, Argument(help="A sentence to translate.")],
    out: Annotated[Path, Option(help="The web page to write.")] = Path("attention.html"),
    beam: Beam = None,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Translate a sentence, and draw a heat map of where the model looked."""
    from jodi.serve.heat_map import write_heat_map

    print(f"{write_heat_map(model, sentence, out, beam, direction)}\nThe heat map is in {out}")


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
        from jodi.serve.server import serve_models

    serve_models(models or (), host, port, allow_host or (), corrections)
