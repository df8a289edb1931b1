"""Score one model on its corpus's test split.

in:  models/<name>/, corpora/<pair>/
out: scores/<name>/metrics.json and curve.csv for DVC to show, and test.json with the signatures
"""

import json

from jodi.evaluation import describe_scores, evaluate
from jodi.layout import CORPORA, MODELS, SCORES
from jodi.settings import read_entry
from jodi_trainer.artifacts import write_json, write_whole
from jodi_trainer.checkpoint import RETRAIN


def run(name: str) -> None:
    scores = evaluate(MODELS / name, CORPORA / read_entry("models", name)["corpus"])
    folder = SCORES / name
    folder.mkdir(parents=True, exist_ok=True)
    write_json(folder / "test.json", scores)
    metrics = {key: scores[key] for key in ("chrf++", "bleu", "pairs")}
    if (retrain := MODELS / name / RETRAIN).exists():
        for result in json.loads(retrain.read_bytes())["results"]:
            metrics |= {f"{result['model']}_{key}": result[key] for key in ("chrf++", "bleu")}
    write_json(folder / "metrics.json", metrics)
    write_whole(folder / "curve.csv", (MODELS / name / "curve.csv").read_bytes())
    print(describe_scores(scores))
