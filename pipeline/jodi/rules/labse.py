import os
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jodi.rules.base import Rule, Side, both_at_once
from jodi_trainer.errors import JodiError

LABSE = "sentence-transformers/LaBSE"
_REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
_NOT_IN_LABSE = ("kha", "hinglish")
_ROWS_AT_ONCE = 20_000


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
        encoder = self._load()

        def distances(*sides: pl.Series) -> NDArray[np.float64]:
            found = []
            for at in range(0, len(sides[0]), _ROWS_AT_ONCE):
                texts = (side[at : at + _ROWS_AT_ONCE].to_list() for side in sides)
                first, second = (encoder.encode(t, normalize_embeddings=True) for t in texts)
                found.append(-(first * second).sum(axis=1, dtype=np.float64))
            return np.concatenate(found).round(3)

        return both_at_once(distances, english, other)

    def _load(self) -> Any:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError:
            raise JodiError(
                "LaBSE needs an extra. In Jodi's checkout, run: pip install '.[labse]'"
            ) from None
        offline = bool(os.environ.get("JODI_MIRROR"))
        try:
            return SentenceTransformer(
                self.model,
                revision=_REVISION if self.model == LABSE else None,
                local_files_only=offline,
                model_kwargs={"use_safetensors": True},
            )
        except (OSError, ValueError) as error:
            cause = "JODI_MIRROR forbids fetching it" if offline else str(error).partition("\n")[0]
            raise JodiError(
                f"Cannot load {self.model} ({cause}). "
                "Name a folder that holds it: --labse-model, or `labse_model` in params.yaml."
            ) from None
