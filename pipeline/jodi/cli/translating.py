"""Commands that translate with a model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jodi.cli.arguments import AllowHost, Beam, Host, Model, OneDirection, Port
from jodi_formats import options
from jodi_formats.errors import needing_extra


def translate(
    model: Model,
    files: Annotated[
        list[Path] | None,
        Argument(
            help="The files to translate. An .html, .md, .srt or .vtt file keeps its format. "
            "Without any, Jodi reads standard input."
        ),
    ] = None,
    beam: Beam = None,
    direction: OneDirection = None,
    n_best: Annotated[
        int | None,
        Option(
            help="Print up to this many translations of each line. Each has the line's number, a "
            "score and the text, with tabs between them."
        ),
    ] = None,
    whole_lines: Annotated[
        bool,
        Option(
            "--whole-lines",
            help="Give the model each line as it is. Jodi then does not split sentences, protect "
            "links or check numbers.",
        ),
    ] = False,
    glossary: Annotated[
        Path | None,
        Option(help="A file of terms in two columns, each with the translation that it must get."),
    ] = None,
    device: options.Device = None,
) -> None:
    """Translate text, and print it. Plain text gives one line for each line read."""
    from jodi.models.translate.streams import translate_files

    translate_files(model, files or (), beam, direction, n_best, whole_lines, glossary)


def attention(
    model: Model,
    sentence: Annotated[str, Argument(help="The sentence to translate.")],
    out: Annotated[Path, Option(help="The web page to write.")] = Path("attention.html"),
    beam: Beam = None,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Translate a sentence, and draw a heat map of where the model looked."""
    from jodi.serve.heat_map import write_heat_map

    translation = write_heat_map(model, sentence, out, beam, direction)
    print(translation)
    print(f"The heat map is in {out}")


def serve(
    models: Annotated[
        list[Path] | None,
        Argument(help="The model folders to serve. The default is all of the workspace's models."),
    ] = None,
    host: Host = "127.0.0.1",
    port: Port = 5000,
    allow_host: AllowHost = None,
    allow_origin: Annotated[
        list[str] | None,
        Option(
            help="Let the pages of this site, such as https://example.org, use the API. You can "
            "repeat this option."
        ),
    ] = None,
    corrections: Annotated[
        Path | None,
        Option(
            help="The folder for corrections. The default is corpora/contributions/to-review in a "
            "workspace, and to-review elsewhere."
        ),
    ] = None,
    device: options.Device = None,
) -> None:
    """Serve a translation page, and an API like LibreTranslate's."""
    with needing_extra("jodi serve", "serve"):
        from jodi.serve.translation import serve_models

    serve_models(models or (), host, port, allow_host or (), allow_origin or (), corrections)
