from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.corpus.rules.base import Rule, Side, both_at_once
from jodi_formats.device_choice import usable_device
from jodi_formats.errors import JodiError, needing_extra
from jodi_formats.hub import explaining_load_failure, is_offline, keep_hub_quiet

LABSE = "sentence-transformers/LaBSE"
_REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
_NOT_IN_LABSE = ("kha", "hinglish")


@dataclass(frozen=True)
class Dissimilar(Rule):
    """Minus the cosine of the two sides' sentence embeddings."""

    reason = "dissimilar"
    model: str = LABSE

    def score(self, english: Side, other: Side) -> pl.Expr:
        if self.model == LABSE and other.language.code in _NOT_IN_LABSE:
            raise JodiError(
                f"LaBSE was not trained on {other.language.name}. "
                "Use the learned score: --score, or `score: true` in params.yaml."
            )
        encoder = _load(self.model)

        def distances(*sides: pl.Series) -> NDArray[np.float64]:
            first, second = (encoder.encode(s.to_list(), normalize_embeddings=True) for s in sides)
            return -(first * second).sum(axis=1, dtype=np.float64).round(3)

        return both_at_once(distances, english, other)


@cache
def _load(model: str) -> Any:
    keep_hub_quiet()
    with needing_extra("LaBSE", "labse"):
        import torch
        from sentence_transformers import SentenceTransformer

    remedy = "Name a folder that holds it: --labse-model, or `labse_model` in params.yaml."
    with explaining_load_failure(model, model, remedy):
        return SentenceTransformer(
            model,
            device=usable_device(torch),
            revision=_REVISION if model == LABSE else None,
            local_files_only=is_offline(),
            model_kwargs={"use_safetensors": True},
        )
