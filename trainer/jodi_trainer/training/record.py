"""What a run has to show: its curve, and the weights that validated best."""

import csv
from dataclasses import dataclass, field, replace
from pathlib import Path

from torch import Tensor

from jodi_formats.artifacts import write_json
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.model_folder import METRICS, WEIGHTS, hash_files
from jodi_formats.seen import SEEN
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_trainer.models.base import Model
from jodi_trainer.models.checkpoint import save_checkpoint

Point = dict[str, float]
_SCORE = "validation_chrf++"


@dataclass(frozen=True)
class Record:
    curve: list[Point] = field(default_factory=list)
    weights: dict[str, Tensor] = field(default_factory=dict)

    @property
    def best(self) -> Point:
        """Of equals, the last."""
        return max(reversed(self.curve), key=lambda point: point.get(_SCORE, 0))

    def with_point(self, point: Point, model: Model) -> "Record":
        longer = replace(self, curve=[*self.curve, point])
        return replace(longer, weights=model.copy_weights()) if longer.best is point else longer

    def save(
        self, folder: Path, model: Model, tokenizer: Tokenizer, seen: bytes, about: ModelManifest
    ) -> None:
        save_checkpoint(folder, model, self.weights, tokenizer)
        write_json(folder / METRICS, self.best)
        with (folder / "curve.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(self.best), lineterminator="\n")
            writer.writeheader()
            writer.writerows(self.curve)
        (folder / SEEN).write_bytes(seen)
        replace(about, hashes=hash_files(folder, WEIGHTS, SEEN)).write(folder)
