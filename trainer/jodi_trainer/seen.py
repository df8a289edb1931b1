"""Fingerprints of the sentences that a model trained on, so that it is never tested on them."""

from collections.abc import Mapping, Sequence
from hashlib import blake2s
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from jodi_trainer.corpus import Group
from jodi_trainer.description import read_model_manifest
from jodi_trainer.errors import JodiError
from jodi_trainer.text import simplify

SEEN = "seen.safetensors"
_NOT_A_LETTER = dict.fromkeys(map(ord, " \u200c\u200d"))

Seen = dict[str, NDArray[np.uint64]]  # by language


def _fingerprints(sentences: Sequence[str]) -> NDArray[np.uint64]:
    """Of the letters and digits, in lower case; 0 if there are none."""
    keys = (simplify(sentence, "simple").translate(_NOT_A_LETTER) for sentence in sentences)
    digests = (blake2s(key.encode(), digest_size=8).digest() if key else bytes(8) for key in keys)
    return np.frombuffer(b"".join(digests), "<u8")


def add_seen(earlier: Seen, groups: Sequence[Group]) -> Seen:
    seen = dict(earlier)
    for group in groups:
        for code, side in ((group.source, group.sources), (group.target, group.targets)):
            known = np.append(seen.get(code, np.uint64(0)), _fingerprints(side))
            seen[code] = np.setdiff1d(known, np.uint64(0))
    return seen


def read_seen(model: Path) -> Seen | None:
    """None for a model that kept no record."""
    if not (model / SEEN).exists():
        return None
    try:
        seen = load_file(model / SEEN)
    except SafetensorError:
        raise JodiError(f"{model / SEEN} is damaged. Copy the model again.") from None
    manifest = read_model_manifest(model)
    if "source" in seen and "source" not in manifest["languages"]:  # format version 1
        source, target = manifest["direction"].split("-")
        return {source: seen["source"], target: seen["target"]}
    return seen


def find_seen(seen: Seen, sides: Mapping[str, Sequence[str]]) -> NDArray[np.bool_]:
    """Which pairs share a side with the training text."""
    found = [np.isin(_fingerprints(side), seen.get(code, ())) for code, side in sides.items()]
    return np.logical_or.reduce(found)
