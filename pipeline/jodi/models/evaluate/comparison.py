"""Several systems on one test set, with sacrebleu's paired bootstrap."""

from collections.abc import Sequence
from pathlib import Path

from jodi.models.evaluate.evaluation import check_writable, common_text, leave_out_seen, open_trials
from jodi.models.evaluate.scoring import Scores, bootstrap
from jodi.models.evaluate.trial import Trial
from jodi.reading.columns import Columns
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import read_model_manifest
from jodi_formats.simple_text import TextSetting


def compare(
    systems: Sequence[Path],
    test_set: Path,
    text: str | None = None,
    beam: int | None = None,
    direction: str | None = None,
    columns: Columns | None = None,
    out: Path | None = None,
) -> list[Scores]:
    """Return each system's scores, with its p-values against the first.

    The models' translations go into the folder `out`.
    """
    if systems and _are_aligned(systems[-1], test_set):
        systems = systems[:-1]
    if len(systems) < 2:
        raise JodiError("Name two or more models or files of translations, and then the test set.")
    trials = open_trials(systems, test_set, direction=direction, columns=columns)
    models = [trial for trial in trials if trial.translator]
    files = _files_in(out, models) if out else {}
    for path in files:
        check_writable(path, [*systems, test_set])
    for trial in models:
        # A part of a published test set would pass for the whole, so such a set is refused.
        if trial.seen is None or trial.held_out.is_published:
            check_unseen(trial)
    leave_out_seen(trials)
    results = run_together(trials, common_text(trials, text), beam)
    for path, trial in files.items():
        trial.write_translations(path)
    return [{"model": str(each), **scores} for each, scores in zip(systems, results, strict=True)]


def _are_aligned(first: Path, second: Path) -> bool:
    """Tell whether two files are the halves of one test set, as x.en and x.hi are."""
    suffixes = {first.suffix, second.suffix}
    return first.parent / first.stem == second.parent / second.stem and {".en"} < suffixes


def _files_in(folder: Path, trials: Sequence[Trial]) -> dict[Path, Trial]:
    """Name a file for each model's translations. Models of one name are numbered."""
    names = [trial.system.resolve().name for trial in trials]
    if len(set(names)) < len(names):
        names = [f"{number}-{name}" for number, name in enumerate(names, 1)]
    return {folder / f"{name}.txt": trial for name, trial in zip(names, trials, strict=True)}


def check_unseen(trial: Trial) -> None:
    """Refuse a model that has, or may have, trained on a side of a test pair."""
    model, held_out = trial.system, trial.held_out
    if trial.seen is None:
        if read_model_manifest(model).corpus_version != held_out.version:
            raise JodiError(
                f"{model} keeps no record of its training text, so it may have seen "
                f"{held_out.name}. Compare on the corpus that it trained on, or train it again."
            )
    elif trial.seen.any():
        raise JodiError(
            f"{model} trained on a side of {trial.seen.sum():,} of the {len(trial.seen):,} test "
            f"pairs in {held_out.name}, such as {trial.sources[trial.seen.argmax()][:60]!r}. "
            "Choose another test set, or build its corpus with this one as --test and retrain."
        )


def run_together(trials: Sequence[Trial], text: TextSetting, beam: int | None) -> list[Scores]:
    """Run trials on one test set, and return their scores with intervals and p-values."""
    results = [trial.run(text, beam) for trial in trials]
    tests = significance(trials, text)
    return [scores | test for scores, test in zip(results, tests, strict=True)]


def significance(trials: Sequence[Trial], text: TextSetting) -> list[Scores]:
    """Return the paired bootstrap's result for each of these trials, which have been run."""
    systems = [trial.translations for trial in trials]
    return bootstrap(systems, trials[0].references, trials[0].target, text)
