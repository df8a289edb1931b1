"""A trained model, behind the normaliser and spelling map that its training text went through."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import overload

import polars as pl

from jodi.languages import Language
from jodi.text.normalise import normalise, normalise_column
from jodi.text.spelling import respell
from jodi_trainer.checkpoint import load_checkpoint
from jodi_trainer.search import DEFAULT_BEAM, translate


class Translator:
    def __init__(self, model: str | PathLike[str]) -> None:
        self._checkpoint = load_checkpoint(Path(model))
        self.manifest = self._checkpoint.manifest
        self.source, self.target = (
            Language.model_validate(self.manifest["languages"][code])
            for code in self.manifest["direction"].split("-")
        )

    @overload
    def translate(self, text: str, beam: int = ...) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Sequence[str], beam: int = ...) -> list[str]: ...
    def translate(self, text: str | Sequence[str], beam: int = DEFAULT_BEAM) -> str | list[str]:
        """Translate a string line for line, or a list sentence for sentence."""
        if isinstance(text, str):
            return "\n".join(self.translate(text.split("\n"), beam))
        column = normalise_column(pl.Series(text, dtype=pl.String), self.source)
        sentences = pl.select(respell(pl.lit(column), self.source)).to_series().to_list()
        found = translate(self._checkpoint.model, self._checkpoint.tokenizer, sentences, beam)
        return normalise(found, self.target)
