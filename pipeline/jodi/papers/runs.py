"""Train an experiment's models, and score them together."""

import json
import time
from dataclasses import asdict, replace
from pathlib import Path

import polars as pl

from jodi.models.evaluate.comparison import check_unseen, run_together, significance
from jodi.models.evaluate.evaluation import evaluate, open_trials
from jodi.models.evaluate.trial import Trial
from jodi.models.train import train_model
from jodi.papers.settings import PAPERS, PARAMS, Result, corpus_of, experiments, runs, scores_of
from jodi_formats.artifacts import write_json
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import read_model_manifest
from jodi_formats.model_folder import SNAPSHOT
from jodi_formats.recipe import Recipe, choose_recipe
from jodi_formats.simple_text import TextSetting

SECONDS = "seconds.json"


def recipe_of(name: str) -> Recipe:
    """Return a run's recipe, with the run's own settings laid over it."""
    settings = dict(runs()[name])
    del settings["experiment"]
    try:
        return choose_recipe(settings.pop("recipe", "default"), settings)
    except JodiError as error:
        raise JodiError(f"{PARAMS}, runs.{name}: {error}") from None


def model_of(name: str) -> Path:
    """Return the folder of a run's model."""
    return PAPERS / "models" / runs()[name]["experiment"] / name


def train_run(name: str) -> None:
    """Train a run's model, and store beside it how long that took."""
    experiment = runs()[name]["experiment"]
    out = model_of(name)
    started = time.monotonic()
    train_model([corpus_of(experiment)], experiments()[experiment].direction, out, recipe_of(name))
    write_json(out / SECONDS, round(time.monotonic() - started))


def score_experiment(name: str) -> None:
    """Score an experiment's models on its test set, and write the scores as JSON.

    The first run listed is the one that the others are tested against.
    """
    experiment = experiments()[name]
    corpus = corpus_of(name)
    models = []
    for run, settings in runs().items():
        if settings["experiment"] == name:
            # A run may also have saved its model part of the way through.
            models += [*model_of(run).glob(SNAPSHOT), model_of(run)]
    trials = open_trials(models, corpus)
    recipes = [read_model_manifest(model).recipe for model in models]
    if not experiment.random_split:
        for trial in trials:
            check_unseen(trial)

    results = run_together(trials, experiment.text, beam=None)
    for model, recipe, trial, result in zip(models, recipes, trials, results, strict=True):
        is_snapshot = model.name == SNAPSHOT
        run = model.parent.name if is_snapshot else model.name
        result |= {
            "system": runs()[run].get("recipe", "default"),
            "recipe": asdict(recipe),
            "seconds": None if is_snapshot else json.loads((model / SECONDS).read_bytes()),
            "train_bleu-1": evaluate(model, corpus, split="train", text=experiment.text)["bleu-1"],
            "curve": pl.read_csv(model / "curve.csv").to_dicts(),
        }
        if trial.seen is not None and trial.seen.any():
            groups = {"seen": trial.seen, "unseen": ~trial.seen}
            result["by_leak"] = trial.score_groups(groups, experiment.text)
    _note_gains_from_attention(trials, recipes, results, experiment.text)
    scores_of(name).parent.mkdir(exist_ok=True)
    write_json(scores_of(name), {"sizes": CorpusManifest.read(corpus).sizes, "results": results})


def _note_gains_from_attention(
    trials: list[Trial], recipes: list[Recipe], results: list[Result], text: TextSetting
) -> None:
    """Compare each model that has attention with the one whose recipe lacks only that."""
    runs_scored = list(zip(trials, recipes, results, strict=True))
    for trial, recipe, result in runs_scored:
        without = replace(recipe, attention=False, context_to_output=False)
        for plain, plain_recipe, plain_result in runs_scored:
            if recipe.attention and plain_recipe == without:
                _, tested = significance([plain, trial], text)
                result["attention"] = {
                    metric: {
                        "gain": result[metric] - plain_result[metric],
                        "p": tested[f"{metric}_p"],
                    }
                    for metric in ("chrf++", "bleu")
                }
