"""Commands that make a corpus out of others."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jodi.cli.arguments import CorpusOut, OneDirection
from jodi_formats import options


def romanise(
    corpus: Annotated[Path, Argument(help="An en-hinglish corpus.")],
    hindi: Annotated[Path, Argument(help="An en-hi corpus.")],
    out: CorpusOut,
) -> None:
    """Add a Hindi corpus's training rows to a Hinglish one, spelt as people type them."""
    from jodi.corpus.report.summary import summarise
    from jodi.derive.romanised import add_romanised

    print(summarise(add_romanised(corpus, hindi, out)))


def back_translate(
    corpus: Annotated[Path, Argument(help="A corpus folder.")],
    texts: Annotated[list[Path], Argument(help="Files or folders of text, a sentence a line.")],
    model: Annotated[Path, Option(help="A model that translates from the text's language.")],
    out: CorpusOut,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Add training rows made from text in one language, for a model that will write it."""
    from jodi.corpus.report.summary import summarise
    from jodi.derive.back_translated import add_back_translated

    print(summarise(add_back_translated(corpus, texts, model, out, direction)))


def mix(
    corpora: Annotated[list[Path], Argument(help="Corpus folders, of any pairs.")], out: CorpusOut
) -> None:
    """Join corpora for one model, so that none trains on another's held-out sentences."""
    from jodi.corpus.combine import combine
    from jodi.corpus.report.summary import summarise

    print(summarise(combine(corpora, out)))
