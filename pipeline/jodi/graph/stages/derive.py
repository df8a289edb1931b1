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


class _Romanised(Settings):
    corpus: str
    hindi: str


class _BackTranslated(Settings):
    corpus: str
    model: str
    text: Path
    direction: str | None = None


class _Mix(Settings):
    corpus: str
    add: str = Field(description="One corpus, as DVC cannot depend on a list. Mixes can be mixed")


def run(name: str) -> None:
    section, _, key = name.partition(":")
    values, where, out = read_entry(section, key), f"{PARAMS}, {section}.{key}", CORPORA / key
    if section == "romanised":
        entry = _Romanised.parse(values, where)
        manifest = add_romanised(CORPORA / entry.corpus, CORPORA / entry.hindi, out)
    elif section == "mixes":
        mix = _Mix.parse(values, where)
        manifest = combine([CORPORA / mix.corpus, CORPORA / mix.add], out)
    else:
        from jodi.derive.back_translated import add_back_translated  # imports torch

        back = _BackTranslated.parse(values, where)
        corpus, model = CORPORA / back.corpus, MODELS / back.model
        manifest = add_back_translated(corpus, [back.text], model, out, back.direction)
    print(summarise(manifest))
