"""A trained model, behind the normaliser and spelling map that its training text went through."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import overload

import polars as pl

from jodi.languages import Language
from jodi.text.normalise import normalise, normalise_column
from jodi.text.numbers import mend_numbers
from jodi.text.spelling import respell
from jodi_trainer.accuracy import token_accuracy
from jodi_trainer.attention import Attention, attend
from jodi_trainer.batches import Examples
from jodi_trainer.checkpoint import load_checkpoint
from jodi_trainer.search import translate


class Translator:
    def __init__(self, model: str | PathLike[str], direction: str | None = None) -> None:
        """`direction` is for a model that has several. By default it is the first."""
        self._checkpoint = load_checkpoint(Path(model), direction)
        self.direction = self._checkpoint.direction
        self.manifest, self.recipe = self._checkpoint.manifest, self._checkpoint.recipe
        self.source, self.target = (
            Language.model_validate(self.manifest["languages"][code])
            for code in self.direction.split("-")
        )

    @overload
    def translate(self, text: str, beam: int | None = ...) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Sequence[str], beam: int | None = ...) -> list[str]: ...
    def translate(self, text: str | Sequence[str], beam: int | None = None) -> str | list[str]:
        """Translate a string line for line, or a list sentence for sentence.

        The beam is by default the recipe's.
        """
        if isinstance(text, str):
            return "\n".join(self.translate(text.split("\n"), beam))
        model, tokenizer = self._checkpoint.model, self._checkpoint.tokenizer
        sources = self._prepare(text)
        found = translate(model, tokenizer, sources, self._beam(beam), self._checkpoint.aim)
        if self.recipe.copying:
            found = list(map(mend_numbers, sources, found))
        return normalise(found, self.target)

    def fits(self, sentences: Sequence[str]) -> list[bool]:
        """Whether each is short enough to translate."""
        tokenizer = self._checkpoint.tokenizer
        encoded = tokenizer.source.encode(self._prepare(sentences))
        return [len(ids) < tokenizer.most_pieces for ids in encoded]

    def attention(self, sentence: str, beam: int | None = None) -> Attention:
        """Translate a sentence, and tell where the model looked for each word."""
        return attend(self._checkpoint, self._prepare([sentence])[0], self._beam(beam))

    def token_accuracy(self, sources: Sequence[str], references: Sequence[str]) -> dict[str, float]:
        tokenizer = self._checkpoint.tokenizer
        examples = Examples(
            self._prepare(sources),
            normalise(references, self.target),
            tokenizer,
            self._checkpoint.aim.tag,
        )
        return token_accuracy(self._checkpoint.model, examples, tokenizer.target)

    def _beam(self, beam: int | None) -> int:
        return self.recipe.beam if beam is None else beam

    def _prepare(self, sentences: Sequence[str]) -> list[str]:
        column = normalise_column(pl.Series(sentences, dtype=pl.String), self.source)
        return pl.select(respell(pl.lit(column), self.source)).to_series().to_list()
