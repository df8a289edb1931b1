"""Get lines ready for a model: hold what it cannot spell, normalise the rest and cut it up."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from jodi.models.translate.preparing.amounts import NumberTables, hold_amounts
from jodi.models.translate.preparing.carried import Carried, Kind
from jodi.models.translate.preparing.glossary import Glossary
from jodi.models.translate.preparing.scripts import Scripts
from jodi.models.translate.preparing.segments import Segment, Segmenter
from jodi.models.translate.preparing.verbatim import hold_verbatim
from jodi.text.languages import Language
from jodi.text.normalise import normalise_column
from jodi.text.numbers import ascii_digits
from jodi.text.spelling import respell
from jodi_formats.model_folder import ModelInfo

_LONG_RUN = re.compile(r"(?<!\S)\S{100,}")  # too long for a word
_MOST_PIECES = 300  # in a sentence; a search takes time by the square of its length


class LineCutter:
    """Cuts lines of the source language into segments that one model can take."""

    def __init__(
        self, info: ModelInfo, source: Language, tables: NumberTables, terms: Mapping[str, str]
    ) -> None:
        self._info, self._source, self._tables = info, source, tables
        normalised = self.normalise(list(terms)) if terms else []
        self._glossary = Glossary(dict(zip(normalised, terms.values(), strict=True)))
        self.scripts = Scripts(source)
        self.segmenter = Segmenter(source, self._suits, self.scripts.has_native_letter)

    def normalise(self, lines: Sequence[str]) -> list[str]:
        """Apply the normaliser and the spelling map that the training text went through."""
        column = normalise_column(pl.Series(lines, dtype=pl.String), self._source)
        return pl.select(respell(pl.lit(column), self._source)).to_series().to_list()

    def cut(self, lines: Sequence[str]) -> list[list[Segment]]:
        """Return each line's segments."""
        items = [Carried() for _ in lines]
        tidy = self.normalise(list(map(hold_verbatim, lines, items)))
        return list(map(self._cut_line, tidy, items))

    def count_pieces(self, sentence: str) -> int:
        """Return how many pieces the model reads a sentence as."""
        return len(self._info.tokenizer.source.encode([sentence])[0])

    def _cut_line(self, line: str, carried: Carried) -> list[Segment]:
        line = _LONG_RUN.sub(lambda run: carried.hold(Kind.LINK, run[0]), line)
        line = self._glossary.hold_terms(line, carried)
        line = hold_amounts(ascii_digits(line), carried, self._tables)
        return self.segmenter.segment_line(self.scripts.hold_foreign(line, carried), carried)

    def _suits(self, sentence: str) -> bool:
        """A model stops short on sentences much longer than those that it learned from."""
        most_words = self._info.manifest.max_words * 4 // 3
        most_pieces = min(self._info.tokenizer.most_pieces, max(_MOST_PIECES, 7 * most_words))
        return sentence.count(" ") < most_words and self.count_pieces(sentence) < most_pieces
