"""Score a model on a split of a corpus."""

from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jodi.models.evaluate.scoring import Scores, score
from jodi.models.translate.translator import Translator
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import read_model_manifest
from jodi_formats.seen import find_seen, name_first_pair, read_seen
from jodi_formats.simple_text import TEXT_SETTINGS, TextSetting, simplify
from jodi_trainer.memory import reuse_freed_memory

_LENGTHS = {"1-5": (1, 5), "6-10": (6, 10), "11-20": (11, 20), "21+": (21, np.inf)}  # source words
_SAMPLES = 5
_MOST_TRAINING_PAIRS = 1000


class AllSeenError(JodiError):
    """A model trained on a side of every pair that it was to be scored on."""

    def __init__(self, message: str, pairs: int) -> None:
        super().__init__(message)
        self.pairs = pairs


def _fitting_directions(model: Path, corpus: Path) -> list[str]:
    """Return the model's directions whose languages the corpus has."""
    codes = set(CorpusManifest.read(corpus).languages)
    directions = read_model_manifest(model).directions
    return [direction for direction in directions if codes.issuperset(direction.split("-"))]


def directions_to_test(model: Path, corpus: Path) -> list[str]:
    """Return the model's directions for which the corpus has test pairs."""
    return [
        direction
        for direction in _fitting_directions(model, corpus)
        if Corpus(corpus, direction).read("test", 1)[0]
    ]


class Trial:
    """A model, and a split to try it on.

    `seen` marks the pairs that share a side with its training text, if it has a record of that.
    """

    def __init__(
        self, model: Path, corpus: Path, split: str = "test", direction: str | None = None
    ) -> None:
        direction = direction or next(iter(_fitting_directions(model, corpus)), None)
        self.model = model
        self.translator = Translator(model, direction)
        self.corpus = Corpus(corpus, self.translator.direction)
        if split not in self.corpus.manifest.kept:
            raise JodiError(f"There is no split {split!r}. Choose train, validation or test.")
        most = _MOST_TRAINING_PAIRS if split == "train" else None
        self.sources, self.references = self.corpus.read(split, most)
        if not self.sources:
            raise JodiError(f"{corpus} has an empty {split} split. Add sentences or a {split} set.")
        sides = {self.corpus.source: self.sources, self.corpus.target: self.references}
        record, languages = read_seen(model), self.corpus.languages
        self.seen = None if record is None else find_seen(record, sides, languages)
        self.seen_in_training = None if self.seen is None else int(self.seen.sum())
        self.split = split
        self.left_out = 0
        self.first_left_out: str | None = None
        self.translations: list[str] = []

    def leave_out(self, unwanted: NDArray[np.bool_]) -> None:
        """Take the marked pairs out of the trial, and note how many they are."""
        self.left_out = int(unwanted.sum())
        self.first_left_out = name_first_pair(self.sources, self.references, unwanted)
        self.sources, self.references = (
            list(compress(side, ~unwanted)) for side in (self.sources, self.references)
        )
        self.seen = None if self.seen is None else self.seen[~unwanted]

    def run(self, text: TextSetting, beam: int | None = None) -> Scores:
        """Translate the split, and return its scores."""
        reuse_freed_memory()
        beam = self.translator.manifest.default_beam if beam is None else beam
        self.translations = self.translator.translate(self.sources, beam)
        model, corpus = self.translator.manifest, self.corpus.manifest
        return {
            "direction": self.translator.direction,
            **score(self.translations, self.references, self.translator.target, text),
            **self.translator.token_accuracy(self.sources, self.references),
            "text": text,
            "split": self.split,
            "pairs": len(self.sources),
            "seen_in_training": self.seen_in_training,
            "left_out": self.left_out,
            "first_left_out": self.first_left_out,
            "beam": beam,
            "corpus_version": corpus.version,
            "trained_on_version": model.corpus_version,
            "sample": corpus.sample or model.sample,
            "by_length": self.score_groups(self._by_length(), text),
            "samples": self._samples(text),
        }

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
                scores = score(translations, references, self.translator.target, text)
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


def leave_out_seen(trials: Sequence[Trial]) -> None:
    """Take from trials on one split each pair that any of their models trained on a side of."""
    leaking = [trial for trial in trials if trial.seen_in_training]
    if not leaking:
        return
    seen = np.logical_or.reduce([trial.seen for trial in trials if trial.seen is not None])
    if seen.all():
        first, models = leaking[0], " or ".join(str(trial.model) for trial in leaking)
        raise AllSeenError(
            f"{models} trained on a side of every {first.translator.direction} pair in the "
            f"{first.split} split of {first.corpus.folder}, so there is nothing to score. "
            "Use other pairs, or train from scratch on this corpus.",
            len(seen),
        )
    for trial in trials:
        trial.leave_out(seen)


def common_text(trials: Sequence[Trial], wanted: str | None) -> TextSetting:
    """Return the text setting to score on: by default the fullest that every model can write."""
    for text in TEXT_SETTINGS:
        if text == wanted:
            return text
    if wanted:
        raise JodiError(
            f"There is no text setting {wanted!r}. Choose from {', '.join(TEXT_SETTINGS)}."
        )
    return max((trial.translator.recipe.text for trial in trials), key=TEXT_SETTINGS.index)


def evaluate(
    model: Path,
    corpus: Path,
    beam: int | None = None,
    split: str = "test",
    text: str | None = None,
    direction: str | None = None,
) -> Scores:
    """Score a model on a split. Held-out pairs that the model has seen are left out."""
    trial = Trial(model, corpus, split, direction)
    if split != "train":
        leave_out_seen([trial])
    return trial.run(common_text([trial], text), beam)
