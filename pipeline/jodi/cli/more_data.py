"""Commands that make a corpus out of others."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jodi.cli.arguments import CorpusOut, OneDirection
from jodi_formats import options


def romanise(
    corpus: Annotated[Path, Argument(help="The en-hinglish corpus to add rows to.")],
    hindi: Annotated[Path, Argument(help="The en-hi corpus to take rows from.")],
    out: CorpusOut,
) -> None:
    """Add Hindi training rows to a Hinglish corpus, in Latin letters.

    The words are spelt as people type them.
    """
    from jodi.corpus.report.summary import summarise
    from jodi.derive.romanised import add_romanised

    print(summarise(add_romanised(corpus, hindi, out)))


def back_translate(
    corpus: Annotated[Path, Argument(help="The corpus to add rows to.")],
    texts: Annotated[
        list[Path], Argument(help="Files or folders of text, with one sentence on each line.")
    ],
    model: Annotated[Path, Option(help="A model that translates from the text's language.")],
    out: CorpusOut,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Make more training rows by translating text in one language.

    The new rows help a model that translates into that language.
    """
    from jodi.corpus.report.summary import summarise
    from jodi.derive.back_translated import add_back_translated

    print(summarise(add_back_translated(corpus, texts, model, out, direction)))


def mix(
    corpora: Annotated[
        list[Path], Argument(help="The corpus folders to join. They can be of any language pairs.")
    ],
    out: CorpusOut,
) -> None:
    """Join several corpora into one.

    A training row is rejected if any of the corpora holds one of its sentences out.
    """
    from jodi.corpus.combine import combine
    from jodi.corpus.report.summary import summarise

    print(summarise(combine(corpora, out)))
