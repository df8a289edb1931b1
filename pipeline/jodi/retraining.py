"""After a retrain on new data: the old model beside the new one, on today's test set."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from jodi.comparison import describe_comparison, run_together
from jodi.evaluation import Trial, common_text
from jodi_trainer.artifacts import write_json
from jodi_trainer.checkpoint import RETRAIN
from jodi_trainer.errors import JodiError


@contextmanager
def comparing_with(previous: Path, out: Path, corpus: Path, direction: str) -> Iterator[None]:
    """Around a training run. `previous` is loaded first, since the run may replace it."""
    old = None
    with suppress(JodiError):  # no such model, another direction's, or nothing to test on
        old = Trial(previous, corpus, direction=direction)
    yield
    if old is None or old.translator.manifest["corpus_version"] == old.corpus.manifest["version"]:
        return
    if old.seen is None or old.seen.all():
        print("The earlier model may have trained on today's test set, so it is not compared.")
        return
    trials, unseen = [old, Trial(out, corpus, direction=direction)], ~old.seen
    for trial in trials:
        trial.keep(unseen)
    scores = run_together(trials, common_text(trials, None), beam=None)
    results = [{"model": name, **own} for name, own in zip(("old", "new"), scores, strict=True)]
    record = {"left_out": int((~unseen).sum()), "results": results}
    write_json(out / RETRAIN, record)
    print(describe_retrain(record))


def describe_retrain(record: dict[str, Any]) -> str:
    left_out = f"\nLeft out: {record['left_out']:,} test pairs that the old model had seen."
    return describe_comparison(record["results"]) + left_out * bool(record["left_out"])
