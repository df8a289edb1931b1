"""Give every row its split or its reason. A build stores the result; `jodi check` reads it out."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from jodi.corpus.cleaning import clean
from jodi.corpus.duplicates import reject_duplicates
from jodi.corpus.misalignment import mark_scorers, reject_by_score, reject_stretches
from jodi.corpus.privacy import mask_origins
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.splits import assign_splits, mark_leaks, reject_leaks
from jodi.languages import Pair
from jodi.parts import Part


@dataclass(frozen=True)
class Verdicts:
    parts: list[Part]  # in the order given, under the names that may be stored
    rows: pl.DataFrame
    stretches: list[dict[str, Any]]


def judge(
    parts: list[Part], pair: Pair, settings: CorpusSettings, review_only: bool = False
) -> Verdicts:
    parts = mask_origins(parts)
    rows = mark_leaks(assign_splits(clean(parts, pair, settings.rules()), settings))
    stretches: list[dict[str, Any]] = []
    if "misaligned" not in settings.skip_rules:
        rows, stretches = reject_stretches(rows, parts)
    rows = reject_duplicates(mark_scorers(rows, parts), pair)
    rows = reject_by_score(rows, pair, settings.scoring_rules(), review_only)
    return Verdicts(parts, reject_leaks(rows), stretches)
