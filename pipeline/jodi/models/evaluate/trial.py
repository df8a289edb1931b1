"""One system on one set of pairs: its translations, and their scores."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jodi.models.evaluate.held_out import HeldOut
from jodi.models.evaluate.scoring import Scores, score
from jodi.models.translate.translator import Translator
from jodi.reading.files import find_files
from jodi.text.languages import with_current_words
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError
from jodi_formats.seen import find_seen, name_first_pair, read_seen
from jodi_formats.simple_text import TextSetting, simplify
from jodi_trainer.memory import reuse_freed_memory

_LENGTHS = {"1-5": (1, 5), "6-10": (6, 10), "11-20": (11, 20), "21+": (21, np.inf)}  # source words
_SAMPLES = 5


class Trial:
    """A system, and the pairs to try it on. The system is a model, or a file of its translations.

    `seen` marks the pairs that share a side with its training text, if it has a record of that.
    """

    def __init__(self, system: Path, held_out: HeldOut) -> None:
        self.system = system
        self.held_out = held_out
        self.sources, self.references = held_out.sources, held_out.references
        self.translator: Translator | None = None
        self.seen: NDArray[np.bool_] | None = None
        self.text: TextSetting = "full"  # the fullest form that it can write
        self.all_translations: list[str] = []  # with those of the pairs that are left out
        source, target = held_out.direction.split("-")
        self.target = with_current_words(asdict(held_out.languages[target]))
        if system.is_file():
            self.all_translations = _read_output(system, held_out)
        else:
            self.translator = Translator(system, held_out.direction)
            self.text, self.target = self.translator.recipe.text, self.translator.target
            if (record := read_seen(system)) is not None:
                sides = {source: self.sources, target: self.references}
                self.seen = find_seen(record, sides, held_out.languages)
        self.seen_in_training = None if self.seen is None else int(self.seen.sum())
        self.first_left_out: str | None = None
        self.translations: list[str] = []
        self._is_scored = np.ones(len(self.sources), bool)

    @property
    def left_out(self) -> int:
        """How many of the pairs are not scored."""
        return int((~self._is_scored).sum())

    def leave_out(self, unwanted: NDArray[np.bool_]) -> None:
        """Take the marked pairs out of the trial."""
        self._is_scored = ~unwanted
        self.first_left_out = name_first_pair(self.sources, self.references, unwanted)
        self.sources, self.references = (
            list(compress(side, ~unwanted)) for side in (self.sources, self.references)
        )
        self.seen = None if self.seen is None else self.seen[~unwanted]

    def run(self, text: TextSetting, beam: int | None = None) -> Scores:
        """Translate the pairs, if the system is a model, and return their scores."""
        held_out = self.held_out
        model, accuracies = None, {}
        if self.translator:
            reuse_freed_memory()
            model = self.translator.manifest
            beam = model.default_beam if beam is None else beam
            self.all_translations = self.translator.translate(held_out.sources, beam)
            accuracies = self.translator.token_accuracy(self.sources, self.references)
        self.translations = list(compress(self.all_translations, self._is_scored))
        return {
            "direction": held_out.direction,
            **score(self.translations, self.references, self.target, text),
            **accuracies,
            "text": text,
            "split": held_out.split,
            "pairs": len(self.sources),
            "seen_in_training": self.seen_in_training,
            "left_out": self.left_out,
            "first_left_out": self.first_left_out,
            "beam": beam if model else None,
            "corpus_version": held_out.version,
            "trained_on_version": model.corpus_version if model else None,
            "sample": held_out.sample or bool(model and model.sample),
            "by_length": self.score_groups(self._by_length(), text),
            "samples": self._samples(text),
        }

    def write_translations(self, path: Path) -> None:
        """Write a line for every pair, so that the file can be scored as a system itself."""
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, "".join(f"{line}\n" for line in self.all_translations).encode())

    def score_groups(
        self, groups: Mapping[str, ArrayLike], text: TextSetting
    ) -> dict[str, dict[str, float]]:
        """Score each named group of rows, which is given as a mask. Empty ones are left out."""
        results = {}
        for name, mask in groups.items():
            rows = np.flatnonzero(mask)
            if len(rows):
                translations = [self.translations[row] for row in rows]
                references = [self.references[row] for row in rows]
                scores = score(translations, references, self.target, text)
                results[name] = {
                    "pairs": len(rows),
                    "chrf++": scores["chrf++"],
                    "bleu": scores["bleu"],
                }
        return results

    def _by_length(self) -> dict[str, NDArray[np.bool_]]:
        words = np.array([source.count(" ") + 1 for source in self.sources])
        return {
            name: (words >= least) & (words <= most) for name, (least, most) in _LENGTHS.items()
        }

    def _samples(self, text: TextSetting) -> list[dict[str, str]]:
        rows = zip(self.sources, self.references, self.translations[:_SAMPLES], strict=False)
        return [
            {
                "source": source,
                "reference": simplify(reference, text),
                "translation": simplify(translation, text),
            }
            for source, reference, translation in rows
        ]


def _read_output(path: Path, held_out: HeldOut) -> list[str]:
    lines = [line for file in find_files([path]) for line in file.lines()["text"]]
    wanted = len(held_out.sources)
    if len(lines) < wanted or any(map(str.strip, lines[wanted:])):
        raise JodiError(
            f"{path} has {len(lines):,} lines, and {held_out.name} has {wanted:,} pairs. A "
            "system's output needs one line for each pair, in their order."
        )
    return lines[:wanted]
