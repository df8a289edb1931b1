from dataclasses import replace

import pytest

import jodi
from jodi.models.translate import translator
from jodi_formats.manifests.language import LanguageRow
from jodi_formats.model_folder import read_model_info
from support import language_rows


class ScriptedEngine:
    """An engine that writes what a function says, and takes each word to depend on its twin."""

    def __init__(self, info, write, twins):
        self.info, self._write, self._twins = info, write, twins
        self.sources = []

    def search(self, texts, beam, wanted, pause):
        self.sources += filter(None, texts)
        written = (self._write(text) if text else "" for text in texts)
        ranked = ([each] if isinstance(each, str) else each for each in written)
        return [[(-float(n), text) for n, text in enumerate(each[:wanted])] for each in ranked]

    def piece_scores(self, sources, targets):
        return list(map(self._scores, sources, targets))

    def _scores(self, source, target):
        read = [word.strip(".,!?") for word in source.split()]
        known = {*read, *(self._twins.get(word) for word in read)}
        scores, words = [], target.split()
        for count, word in enumerate(words, 1):
            (so_far,) = self.info.tokenizer.target.encode([" ".join(words[:count])])
            scores += [0 if word.strip(".,!?।") in known else -5] * (len(so_far) - len(scores))
        return [*scores, 0]


@pytest.fixture
def scripted(sample_model, monkeypatch):
    """Make a real Translator round a scripted engine. `write` may also be a text, or a list."""

    def make(write, direction="en-hi", twins=None, rows=None, glossary=None):
        given = {code: LanguageRow(**row) for code, row in (rows or {}).items()}
        others = [code for code in direction.split("-") if code not in given]
        languages = language_rows(*others) | given
        info = read_model_info(sample_model)
        manifest = replace(info.manifest, languages=languages)
        info = replace(info, direction=direction, manifest=manifest)
        engine = ScriptedEngine(info, write if callable(write) else lambda _: write, twins or {})
        monkeypatch.setattr(translator, "_open_engine", lambda *_: engine)
        made = jodi.Translator(sample_model, glossary=glossary)
        made.sources = engine.sources
        return made

    return make
