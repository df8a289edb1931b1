"""One stage of the papers' graph, named as `train:kedar-lstm`.

in:  papers/params.yaml, corpora/<pair>/
out: papers/corpora/, papers/models/, papers/scores/, papers/results.md and curves.svg
"""

from jodi.config.layout import CORPORA
from jodi.papers.draw import draw_corpus
from jodi.papers.runs import score_experiment, train_run
from jodi.papers.settings import corpus_of, experiments
from jodi.papers.table import write_results


def run(name: str) -> None:
    stage, _, key = name.partition(":")
    if stage == "draw":
        experiment = experiments()[key]
        draw_corpus(experiment, CORPORA / experiment.pair, corpus_of(key))
    elif stage == "train":
        train_run(key)
    elif stage == "score":
        score_experiment(key)
    else:
        write_results()
