"""Several models on one test set, with sacrebleu's paired bootstrap."""

from collections.abc import Sequence
from pathlib import Path

from jodi.models.evaluate.evaluation import Trial, common_text, leave_out_seen
from jodi.models.evaluate.scoring import Scores, bootstrap
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.simple_text import TextSetting


def compare(
    models: Sequence[Path],
    corpus: Path,
    text: str | None = None,
    beam: int | None = None,
    direction: str | None = None,
) -> list[Scores]:
    """Return each model's scores, with its p-values against the first."""
    if len(models) < 2:
        raise JodiError("Name two or more model folders, and then the corpus.")
    trials = [Trial(model, corpus, direction=direction) for model in models]
    if len(directions := {trial.translator.direction for trial in trials}) > 1:
        raise JodiError(f"The models translate different ways: {' and '.join(sorted(directions))}.")
    for model, trial in zip(models, trials, strict=True):
        # A part of a published test set would pass for the whole, so such a set is refused.
        if trial.seen is None or _has_given_test_set(trial.corpus):
            check_unseen(model, trial)
    leave_out_seen(trials)
    results = run_together(trials, common_text(trials, text), beam)
    return [{"model": str(model), **scores} for model, scores in zip(models, results, strict=True)]


def _has_given_test_set(corpus: Corpus) -> bool:
    return any(origin.use == "test" for origin in corpus.manifest.origins.values())


def check_unseen(model: Path, trial: Trial) -> None:
    """Refuse a model that has, or may have, trained on a side of a test pair."""
    corpus = trial.corpus
    if trial.seen is None:
        if trial.translator.manifest.corpus_version != corpus.manifest.version:
            raise JodiError(
                f"{model} keeps no record of its training text, so it may have seen the test set "
                f"of {corpus.folder}. Compare on the corpus that it trained on, or train it again."
            )
    elif trial.seen.any():
        raise JodiError(
            f"{model} trained on a side of {trial.seen.sum():,} of the {len(trial.seen):,} test "
            f"pairs of {corpus.folder}, such as {trial.sources[trial.seen.argmax()][:60]!r}. "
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
    return bootstrap(systems, trials[0].references, trials[0].translator.target, text)
