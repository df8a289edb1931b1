"""A trained model, behind the normaliser and spelling map that its training text went through."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, overload

import polars as pl

from jodi.languages import Language
from jodi.text.normalise import normalise, normalise_column
from jodi.text.numbers import mend_numbers
from jodi.text.spelling import respell
from jodi.translating.exported import Exported
from jodi.translating.hypotheses import Hypothesis, best_joins
from jodi.translating.segments import Segment, segment_line
from jodi_trainer.artifacts import is_artifact
from jodi_trainer.description import EXPORTED, MAX_BEAM, Found, describe, read_model_manifest
from jodi_trainer.errors import JodiError

if TYPE_CHECKING:
    from jodi_trainer.attention import Attention
    from jodi_trainer.checkpoint import Checkpoint

_LINE_BREAK = re.compile("(\n)")
_LAYOUT = re.compile(r"((?:^|[\n\t])(?:[\n\t]| ++(?![\r\n]|$))*+)")  # breaks, tabs and indents


class Translator:
    """Torch is imported late, since an exported model runs without it."""

    def __init__(self, model: str | PathLike[str], direction: str | None = None) -> None:
        """`direction` is for a model that has several. By default it is the first."""
        self._checkpoint: Checkpoint | None = None
        read_model_manifest(folder := Path(model))  # a wrong path is told at once
        if is_artifact(folder, EXPORTED):
            self._about = describe(folder, direction)
            self._exported = Exported(folder, self._about)
        else:
            from jodi_trainer.checkpoint import load_checkpoint

            self._about = self._checkpoint = load_checkpoint(folder, direction)
        self.direction = self._about.direction
        self.manifest, self.recipe = self._about.manifest, self._about.recipe
        self.source, self.target = (
            Language.model_validate(self.manifest["languages"][code])
            for code in self.direction.split("-")
        )

    @overload
    def translate(self, text: str, beam: int | None = ..., whole_lines: bool = ...) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(
        self, text: Sequence[str], beam: int | None = ..., whole_lines: bool = ...
    ) -> list[str]: ...
    def translate(
        self, text: str | Sequence[str], beam: int | None = None, whole_lines: bool = False
    ) -> str | list[str]:
        """Translate a string, or each in a list. The beam is by default the recipe's.

        With `whole_lines`, the model gets each line as it is: nothing is split or carried.
        """
        if isinstance(text, str):
            return self.n_best(text, 1, beam, whole_lines)[0].text
        return [own[0].text for own in self.n_best(text, 1, beam, whole_lines)]

    @overload
    def n_best(  # type: ignore[overload-overlap]
        self, text: str, n: int, beam: int | None = ..., whole_lines: bool = ...
    ) -> list[Hypothesis]: ...
    @overload
    def n_best(
        self, text: Sequence[str], n: int, beam: int | None = ..., whole_lines: bool = ...
    ) -> list[list[Hypothesis]]: ...
    def n_best(
        self, text: str | Sequence[str], n: int, beam: int | None = None, whole_lines: bool = False
    ) -> list[Hypothesis] | list[list[Hypothesis]]:
        """Up to `n` different translations, the best first. Sentences' scores add up."""
        if isinstance(text, str):
            return self.n_best([text], n, beam, whole_lines)[0]
        if not 1 <= n <= MAX_BEAM:
            raise JodiError(f"Ask for from 1 to {MAX_BEAM} translations, not {n}.")
        cut, beam = self._cut_up(text, whole_lines), self._beam(beam)
        # Twice as many, since several ways to cut a text into pieces spell the same one.
        wide = (max(beam, min(2 * n, MAX_BEAM)), 2 * n) if n > 1 and beam > 0 else (beam, 1)
        found = self._search([segment.source for own in cut for _, segment in own], *wide)

        def choices(gap: str, segment: Segment) -> Found:
            restore = str if whole_lines else segment.restore
            return [(score, gap + restore(written)) for score, written in found[segment.source]]

        return [best_joins([choices(*placed) for placed in own], n) for own in cut]

    def fits(self, sentences: Sequence[str]) -> list[bool]:
        """Whether each is short enough to translate as a whole line."""
        return list(map(self._fits, self._prepare(sentences)))

    def attention(self, sentence: str, beam: int | None = None) -> "Attention":
        """Translate a sentence, and tell where the model looked for each word."""
        if not self._checkpoint:
            raise JodiError("An exported model shows no attention. Use the one that it came from.")
        from jodi_trainer.attention import attend

        return attend(self._checkpoint, self._prepare([sentence])[0], self._beam(beam))

    def token_accuracy(self, sources: Sequence[str], references: Sequence[str]) -> dict[str, float]:
        """Empty for an exported model."""
        if not self._checkpoint:
            return {}
        from jodi_trainer.accuracy import token_accuracy
        from jodi_trainer.batches import Examples

        tokenizer, targets = self._about.tokenizer, normalise(references, self.target)
        examples = Examples(self._prepare(sources), targets, tokenizer, self._about.aim.tag)
        return token_accuracy(self._checkpoint.model, examples, tokenizer.target)

    def _cut_up(self, texts: Sequence[str], whole_lines: bool) -> list[list[tuple[str, Segment]]]:
        """Each text's segments, with the white space that goes before them."""
        layouts = [(_LINE_BREAK if whole_lines else _LAYOUT).split(text) for text in texts]
        lines = iter(self._prepare([line for layout in layouts for line in layout[::2]]))

        def placed(gap: str, line: str) -> list[tuple[str, Segment]]:
            if whole_lines or not line:
                return [(gap, Segment(source=line))]
            first, *rest = segment_line(line, self.source, self._suits)
            return [(gap, first), *((" ", segment) for segment in rest)]

        return [
            [own for gap in ("", *layout[1::2]) for own in placed(gap, next(lines))]
            for layout in layouts
        ]

    def _search(self, sentences: list[str], beam: int, wanted: int) -> dict[str, Found]:
        sources, about = list(dict.fromkeys(sentences)), self._about
        if self._checkpoint:
            from jodi_trainer.search import search

            found = search(
                self._checkpoint.model, about.tokenizer, sources, beam, about.aim, wanted
            )
        else:
            found = self._exported.search(sources, beam, wanted)
        texts = [
            mend_numbers(source, text) if self.recipe.copying else text
            for source, own in zip(sources, found, strict=True)
            for _, text in own
        ]
        tidy = iter(normalise(texts, self.target))
        return {
            source: [(score, next(tidy)) for score, _ in own]
            for source, own in zip(sources, found, strict=True)
        }

    def _suits(self, sentence: str) -> bool:
        """A model stops short on sentences much longer than those that it learned from."""
        most = self.manifest.get("max_words", 30) * 4 // 3
        return sentence.count(" ") < most and self._fits(sentence)

    def _fits(self, sentence: str) -> bool:
        tokenizer = self._about.tokenizer
        return len(tokenizer.source.encode([sentence])[0]) < tokenizer.most_pieces

    def _beam(self, beam: int | None) -> int:
        return self.recipe.beam if beam is None else beam

    def _prepare(self, sentences: Sequence[str]) -> list[str]:
        column = normalise_column(pl.Series(sentences, dtype=pl.String), self.source)
        return pl.select(respell(pl.lit(column), self.source)).to_series().to_list()
