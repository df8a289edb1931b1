"""Score one model on its corpus's test split, in each of its directions.

in:  models/<name>/, corpora/<pair>/
out: scores/<name>/metrics.json and curve.csv for DVC to show, and test.json with the signatures
"""

from pathlib import Path
from typing import Any

from jodi.config.layout import CORPORA, MODELS, SCORES
from jodi.config.settings import read_entry
from jodi.models.evaluate.evaluation import AllSeenError, directions_to_test, evaluate
from jodi.models.evaluate.retraining import read_retrain, with_other_directions
from jodi.models.evaluate.wording import describe_scores
from jodi_formats.artifacts import write_json, write_whole
from jodi_formats.manifests.model import read_model_manifest

_MEASURES = ("chrf++", "bleu")


def run(name: str) -> None:
    """Score a model, and write the files that DVC shows."""
    model = MODELS / name
    corpus = CORPORA / read_entry("models", name)["corpus"]
    # With nothing to test on, the first direction is asked for, and says so.
    directions = directions_to_test(model, corpus) or [read_model_manifest(model).direction]
    results = [_score(model, corpus, direction) for direction in directions]
    retrain = read_retrain(model)
    by_direction = {scores["direction"]: _metrics(scores, retrain) for scores in results}
    metrics = by_direction[results[0]["direction"]]
    if len(results) > 1:
        metrics = metrics | by_direction

    folder = SCORES / name
    folder.mkdir(parents=True, exist_ok=True)
    write_json(folder / "test.json", with_other_directions(results))
    write_json(folder / "metrics.json", metrics)
    write_whole(folder / "curve.csv", (model / "curve.csv").read_bytes())


def _score(model: Path, corpus: Path, direction: str) -> dict[str, Any]:
    try:
        scores = evaluate(model, corpus, direction=direction)
    except AllSeenError as error:  # the rest of the graph can still go on
        print(error)
        counts = {"pairs": 0, "seen_in_training": error.pairs, "left_out": error.pairs}
        return {"direction": direction, **dict.fromkeys(_MEASURES), **counts}
    print(describe_scores(scores))
    return scores


def _metrics(scores: dict[str, Any], retrain: list[dict[str, Any]]) -> dict[str, Any]:
    """Pick one direction's figures for `dvc metrics`, with the old model's after a retrain."""
    metrics = {key: scores[key] for key in (*_MEASURES, "pairs")}
    if scores["left_out"]:
        metrics["left_out"] = scores["left_out"]
    for result in retrain:
        if result["direction"] == scores["direction"]:
            metrics |= {f"{result['model']}_{key}": result[key] for key in _MEASURES}
    return metrics
