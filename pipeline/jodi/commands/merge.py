"""Several corpora of one pair as one, for training on them together."""

from pathlib import Path
from typing import Any

import polars as pl

from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.store import read_rows
from jodi.languages import Pair
from jodi.parts import Part, Use
from jodi.text.spelling import with_spellings
from jodi_trainer.errors import JodiError

_USES: dict[str, Use] = {"train": "training-only", "validation": "validation", "test": "test"}

# Each corpus was filtered by its own settings, which stand.
_UNFILTERED = CorpusSettings(
    max_words=1_000_000,
    max_length_ratio=1_000_000,
    max_foreign_words=1,
    skip_rules=("garbled", "markup", "placeholder", "untranslated", "wrong_language", "misaligned"),
)


def merge_corpora(manifests: dict[Path, dict[str, Any]], out: Path) -> None:
    """Held-out rows count as benchmarks, so no corpus trains on another's test sentences."""
    if len({manifest["sample"] for manifest in manifests.values()}) > 1:
        raise JodiError("The model-written sample cannot be trained on beside a real corpus.")
    first = next(iter(manifests.values()))
    pair = Pair.from_description(first["languages"])
    for folder, manifest in manifests.items():
        spellings = Pair.from_description(manifest["languages"]).other.spellings
        pair = with_spellings(pair, list(spellings.items()), f"The spelling map of {folder}")
    parts = [
        Part(origin, rows.lazy().with_columns(reason=pl.lit(None, pl.String)), use)
        for folder in manifests
        for split, use in _USES.items()
        for (origin,), rows in read_rows(folder, split, pair).group_by("origin")
    ]
    build_corpus(parts, pair, _UNFILTERED, out)
