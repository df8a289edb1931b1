"""How far a run has come, kept on disk so that it can go on after an interruption."""

import hashlib
import json
import sys
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from jodi_formats.artifacts import write_whole
from jodi_formats.manifests.model import ModelManifest
from jodi_trainer.data.feed import Place
from jodi_trainer.models.base import Model
from jodi_trainer.training.optimiser import Optimiser
from jodi_trainer.training.record import Record

SECONDS_BETWEEN_SAVES = 20.0
_TIMES_A_SAVE = 50  # a large model saves less often, so that saving stays a small share


@dataclass
class Progress:
    step: int = 0
    epochs: float = 0.0
    seconds: float = 0.0
    loss: float = 0.0  # these two since the last point of the curve
    tokens: int = 0
    place: Place = (0, 0, 0)
    validated: int = 0  # how many pairs each validation uses, once one has run


@dataclass
class Run:
    progress: Progress = field(default_factory=Progress)
    record: Record = field(default_factory=Record)
    snapshot: Record = field(default_factory=Record)


def _hash_state(tensors: dict[str, Tensor], notes: str) -> str:
    digest = hashlib.sha256(notes.encode())
    for name in sorted(tensors):
        digest.update(name.encode())
        digest.update(tensors[name].contiguous().numpy().data)
    return digest.hexdigest()


class Resumption:
    def __init__(self, path: Path, about: ModelManifest) -> None:
        """A saved run counts only if `about` and the trainer's code are the same."""
        digest = hashlib.sha256(json.dumps(about.as_json()).encode())
        for module in sorted(Path(__file__).parents[1].rglob("*.py")):
            digest.update(module.read_bytes())
        self._path, self._run = path, digest.hexdigest()
        self.interval = SECONDS_BETWEEN_SAVES

    def save(self, run: Run, model: Model, optimiser: Optimiser) -> None:
        started = time.monotonic()
        kinds = {"model": model.copy_weights(), "optimiser": optimiser.state()}
        kinds |= {"record": run.record.weights, "snapshot": run.snapshot.weights}
        tensors = {
            f"{kind}/{name}": tensor.to("cpu", copy=True)
            for kind, own in kinds.items()
            for name, tensor in own.items()
        }
        notes = json.dumps([asdict(run.progress), run.record.curve, run.snapshot.curve])
        header = {"run": self._run, "notes": notes, "hash": _hash_state(tensors, notes)}
        write_whole(self._path, save(tensors, header))
        self.interval = max(SECONDS_BETWEEN_SAVES, _TIMES_A_SAVE * (time.monotonic() - started))

    def restore(self, model: Model, optimiser: Optimiser) -> Run:
        """A new run, unless this very one was saved and its file is whole."""
        try:
            stored: Any = safe_open(self._path, "pt")
        except (FileNotFoundError, SafetensorError):
            return Run()
        header = stored.metadata() or {}
        if header.get("run") != self._run:
            return Run()
        tensors = {name: stored.get_tensor(name).clone() for name in stored.keys()}  # noqa: SIM118
        if header.get("hash") != _hash_state(tensors, header.get("notes", "")):
            print(f"{self._path} is damaged, so the run starts afresh.", file=sys.stderr)
            return Run()

        def own(kind: str) -> dict[str, Tensor]:
            names = (name for name in tensors if name.startswith(f"{kind}/"))
            return {name.partition("/")[2]: tensors[name] for name in names}

        model.load_weights(own("model"))
        optimiser.load_state(own("optimiser"))
        progress, curve, early = json.loads(header["notes"])
        return Run(
            Progress(**progress), Record(curve, own("record")), Record(early, own("snapshot"))
        )
