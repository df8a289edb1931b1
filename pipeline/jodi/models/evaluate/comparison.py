"""Several models on one test set, with sacrebleu's paired bootstrap."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jodi.models.evaluate.evaluation import (
    Trial,
    common_text,
    describe_left_out,
    describe_setting,
    leave_out_seen,
)
from jodi.models.evaluate.scoring import bootstrap
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.simple_text import TextSetting


def compare(
    models: Sequence[Path],
    corpus: Path,
    text: str | None = None,
    beam: int | None = None,
    direction: str | None = None,
) -> list[dict[str, Any]]:
    """Each model's scores, with its p-values against the first."""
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
    return [{"model": str(model), **found} for model, found in zip(models, results, strict=True)]


def _has_given_test_set(corpus: Corpus) -> bool:
    return any(origin.use == "test" for origin in corpus.manifest.origins.values())


def check_unseen(model: Path, trial: Trial) -> None:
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


def run_together(
    trials: Sequence[Trial], text: TextSetting, beam: int | None
) -> list[dict[str, Any]]:
    scores = [trial.run(text, beam) for trial in trials]
    return [own | tested for own, tested in zip(scores, significance(trials, text), strict=True)]


def significance(trials: Sequence[Trial], text: TextSetting) -> list[dict[str, Any]]:
    systems, first = [trial.translations for trial in trials], trials[0]
    return bootstrap(systems, first.references, first.translator.target, text)


def with_interval(result: dict[str, Any], metric: str) -> str:
    return f"{result[metric]:.1f} ± {result[f'{metric}_ci']:.1f}"


def describe_comparison(results: list[dict[str, Any]]) -> str:
    def cell(result: dict[str, Any], metric: str) -> str:
        p_value = result[f"{metric}_p"]
        mark = "" if p_value is None else f" (p {p_value:.3f}{'*' * (p_value < 0.05)})"
        return f"{with_interval(result, metric)}{mark}".ljust(25)

    width = max(len(result["model"]) for result in results) + 2
    lines = [describe_setting(results[0]), f"  {'':{width}}{'chrF++':25}{'BLEU':25}beam"]
    lines += [
        f"  {result['model']:{width}}{cell(result, 'chrf++')}{cell(result, 'bleu')}{result['beam']}"
        for result in results
    ]
    lines.append("95% intervals from 1,000 resamples. * differs from the first model, at p < 0.05.")
    lines += [f"  {results[0][f'{metric}_signature']}" for metric in ("chrf++", "bleu")]
    return "\n".join([*lines, *describe_left_out(results[0])])
