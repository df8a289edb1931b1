"""What a run leaves in its model folder: the best weights, the curve and the manifest."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from torch import Tensor

from jodi_formats.artifacts import write_json
from jodi_formats.corpus import MOST_SAMPLED, Bitext, Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.model_folder import CURVE, METRICS, ORDINARY_WORDS, WEIGHTS, hash_files
from jodi_formats.seen import SEEN, Seen, write_seen
from jodi_trainer.device import matmul_dtype
from jodi_trainer.models.base import Model
from jodi_trainer.models.checkpoint import save_checkpoint
from jodi_trainer.training.starting import StartingPoint

CurvePoint = dict[str, float]  # one validation's figures, by name


@dataclass(frozen=True)
class History:
    """A run's validations so far, and the weights at the best of them."""

    curve: list[CurvePoint] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    @property
    def best(self) -> CurvePoint:
        """The point with the highest chrF++. Of equal points, it is the last."""
        return max(reversed(self.curve), key=lambda point: point.get("validation_chrf++", 0))

    def with_point(self, point: CurvePoint, model: Model) -> "History":
        """Return a history with one more point, and with the model's weights if it is the best."""
        longer = replace(self, curve=[*self.curve, point])
        if longer.best is point:
            return replace(longer, best_weights=model.copy_weights())
        return longer


def save_model(
    folder: Path,
    start: StartingPoint,
    history: History,
    seen: Seen,
    ordinary_words: bytes | None,
    manifest: ModelManifest,
) -> None:
    """Write a whole model folder."""
    save_checkpoint(folder, start.model, history.best_weights, start.tokenizer)
    write_json(folder / METRICS, history.best)
    with (folder / CURVE).open("w", newline="") as file:
        writer = csv.DictWriter(file, list(history.best), lineterminator="\n")
        writer.writeheader()
        writer.writerows(history.curve)
    write_seen(folder, seen)
    if ordinary_words:
        (folder / ORDINARY_WORDS).write_bytes(ordinary_words)
    replace(manifest, hashes=hash_files(folder, WEIGHTS, SEEN, ORDINARY_WORDS)).write(folder)


def make_manifest(corpus: Corpus, bitexts: Sequence[Bitext], start: StartingPoint) -> ModelManifest:
    """Return the manifest of the model that is about to be trained. It has no hashes yet."""
    base = start.tokenizer.manifest.base
    earlier = start.continued_from
    # A direction's real pairs come before its synthetic ones, and so overwrite their ratio here.
    length_ratios = {bitext.direction: _length_ratio(bitext) for bitext in reversed(bitexts)}
    return ModelManifest(
        direction=corpus.directions[0],
        directions=corpus.directions,
        tags=_languages_written(bitexts, start),
        length_ratios=length_ratios,
        corpus_version=corpus.manifest.version,
        tokenizer_version=start.tokenizer.manifest.version,
        base_revision=base.revision if base else None,
        continued_from=earlier,
        sample=corpus.manifest.sample or (earlier is not None and earlier.sample),
        recipe=start.recipe,
        max_words=corpus.manifest.max_words,
        seed=start.recipe.seed,
        device=start.model.device.type,
        precision=str(matmul_dtype(start.model.device)).removeprefix("torch."),
        torch=str(torch.__version__),
        languages=corpus.languages,
    )


def _languages_written(bitexts: Sequence[Bitext], start: StartingPoint) -> list[str]:
    """List the languages that need a tag. An earlier model's come first, and so keep theirs."""
    codes = start.tagged_languages + [bitext.target for bitext in bitexts]
    if start.recipe.reversing:
        codes += [bitext.source for bitext in bitexts]
    codes = list(dict.fromkeys(codes))
    most = len(start.tokenizer.tags)
    if len(codes) > most:
        raise JodiError(f"One model can write {most} languages, not {len(codes)}. Mix fewer.")
    return codes


def _length_ratio(bitext: Bitext) -> float:
    """Return the target characters for each source character. A sentence's end counts as one."""
    source_length = sum(len(sentence) + 1 for sentence in bitext.sources[:MOST_SAMPLED])
    target_length = sum(len(sentence) + 1 for sentence in bitext.targets[:MOST_SAMPLED])
    return round(target_length / source_length, 3)
