"""The one path from a text to its translation, for every command, the page and the Python API."""

import logging
import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import asdict, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Self, overload

from jodi.models.translate.attention import Attention, attend, join_maps
from jodi.models.translate.engines.base import Engine, Pause
from jodi.models.translate.engines.exported import Exported
from jodi.models.translate.finishing.draft import Draft
from jodi.models.translate.finishing.drafter import Drafter
from jodi.models.translate.finishing.names import NameCheck
from jodi.models.translate.hypotheses import Hypothesis, best_joins
from jodi.models.translate.preparing.amounts import NumberTables
from jodi.models.translate.preparing.carried import Carried
from jodi.models.translate.preparing.glossary import read_glossary
from jodi.models.translate.preparing.lines import LineCutter
from jodi.models.translate.preparing.patterns import CHAT_HEADER
from jodi.models.translate.preparing.segments import Segment
from jodi.text.languages import with_current_words
from jodi.text.normalise import normalise
from jodi.text.numbers import NumberWords
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import ExportedModelManifest, read_model_manifest
from jodi_formats.model_folder import read_model_info
from jodi_formats.ordinary_words import read_ordinary_words
from jodi_formats.search_options import MAX_BEAM, check_beam

# Breaks, tabs and indents, and the time and name that a line of a chat starts with.
_LAYOUT = re.compile(rf"((?:^|[\n\t])(?:[\n\t]| ++(?![\r\n]|$))*+(?:{CHAT_HEADER})?)")
_MOST_WORDS_IN_A_MAP = 200

_log = logging.getLogger("jodi")


class Translator:
    """A trained or exported model that translates text as people write it.

    `Translator("models/en-hi").translate("Where are you going?")` returns the translation.
    `direction` is for a model that has several; by default it is the first. `glossary` maps terms
    to the translations that they must get, or names a file that does.
    """

    def __init__(
        self,
        model: str | PathLike[str],
        direction: str | None = None,
        glossary: Mapping[str, str] | str | PathLike[str] | None = None,
    ) -> None:
        self._engine = _open_engine(Path(model), direction)
        info = self._engine.info
        self.direction = info.direction
        self.manifest = info.manifest
        self.recipe = info.manifest.recipe
        self.source, self.target = (
            with_current_words(asdict(self.manifest.languages[code]))
            for code in self.direction.split("-")
        )
        tables = NumberTables(NumberWords(self.source), NumberWords(self.target))
        if isinstance(glossary, str | PathLike):
            glossary = read_glossary(Path(glossary), self.source, self.target)
        self._cutter = LineCutter(info, self.source, tables, glossary or {})
        ordinary = read_ordinary_words(Path(model), self.manifest, self.source.code)
        names = NameCheck(ordinary, self.source, self.target) if ordinary else None
        self._drafter = Drafter(self._engine, self.target, tables, names)
        self._notices_given: set[str] = set()

    @overload
    def translate(self, text: str, beam: int | None = ..., whole_lines: bool = ...) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(
        self, text: Sequence[str], beam: int | None = ..., whole_lines: bool = ...
    ) -> list[str]: ...
    def translate(
        self, text: str | Sequence[str], beam: int | None = None, whole_lines: bool = False
    ) -> str | list[str]:
        """Translate a string, or each in a list. The beam is by default the model's.

        With `whole_lines`, the model gets each line as it is: nothing is split, carried or mended.
        """
        if isinstance(text, str):
            return self.n_best(text, 1, beam, whole_lines)[0].text
        return [ranked[0].text for ranked in self.n_best(text, 1, beam, whole_lines)]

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
        """Return up to `n` different translations, the best first. Sentences' scores add up."""
        if isinstance(text, str):
            return self.n_best([text], n, beam, whole_lines)[0]
        return [self._best(sentences, n) for sentences in self._draft(text, n, beam, whole_lines)]

    def attention(self, sentence: str, beam: int | None = None) -> Attention:
        """Translate a sentence, and tell where the model looked for each word."""
        if isinstance(self._engine, Exported):
            raise JodiError("An exported model shows no attention. Use the one that it came from.")
        if not any(map(str.isalpha, sentence)) or len(sentence.split()) > _MOST_WORDS_IN_A_MAP:
            raise JodiError(f"Give one sentence, of 1 to {_MOST_WORDS_IN_A_MAP} words.")
        maps = [attend(self._engine, ranked[0]) for ranked in self._draft([sentence], 1, beam)[0]]
        if None in maps:
            raise JodiError("This model has no attention. Train one with a recipe that has.")
        return join_maps([each for each in maps if each])

    def translate_with_attention(
        self, text: str, most_maps: int = 5
    ) -> tuple[str, list[Attention]]:
        """Return the translation, and a map for each of its first sentences that has one."""
        sentences = self._draft([text], 1, None)[0]
        first = [ranked[0] for ranked in sentences if ranked[0].segment.sentence][:most_maps]
        short = [draft for draft in first if draft.output.count(" ") < _MOST_WORDS_IN_A_MAP]
        maps = [attend(self._engine, draft) for draft in short]
        return self._best(sentences, 1)[0].text, [each for each in maps if each]

    def pausing(self, pause: Pause) -> Self:
        """Return a copy that calls `pause` often. That may wait, or raise to end the work."""
        translator = copy(self)
        translator._drafter = replace(self._drafter, pause=pause)
        return translator

    def script_notice(self, text: str) -> str | None:
        """Say what becomes of any line of the text that is in a script the model does not read."""
        return next(filter(None, map(self._cutter.scripts.notice, text.split("\n"))), None)

    def fits(self, sentences: Sequence[str]) -> list[bool]:
        """Tell whether each is short enough to translate as a whole line."""
        most = self._engine.info.tokenizer.most_pieces
        return [self._cutter.count_pieces(s) < most for s in self._cutter.normalise(sentences)]

    def token_accuracy(self, sources: Sequence[str], references: Sequence[str]) -> dict[str, float]:
        """Tell how often the next word is right. It is empty for an exported model."""
        targets = normalise(references, self.target)
        return self._engine.token_accuracy(self._cutter.normalise(sources), targets)

    def _best(self, sentences: list[list[Draft]], n: int) -> list[Hypothesis]:
        choices = []
        pause = self._drafter.pause
        for ranked in sentences:
            if pause:
                pause()
            choices.append([(draft.score, draft.output) for draft in ranked])
        return best_joins(choices, n, pause)

    def _draft(
        self, texts: Sequence[str], n: int, beam: int | None, whole_lines: bool = False
    ) -> list[list[list[Draft]]]:
        """Return for each text, and each of its sentences, the translations in order of merit."""
        if not 1 <= n <= MAX_BEAM:
            raise JodiError(f"Ask for from 1 to {MAX_BEAM} translations, not {n}.")
        beam = self.manifest.default_beam if beam is None else beam
        check_beam(beam)
        wanted = 1
        if n > 1:  # twice as many, since several ways to cut a text into pieces spell the same one
            wanted = 2 * n
            beam = max(beam, min(wanted, MAX_BEAM))
        for notice in {self.script_notice(text) for text in texts} - self._notices_given:
            if notice:
                _log.warning(notice)
                self._notices_given.add(notice)
        if whole_lines:
            return self._draft_whole_lines(texts, beam, wanted)
        by_text = self._cut_up(texts)
        drafts = iter(self._draft_segments(list(chain(*by_text)), beam, wanted))
        return [[ranked for _ in segments for ranked in next(drafts)] for segments in by_text]

    def _cut_up(self, texts: Sequence[str]) -> list[list[Segment]]:
        """Return each text's segments. Line breaks, tabs and indents go before them."""
        layouts = [_LAYOUT.split(text) for text in texts]
        lines = iter(self._cutter.cut([line for layout in layouts for line in layout[::2]]))
        by_text = []
        for layout in layouts:
            segments = []
            for gap in ("", *layout[1::2]):
                first, *rest = next(lines)
                if gap:
                    first = replace(first, before=gap + first.before)
                if first.before or first.sentence or first.after:
                    segments += [first, *rest]
            by_text.append(segments or [Segment(Carried())])
        return by_text

    def _draft_segments(
        self, segments: list[Segment], beam: int, wanted: int
    ) -> list[list[list[Draft]]]:
        """Translate each segment whole or, if its marks then have no place, stretch by stretch."""
        drafts = self._drafter.draft(segments, beam, wanted)
        cut = [
            [] if ranked else self._cutter.segmenter.cut_at_marks(segment)
            for segment, ranked in zip(segments, drafts, strict=True)
        ]
        stretches = iter(self._drafter.draft(list(chain(*cut)), beam, wanted))
        return [
            [ranked] if ranked else [next(stretches) for _ in pieces]
            for ranked, pieces in zip(drafts, cut, strict=True)
        ]

    def _draft_whole_lines(
        self, texts: Sequence[str], beam: int, wanted: int
    ) -> list[list[list[Draft]]]:
        by_text = [text.split("\n") for text in texts]
        lines = self._cutter.normalise([line for lines in by_text for line in lines])
        found = iter(self._drafter.search(lines, beam, wanted))
        first, later = Segment(Carried()), Segment(Carried(), before="\n")
        return [
            [
                [Draft(later if index else first, text, score) for score, text in next(found)]
                for index in range(len(lines))
            ]
            for lines in by_text
        ]


def _open_engine(folder: Path, direction: str | None) -> Engine:
    read_model_manifest(folder)  # a wrong path is told before torch is imported
    if ExportedModelManifest.is_in(folder):
        return Exported(folder, read_model_info(folder, direction))
    from jodi.models.translate.engines.checkpointed import Checkpointed

    return Checkpointed(folder, direction)
