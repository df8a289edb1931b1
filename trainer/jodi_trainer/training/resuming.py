"""How far a run has come, kept on disk so that it can go on after an interruption."""

import hashlib
import json
import sys
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from jodi_formats.artifacts import write_whole
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.manifests.records import from_json
from jodi_trainer.data.feed import FeedPosition
from jodi_trainer.models.base import Model
from jodi_trainer.training.loss_scale import FIRST_SCALE
from jodi_trainer.training.optimiser import Optimiser
from jodi_trainer.training.saving import History

# Raise this when the file's content changes, or when the same inputs would train differently.
# A run that was saved with another number then starts afresh.
RESUME_FORMAT = 4
SECONDS_BETWEEN_SAVES = 20.0
_TIMES_A_SAVE = 50  # a large model saves less often, so that saving takes a 50th of the time


@dataclass
class Progress:
    """The loop's counters."""

    step: int = 0
    epochs: float = 0.0
    seconds: float = 0.0
    loss: float = 0.0  # summed since the last validation
    tokens: int = 0  # the target tokens that this loss is for
    position: FeedPosition = field(default_factory=FeedPosition)
    validation_pairs: int = 0  # how many pairs each validation uses, once one has run
    loss_scale: float = FIRST_SCALE  # only float16 uses it


@dataclass
class RunState:
    """All that a run has to remember, beside its model and its optimiser."""

    progress: Progress = field(default_factory=Progress)
    history: History = field(default_factory=History)
    snapshot: History = field(default_factory=History)  # the history at `snapshot_epoch`


class ResumeFile:
    """The file in which an unfinished run is saved.

    Only a run with the same inputs may use it. The manifest names them: the corpus, the tokenizer,
    the recipe, the model to start from, the device and torch's version.
    """

    def __init__(self, path: Path, manifest: ModelManifest) -> None:
        self._path = path
        inputs = json.dumps([RESUME_FORMAT, manifest.as_json()])
        self._run_hash = hashlib.sha256(inputs.encode()).hexdigest()
        self.interval = SECONDS_BETWEEN_SAVES  # the seconds to train before the next save

    def save(self, state: RunState, model: Model, optimiser: Optimiser) -> None:
        """Write the run as it is now."""
        started = time.monotonic()
        sections = {
            "model": model.copy_weights(),
            "optimiser": optimiser.state(),
            "history": state.history.best_weights,
            "snapshot": state.snapshot.best_weights,
        }
        tensors = {}
        for section, named in sections.items():
            for name, tensor in named.items():
                tensors[f"{section}/{name}"] = tensor.to("cpu", copy=True)
        notes = json.dumps([asdict(state.progress), state.history.curve, state.snapshot.curve])
        header = {"run": self._run_hash, "notes": notes, "hash": _hash_content(tensors, notes)}
        write_whole(self._path, save(tensors, header))
        self.interval = max(SECONDS_BETWEEN_SAVES, _TIMES_A_SAVE * (time.monotonic() - started))

    def restore(self, model: Model, optimiser: Optimiser) -> RunState:
        """Load the saved run, if it is this run and its file is whole. Or else begin a new one."""
        try:
            stored: Any = safe_open(self._path, "pt")
        except (FileNotFoundError, SafetensorError):
            return RunState()
        header = stored.metadata() or {}
        if header.get("run") != self._run_hash:
            return RunState()
        tensors = {name: stored.get_tensor(name).clone() for name in stored.keys()}  # noqa: SIM118
        if header.get("hash") != _hash_content(tensors, header.get("notes", "")):
            print(f"{self._path} is damaged, so the run starts afresh.", file=sys.stderr)
            return RunState()

        model.load_weights(_section("model", tensors))
        optimiser.load_state(_section("optimiser", tensors))
        progress, curve, snapshot_curve = json.loads(header["notes"])
        return RunState(
            progress=from_json(Progress, progress),
            history=History(curve, _section("history", tensors)),
            snapshot=History(snapshot_curve, _section("snapshot", tensors)),
        )


def _section(section: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    prefix = f"{section}/"
    return {name.removeprefix(prefix): tensors[name] for name in tensors if name.startswith(prefix)}


def _hash_content(tensors: dict[str, Tensor], notes: str) -> str:
    digest = hashlib.sha256(notes.encode())
    for name in sorted(tensors):
        digest.update(name.encode())
        as_bytes = tensors[name].flatten().view(torch.uint8)  # numpy has no bf16
        digest.update(as_bytes.numpy().data)
    return digest.hexdigest()
