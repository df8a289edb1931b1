"""Score a model, or another system's output, on a split of a corpus or on files."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from jodi.models.evaluate.held_out import as_corpus, read_files, read_split
from jodi.models.evaluate.scoring import Scores
from jodi.models.evaluate.trial import Trial
from jodi.reading.columns import Columns
from jodi.text.languages import Language, find_pair, with_current_words
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import read_model_manifest
from jodi_formats.model_folder import read_model_info
from jodi_formats.simple_text import TEXT_SETTINGS, TextSetting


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


def leave_out_seen(trials: Sequence[Trial]) -> None:
    """Take from all of the trials each pair that any of their models trained on a side of."""
    leaking = [trial for trial in trials if trial.seen_in_training]
    if not leaking:
        return
    seen = np.logical_or.reduce([trial.seen for trial in trials if trial.seen is not None])
    if seen.all():
        first, models = leaking[0], " or ".join(str(trial.system) for trial in leaking)
        raise AllSeenError(
            f"{models} trained on a side of every {first.held_out.direction} pair in "
            f"{first.held_out.name}, so there is nothing to score. "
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
    return max((trial.text for trial in trials), key=TEXT_SETTINGS.index)


def open_trials(
    systems: Sequence[Path],
    inputs: Path | Sequence[Path],
    split: str = "test",
    direction: str | None = None,
    columns: Columns | None = None,
) -> list[Trial]:
    """Set each system to the same pairs: a split of a corpus, or those of some files."""
    inputs = [inputs] if isinstance(inputs, Path) else inputs
    corpus = as_corpus(inputs)
    models = [system for system in systems if not system.is_file()]
    direction = direction or _shared_direction(models, corpus)
    if corpus:
        held_out = read_split(corpus, direction, split)
    elif split != "test":
        raise JodiError("--split is for a corpus. All the pairs of a file are scored.")
    else:
        held_out = read_files(inputs, *_languages(direction, models), columns)
    return [Trial(system, held_out) for system in systems]


def _shared_direction(models: Sequence[Path], corpus: Path | None) -> str:
    """Return the direction that each model has first, of those that the corpus serves."""
    if not models:
        raise JodiError("Say which way the file was translated, as in --direction en-hi.")
    directions = set()
    for model in models:
        fitting = _fitting_directions(model, corpus) if corpus else []
        directions.add(fitting[0] if fitting else read_model_manifest(model).direction)
    if len(directions) > 1:
        raise JodiError(f"The models translate different ways: {' and '.join(sorted(directions))}.")
    return directions.pop()


def _languages(direction: str, models: Sequence[Path]) -> tuple[Language, Language]:
    """Return the source and the target. A model's own rows need no params.yaml."""
    source, _, target = direction.partition("-")
    if models:
        rows = read_model_info(models[0], direction).manifest.languages
    elif "en" in (source, target):
        rows = find_pair(f"en-{target if source == 'en' else source}").describe()
    else:
        raise JodiError(f"A direction has English on one side, as en-hi does, unlike {direction}.")
    return with_current_words(asdict(rows[source])), with_current_words(asdict(rows[target]))


def check_writable(out: Path, inputs: Sequence[Path]) -> None:
    """Refuse to write over a file that is being read, as x.hi is when x.en is named."""
    target, read = out.resolve(), [path.resolve() for path in inputs]
    is_partner = any(path.parent / path.stem == target.parent / target.stem for path in read)
    if out.is_dir() or (out.exists() and (is_partner or any(map(target.is_relative_to, read)))):
        raise JodiError(f"The translations cannot replace {out}. Choose another --out.")


def evaluate(
    system: Path,
    inputs: Path | Sequence[Path],
    beam: int | None = None,
    split: str = "test",
    text: str | None = None,
    direction: str | None = None,
    columns: Columns | None = None,
    out: Path | None = None,
) -> Scores:
    """Score a system, and write its translations to `out`. Pairs that it has seen are left out."""
    (trial,) = open_trials([system], inputs, split, direction, columns)
    if split != "train":
        leave_out_seen([trial])
    scores = trial.run(common_text([trial], text), beam)
    if out:
        trial.write_translations(out)
    return scores
