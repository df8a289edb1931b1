"""Several corpora of one pair as one, for training on them together."""

from pathlib import Path
from typing import Any

import polars as pl

from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.languages import Pair
from jodi.parts import Part, Use
from jodi_trainer.errors import JodiError

_USES: dict[str, Use] = {"train": "training-only", "validation": "validation", "test": "test"}

# Each corpus was filtered by its own settings, which stand.
_UNFILTERED = CorpusSettings(
    max_words=1_000_000,
    max_length_ratio=1_000_000,
    max_foreign_words=1,
    skip_rules=("garbled", "markup", "placeholder", "untranslated"),
)


def merge_corpora(manifests: dict[Path, dict[str, Any]], out: Path) -> None:
    """Held-out rows count as benchmarks, so no corpus trains on another's test sentences."""
    if len({manifest["sample"] for manifest in manifests.values()}) > 1:
        raise JodiError("The model-written sample cannot be trained on beside a real corpus.")
    first = next(iter(manifests.values()))
    pair = Pair.from_description(first["languages"])
    sides = {side: language.code for side, language in pair.sides.items()}
    parts = [
        Part(origin, rows.lazy().select("line", **sides, reason=pl.lit(None, pl.String)), use)
        for folder in manifests
        for split, use in _USES.items()
        for (origin,), rows in pl.read_parquet((folder / f"{split}.parquet").read_bytes()).group_by(
            "origin"
        )
    ]
    build_corpus(parts, pair, _UNFILTERED, out)
