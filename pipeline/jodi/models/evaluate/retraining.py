"""After a retrain on new data: the old model beside the new one, on today's test set."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jodi.models.evaluate.comparison import run_together
from jodi.models.evaluate.evaluation import AllSeenError, common_text, leave_out_seen
from jodi.models.evaluate.held_out import read_split
from jodi.models.evaluate.scoring import Scores
from jodi.models.evaluate.trial import Trial
from jodi.models.evaluate.wording import describe_comparison
from jodi_formats.artifacts import write_json
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import read_model_manifest
from jodi_formats.model_folder import RETRAIN


@contextmanager
def comparing_with(previous: Path, out: Path, corpus: Corpus) -> Iterator[None]:
    """Compare the model that the block trains with an earlier one, and save the result.

    `previous` is loaded first, since the run may replace it.
    """
    earlier = []
    for direction in corpus.directions:
        with suppress(JodiError):  # no such model, another direction's, or nothing to test on
            if read_model_manifest(previous).corpus_version != corpus.manifest.version:
                earlier.append(Trial(previous, read_split(corpus.folder, direction)))
    yield
    records = [record for old in earlier if (record := _compare(old, out))]
    if records:
        write_json(out / RETRAIN, with_other_directions(records))


def _compare(old: Trial, out: Path) -> Scores | None:
    direction = old.held_out.direction
    if old.seen is None:
        print(f"The earlier model may have trained on today's {direction} test set. Not compared.")
        return None
    trials = [old, Trial(out, old.held_out)]
    try:
        leave_out_seen(trials)
    except AllSeenError:
        print(f"The earlier model trained on a side of every {direction} test pair. Not compared.")
        return None
    scores = run_together(trials, common_text(trials, None), beam=None)
    results = [{"model": name, **each} for name, each in zip(("old", "new"), scores, strict=True)]
    print(describe_comparison(results))
    return {"left_out": old.left_out, "results": results}


def with_other_directions(records: list[Scores]) -> Scores:
    """Return the first direction's record, which holds the others' if there are any."""
    first, *others = records
    return {**first, "other_directions": others} if others else first


def read_retrain(model: Path) -> list[Scores]:
    """Return the old and the new model's results in each direction, if it was retrained."""
    if not (model / RETRAIN).exists():
        return []
    first = json.loads((model / RETRAIN).read_bytes())
    records = [first, *first.get("other_directions", ())]
    return [result for record in records for result in record["results"]]
