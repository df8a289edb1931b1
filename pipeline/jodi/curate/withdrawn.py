"""withdrawn.txt: fingerprints of withdrawn sentences, by which a model is known to have read them.

Git keeps the file, so every clone stops continuing such a model. It holds no text and no name.
"""

import re
from pathlib import Path

import numpy as np
import polars as pl

from jodi.text.languages import Pair
from jodi.text.spelling import respell
from jodi_formats.artifacts import write_whole
from jodi_formats.corpus import read_batches
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.seen import Fingerprints, Keying, read_seen

_HEADER = "# Fingerprints of withdrawn sentences. A model that has learnt one starts afresh.\n"


def create_withdrawn(path: Path) -> None:
    """Make the file if it is not there, since the train stage depends on it."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _HEADER.encode())


def record_withdrawn(
    path: Path, withdrawn: pl.DataFrame, staying: pl.DataFrame, pair: Pair
) -> None:
    """Add both sides of the `withdrawn` rows, but for the sentences that `staying` has too."""
    found = [_read(path)]
    for (side, language), row in zip(pair.sides.items(), pair.describe().values(), strict=True):
        # A model may have read them before the spelling map was made, or after.
        texts = pl.concat(
            [withdrawn[side], withdrawn.select(respell(pl.col(side), language))[side]]
        )
        keying = Keying.of(row)
        found.append(np.setdiff1d(keying.fingerprints(texts), keying.fingerprints(staying[side])))
    lines = [f"{number:016x}\n" for number in np.unique(np.concatenate(found)).tolist() if number]
    write_whole(path, "".join([_HEADER, *lines]).encode())


def has_learnt_withdrawn(model: Path, corpus: Path, path: Path) -> bool:
    """Tell whether a model has trained on a withdrawn sentence that `corpus` does not have."""
    withdrawn = _read(path)
    if not len(withdrawn):
        return False
    seen = read_seen(model) or {}
    learnt = withdrawn[np.isin(withdrawn, np.concatenate([withdrawn[:0], *seen.values()]))]
    for code, language in CorpusManifest.read(corpus).languages.items():
        for batch in read_batches(corpus, "train", [code]) if len(learnt) else ():
            present = Keying.of(language).fingerprints(batch[code].drop_null().to_pylist())
            learnt = np.setdiff1d(learnt, present)
    return bool(len(learnt))


def _read(path: Path) -> Fingerprints:
    """Return the file's fingerprints. Any other line, such as a mark of git's, is passed over."""
    text = path.read_text(errors="replace") if path.exists() else ""
    return np.array([int(n, 16) for n in re.findall("(?m)^[0-9a-f]{16}$", text)], np.uint64)
