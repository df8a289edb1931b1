"""Make one corpus from others. The name is a section and an entry, as in `mixes:all`.

in:  corpora/<corpus>/, and what the entry adds to it: another corpus, or a model and text
out: corpora/<name>/
"""

from pathlib import Path

from pydantic import Field

from jodi.config.layout import CORPORA, MODELS
from jodi.config.settings import PARAMS, Settings, read_entry
from jodi.corpus.combine import combine
from jodi.corpus.report.summary import summarise
from jodi.derive.romanised import add_romanised


class RomanisedSettings(Settings):
    """An entry under `romanised`: a Hinglish corpus with Hindi rows added in Latin letters."""

    corpus: str = Field(description="The Hinglish corpus to add rows to.")
    hindi: str = Field(description="The Hindi corpus to take training rows from.")


class BackTranslatedSettings(Settings):
    """An entry under `back_translated`: a corpus with rows added by translating text."""

    corpus: str = Field(description="The corpus to add rows to.")
    model: str = Field(description="The entry under `models` that translates the text.")
    text: Path = Field(
        description="A file or folder of text in the language that the model reads, with one "
        "sentence on each line."
    )
    direction: str | None = Field(
        None, description="The direction to use, if the model has several."
    )


class MixSettings(Settings):
    """An entry under `mixes`: two corpora joined into one."""

    corpus: str = Field(description="The first corpus.")
    add: str = Field(
        description="The corpus to add. It is only one, because DVC cannot depend on a list, but "
        "it can be another mix."
    )


def run(name: str) -> None:
    """Make the corpus that one entry of `romanised`, `mixes` or `back_translated` describes."""
    section, _, key = name.partition(":")
    values = read_entry(section, key)
    where = f"{PARAMS}, {section}.{key}"
    out = CORPORA / key
    if section == "romanised":
        entry = RomanisedSettings.parse(values, where)
        manifest = add_romanised(CORPORA / entry.corpus, CORPORA / entry.hindi, out)
    elif section == "mixes":
        mix = MixSettings.parse(values, where)
        manifest = combine([CORPORA / mix.corpus, CORPORA / mix.add], out)
    else:
        from jodi.derive.back_translated import add_back_translated  # imports torch

        back = BackTranslatedSettings.parse(values, where)
        corpus = CORPORA / back.corpus
        model = MODELS / back.model
        manifest = add_back_translated(corpus, [back.text], model, out, back.direction)
    print(summarise(manifest))
