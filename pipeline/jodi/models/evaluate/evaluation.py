"""Score a model on a split of a corpus."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jodi.corpus.report.summary import SAMPLE_NOTICE
from jodi.models.evaluate.scoring import score
from jodi.models.translate.translator import Translator
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import read_model_manifest
from jodi_formats.seen import find_seen, name_first_pair, read_seen
from jodi_formats.simple_text import TEXT_SETTINGS, TextSetting, simplify

_LENGTHS = ((1, 5), (6, 10), (11, 20), (21, None))  # in source words
_SAMPLES = 5
_MOST_TRAINING_PAIRS = 1000
TEXT_NOTICES = {
    "full": "",
    "simple": "simplified text: lower case, no punctuation",
    "simple-no-digits": "simplified text: lower case, no punctuation, no digits",
}


class AllSeenError(JodiError):
    """A model trained on a side of every pair that it was to be scored on."""

    def __init__(self, message: str, pairs: int) -> None:
        super().__init__(message)
        self.pairs = pairs


def _fitting_directions(model: Path, corpus: Path) -> list[str]:
    """The model's directions whose languages the corpus has."""
    codes = set(CorpusManifest.read(corpus).languages)
    directions = read_model_manifest(model).directions
    return [way for way in directions if codes.issuperset(way.split("-"))]


def directions_to_test(model: Path, corpus: Path) -> list[str]:
    """The model's directions for which the corpus has test pairs."""
    directions = _fitting_directions(model, corpus)
    return [way for way in directions if Corpus(corpus, way).read("test", 1)[0]]


class Trial:
    """A model, and a split to try it on.

    `seen` marks the pairs that share a side with its training text, if it has a record of that.
    """

    def __init__(
        self, model: Path, corpus: Path, split: str = "test", direction: str | None = None
    ) -> None:
        direction = direction or next(iter(_fitting_directions(model, corpus)), None)
        self.model, self.translator = model, Translator(model, direction)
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
        self.split, self.left_out = split, 0
        self.first_left_out: str | None = None
        self.translations: list[str] = []

    def leave_out(self, unwanted: NDArray[np.bool_]) -> None:
        self.left_out = int(unwanted.sum())
        self.first_left_out = name_first_pair(self.sources, self.references, unwanted)
        self.sources, self.references = (
            list(compress(side, ~unwanted)) for side in (self.sources, self.references)
        )
        self.seen = None if self.seen is None else self.seen[~unwanted]

    def run(self, text: TextSetting, beam: int | None = None) -> dict[str, Any]:
        beam = self.translator.recipe.beam if beam is None else beam
        self.translations = self.translator.translate(self.sources, beam)
        model, corpus = self.translator.manifest, self.corpus.manifest
        words = np.array([source.count(" ") + 1 for source in self.sources])
        groups = {
            f"{least}-{most}" if most else f"{least}+": (words >= least)
            & (words <= (most or words))
            for least, most in _LENGTHS
        }
        samples = zip(self.sources, self.references, self.translations[:_SAMPLES], strict=False)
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
            "by_length": self.score_groups(groups, text),
            "samples": [
                {
                    "source": source,
                    "reference": simplify(ref, text),
                    "translation": simplify(x, text),
                }
                for source, ref, x in samples
            ],
        }

    def score_groups(
        self, groups: dict[str, Any], text: TextSetting
    ) -> dict[str, dict[str, float]]:
        """`groups` says for each name which rows belong. Empty ones are left out."""
        results = {}
        for name, belongs in groups.items():
            if len(rows := np.flatnonzero(belongs)):
                translations = [self.translations[row] for row in rows]
                references = [self.references[row] for row in rows]
                found = score(translations, references, self.translator.target, text)
                results[name] = {
                    "pairs": len(rows),
                    "chrf++": found["chrf++"],
                    "bleu": found["bleu"],
                }
        return results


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
    """By default, the fullest text that every model can write."""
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
) -> dict[str, Any]:
    """A held-out split is scored without the pairs that the model trained on a side of."""
    trial = Trial(model, corpus, split, direction)
    if split != "train":
        leave_out_seen([trial])
    return trial.run(common_text([trial], text), beam)


def describe_setting(scores: dict[str, Any]) -> str:
    title = f"{scores['direction']} on {scores['pairs']:,} {scores['split']} pairs"
    if scores["pretokenizer"] != "none":
        title += f", tokenised with {scores['pretokenizer']}"
    notices = (TEXT_NOTICES[scores["text"]], SAMPLE_NOTICE * scores["sample"])
    return title + "".join(f" ({notice})" for notice in notices if notice)


def describe_scores(scores: dict[str, Any]) -> str:
    lines = [
        f"{describe_setting(scores)}, beam {scores['beam']}",
        f"  chrF++ {scores['chrf++']:6.2f}  {scores['chrf++_signature']}",
        f"  BLEU   {scores['bleu']:6.2f}  {scores['bleu_signature']}",
        "  BLEU-1 to 4: " + ", ".join(f"{scores[f'bleu-{n}']:.2f}" for n in range(1, 5)),
    ]
    if "accuracy" in scores:
        right, padded = scores["accuracy"], scores["padded_accuracy"]
        lines.append(f"  token accuracy {right:.3f} ({padded:.3f} with padding)")
    lines += [
        f"  {name} words, {group['pairs']:,} pairs: chrF++ {group['chrf++']}, BLEU {group['bleu']}"
        for name, group in scores["by_length"].items()
    ]
    for sample in scores["samples"]:
        lines += [f"  {sample['source']}", f"    model:  {sample['translation']}"]
        lines.append(f"    corpus: {sample['reference']}")
    return "\n".join([*lines, *describe_left_out(scores)])


def describe_left_out(scores: dict[str, Any]) -> list[str]:
    """A line, if any pair was left out."""
    if not scores["left_out"]:
        return []
    return [
        f"Left out: {scores['left_out']:,} of {scores['left_out'] + scores['pairs']:,} "
        f"{scores['split']} pairs, such as {scores['first_left_out']}. "
        "A side of each was trained on."
    ]
