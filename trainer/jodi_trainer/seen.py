"""Fingerprints of the sentences that a model trained on, so that it is never tested on them."""

from collections.abc import Sequence
from hashlib import blake2s
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from jodi_trainer.errors import JodiError
from jodi_trainer.text import simplify

SEEN = "seen.safetensors"
_NOT_A_LETTER = dict.fromkeys(map(ord, " \u200c\u200d"))


def _fingerprints(sentences: Sequence[str]) -> NDArray[np.uint64]:
    """Of the letters and digits, in lower case; 0 if there are none."""
    keys = (simplify(sentence, "simple").translate(_NOT_A_LETTER) for sentence in sentences)
    digests = (blake2s(key.encode(), digest_size=8).digest() if key else bytes(8) for key in keys)
    return np.frombuffer(b"".join(digests), "<u8")


def fingerprint_file(sources: Sequence[str], targets: Sequence[str]) -> bytes:
    sides = {"source": sources, "target": targets}.items()
    return save({name: np.setdiff1d(_fingerprints(side), np.uint64(0)) for name, side in sides})


def find_seen(
    model: Path, sources: Sequence[str], targets: Sequence[str]
) -> NDArray[np.bool_] | None:
    """Which pairs share a side with its training. None for a model that kept no record."""
    if not (model / SEEN).exists():
        return None
    try:
        seen = load_file(model / SEEN)
    except SafetensorError:
        raise JodiError(f"{model / SEEN} is damaged. Copy the model again.") from None
    by_source = np.isin(_fingerprints(sources), seen["source"])
    return by_source | np.isin(_fingerprints(targets), seen["target"])
