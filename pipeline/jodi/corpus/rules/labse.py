"""The scoring rule that asks a pretrained model how alike two sentences are."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.corpus.rules.base import COMPARE_THE_SIDES, Rule, Side, score_in_python
from jodi_formats.device_choice import usable_device
from jodi_formats.errors import JodiError, needing_extra

LABSE = "sentence-transformers/LaBSE"
_REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
_NOT_IN_LABSE = ("kha", "hinglish")


@dataclass(frozen=True)
class Dissimilar(Rule):
    """Rejects a row whose sides have unlike sentence embeddings."""

    reason = "dissimilar"
    meaning = "A pretrained model finds the sides unlike."
    remedy = COMPARE_THE_SIDES
    model: str = LABSE

    def score(self, english: Side, other: Side) -> pl.Expr:
        """Return minus the cosine of the two embeddings, so that higher is worse."""
        if self.model == LABSE and other.language.code in _NOT_IN_LABSE:
            raise JodiError(
                f"LaBSE was not trained on {other.language.name}. "
                "Use the learned score: --score, or `score: true` in params.yaml."
            )
        encoder = _load(self.model)

        def distances(english_texts: pl.Series, other_texts: pl.Series) -> NDArray[np.float64]:
            first = encoder.encode(english_texts.to_list(), normalize_embeddings=True)  # rows, dim
            second = encoder.encode(other_texts.to_list(), normalize_embeddings=True)
            # Rounded, since the last digits differ between machines.
            return -(first * second).sum(axis=1, dtype=np.float64).round(3)

        return score_in_python(distances, english, other)


@cache
def _load(model: str) -> Any:
    # Imported late, since few builds use this rule.
    from jodi_formats.hub import explaining_load_failure, is_offline, keep_hub_quiet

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
