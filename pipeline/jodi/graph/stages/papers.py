"""One stage of the papers' graph, named as `train:kedar-lstm`.

in:  papers/params.yaml, corpora/<pair>/
out: papers/corpora/, papers/models/, papers/scores/, papers/results.md and curves.svg
"""

from jodi.config.layout import CORPORA
from jodi.graph.stored_models import ModelRequest, keep_if_current, write_record
from jodi.papers.draw import draw_corpus
from jodi.papers.runs import SECONDS, model_of, recipe_of, score_experiment, train_run
from jodi.papers.settings import corpus_of, experiments, runs
from jodi.papers.table import write_results


def run(name: str) -> None:
    """Run the stage that the name's first part picks, for the experiment or run in its second."""
    stage, _, key = name.partition(":")
    if stage == "draw":
        experiment = experiments()[key]
        draw_corpus(experiment, CORPORA / experiment.pair, corpus_of(key))
    elif stage == "train":
        _train(key)
    elif stage == "score":
        score_experiment(key)
    else:
        write_results()


def _train(name: str) -> None:
    """Train a run's model, unless the stored one was made from the same inputs."""
    experiment = runs()[name]["experiment"]
    request = ModelRequest(
        corpus=corpus_of(experiment),
        directions=experiments()[experiment].direction,
        recipe=recipe_of(name),
        behaviours=("papers_train", "tokenizer", "train"),
    )
    out = model_of(name)
    is_timed = (out / SECONDS).exists()  # the table needs the time that training took
    if not (is_timed and keep_if_current(out, request)):
        train_run(name)
    write_record(out, request)
