"""A model's record of the words that its corpus translates. Any other word may be a name.

In a script without capitals, every word of the corpus counts as translated. The record holds a
checksum of each word, and no text.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from jodi_formats.corpus import Bitext
from jodi_formats.manifests.language import Languages
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.model_folder import ORDINARY_WORDS, check_hash
from jodi_formats.sounds import SAME_NAME, likeness_of_keys, sound_key

LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+")
INDIC_WORD = re.compile("[\u0900-\u0963\u0971-\u0d63\u200c\u200d]+")
_MOST_PAIRS = 200_000  # a word that these lack is too rare to have been learnt

Checksums = dict[str, NDArray[np.uint32]]  # by language code


class OrdinaryWords:
    """The words of one language that a model has seen translated."""

    def __init__(self, checksums: Sequence[int]) -> None:
        self._checksums = frozenset(checksums)

    def __contains__(self, word: str) -> bool:
        return crc32(word.lower().encode()) in self._checksums


def read_checksums(model: Path, manifest: ModelManifest) -> Checksums:
    """Return a model's whole record, which is empty if it keeps none."""
    if ORDINARY_WORDS not in manifest.hashes:
        return {}
    check_hash(model, ORDINARY_WORDS, manifest)
    return load_file(model / ORDINARY_WORDS)


def read_ordinary_words(model: Path, manifest: ModelManifest, code: str) -> OrdinaryWords | None:
    """Return a model's record for one source language, or None if it has none."""
    stored = read_checksums(model, manifest)
    return OrdinaryWords(stored[code].tolist()) if code in stored else None


def record_ordinary_words(
    bitexts: Sequence[Bitext], languages: Languages, earlier: Checksums
) -> bytes:
    """Return the content of a record of the `earlier` words, and of those of these pairs."""
    votes: dict[str, Counter[str]] = {}  # times translated, less times spelt out
    for bitext in bitexts:
        counts = votes.setdefault(bitext.source, Counter())
        sources, targets = bitext.sources[:_MOST_PAIRS], bitext.targets[:_MOST_PAIRS]
        if languages[bitext.source].script != "Latin":
            counts.update(word for source in sources for word in INDIC_WORD.findall(source))
            continue
        is_copied = languages[bitext.target].script == "Latin"
        for word, vote in (_by_letters if is_copied else _by_sound)(sources, targets):
            counts[word] += vote
    arrays = dict(earlier)
    for code, counts in votes.items():
        new = np.array([crc32(word.encode()) for word in +counts], np.uint32)
        arrays[code] = np.union1d(earlier.get(code, new), new)
    return save(arrays)


def _by_letters(sources: Sequence[str], targets: Sequence[str]) -> Iterator[tuple[str, int]]:
    for source, target in zip(sources, targets, strict=True):
        copies = set(LATIN_WORD.findall(target.lower()))
        for word in LATIN_WORD.findall(source.lower()):
            yield word, -1 if word in copies else 1


def _by_sound(sources: Sequence[str], targets: Sequence[str]) -> Iterator[tuple[str, int]]:
    """A word that a sentence has in lower case is no name, so only the others are compared."""
    key_of = cache(sound_key)
    in_sentences = (LATIN_WORD.findall(source) for source in sources if " " in source)
    in_lower_case = set(filter(str.islower, set().union(*in_sentences)))
    yield from ((word, 1) for word in in_lower_case)
    for source, target in zip(sources, targets, strict=True):
        for word in set(LATIN_WORD.findall(source.lower())) - in_lower_case:
            likeness = (likeness_of_keys(key_of(word), key_of(each)) for each in target.split())
            yield word, -1 if any(each >= SAME_NAME for each in likeness) else 1
