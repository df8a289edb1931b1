"""A model's record of the sentences that it trained on, so that it is never scored on them.

The record holds no text. A sentence is stored as its fingerprint, an 8-byte hash of its loose key.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from hashlib import blake2s
from itertools import islice, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from jodi_formats.corpus import Bitext
from jodi_formats.errors import JodiError
from jodi_formats.keys import loose_key_function, split_pieces
from jodi_formats.manifests.language import LanguageRow, Languages
from jodi_formats.manifests.model import ModelManifest, read_model_manifest
from jodi_formats.manifests.records import from_json
from jodi_formats.model_folder import check_hash
from jodi_formats.simple_text import simplify

SEEN = "seen.safetensors"
# The versions of the key.
_SIMPLE_TEXT_KEY = 1  # in the records of model formats 1 and 2
_LOOSE_KEY = 2
_NOT_A_LETTER = dict.fromkeys(map(ord, " \u200c\u200d"))
_MOST_SPELLINGS = 256  # tried for one sentence, after a spelling map has grown

Fingerprints = NDArray[np.uint64]


@dataclass(frozen=True)
class Keying:
    """How a language's sentences were spelt and keyed when a model trained on them."""

    code: str
    key_version: int
    letters: str
    spellings: tuple[tuple[str, str], ...]  # each variant with its standard

    @classmethod
    def of(cls, language: LanguageRow, key_version: int = _LOOSE_KEY) -> "Keying":
        """Return the keying of a corpus or a model that has this language row."""
        spellings = tuple(sorted(language.spellings.items()))
        return cls(language.code, key_version, language.letters, spellings)

    def fingerprints(self, sentences: Iterable[str]) -> Fingerprints:
        """Return a hash of each sentence's key, or 0 if it has no letter or digit."""
        key_of: Callable[[str], str] = _simple_text_key
        if self.key_version == _LOOSE_KEY:
            key_of = loose_key_function(self.letters)
        digests = (
            blake2s(key.encode(), digest_size=8).digest() if key else bytes(8)
            for key in map(key_of, sentences)
        )
        return np.frombuffer(b"".join(digests), "<u8")


# A hash cannot be keyed again, so a continued model keeps each earlier keying beside its own.
Seen = dict[Keying, Fingerprints]


def _simple_text_key(sentence: str) -> str:
    return simplify(sentence, "simple").translate(_NOT_A_LETTER)


def add_seen(earlier: Seen, bitexts: Sequence[Bitext], languages: Languages) -> Seen:
    """Return the `earlier` record with both sides of these pairs added to it."""
    seen = dict(earlier)
    no_key = np.uint64(0)
    for bitext in bitexts:
        for code, sentences in ((bitext.source, bitext.sources), (bitext.target, bitext.targets)):
            keying = Keying.of(languages[code])
            fingerprints = np.append(seen.get(keying, no_key), keying.fingerprints(sentences))
            seen[keying] = np.setdiff1d(fingerprints, no_key)  # also sorts them and drops repeats
    return seen


def write_seen(model: Path, seen: Seen) -> None:
    """Write a record into a model folder, as numbered arrays with their keyings in the header."""
    arrays = {str(number): fingerprints for number, fingerprints in enumerate(seen.values())}
    header = {"keyings": json.dumps([asdict(keying) for keying in seen])}
    (model / SEEN).write_bytes(save(arrays, header))


def read_seen(model: Path) -> Seen | None:
    """Return a model folder's record, or None for a model that kept none."""
    if not (model / SEEN).exists():
        return None
    manifest = read_model_manifest(model)
    check_hash(model, SEEN, manifest)
    try:
        stored: Any = safe_open(model / SEEN, "numpy")
    except SafetensorError:
        raise JodiError(f"{model / SEEN} is damaged. Copy the model again.") from None
    header = stored.metadata()
    if not header:
        return _read_early_format(stored, manifest)
    keyings = [from_json(Keying, row) for row in json.loads(header["keyings"])]
    return {keying: stored.get_tensor(str(number)) for number, keying in enumerate(keyings)}


def _read_early_format(stored: Any, manifest: ModelManifest) -> Seen:
    """Read the record of a model of format 1 or 2, which has no header."""
    languages = manifest.languages
    # Format 2 names each array by its language's code, and format 1 by its side.
    codes = {name: name for name in stored.keys()}  # noqa: SIM118 - it is no dictionary
    if "source" in codes and "source" not in languages:
        codes = dict(zip(("source", "target"), manifest.direction.split("-"), strict=True))
    seen = {}
    for name, code in codes.items():
        if code in languages:
            keying = Keying.of(languages[code], _SIMPLE_TEXT_KEY)
        else:  # a continued model may remember a language that its last corpus did not have
            keying = Keying(code, _SIMPLE_TEXT_KEY, letters="", spellings=())
        seen[keying] = stored.get_tensor(name)
    return seen


def find_seen(
    seen: Seen, sides: Mapping[str, Sequence[str]], languages: Languages
) -> NDArray[np.bool_]:
    """Tell for each pair whether it shares a side with the training text.

    `sides` holds the pairs' sentences by language code, and `languages` are those of their corpus.
    """
    is_seen = np.zeros(max(map(len, sides.values())), bool)
    for keying, trained_on in seen.items():
        sentences = sides.get(keying.code)
        if not sentences:
            continue
        spelt = _spellings(sentences, dict(keying.spellings), languages[keying.code].spellings)
        rows, spellings = zip(*spelt, strict=True)
        matches = np.isin(keying.fingerprints(spellings), trained_on)
        is_seen[np.array(rows)[matches]] = True
    return is_seen


def _spellings(
    sentences: Sequence[str], then: Mapping[str, str], today: Mapping[str, str]
) -> Iterator[tuple[int, str]]:
    """Yield each sentence's row, with each way that the training text may have spelt it.

    That text went through the spelling map of `then`. Words that only `today`'s map makes one
    may stand in it in any of their spellings.
    """
    yield from enumerate(sentences)
    if not (then or today):
        return
    variants = defaultdict(list)
    for variant, standard in today.items():
        variants[standard].append(variant)

    def as_trained(word: str) -> Iterable[str]:
        standard = today.get(word, word)
        alike = (word, standard, *variants.get(standard, ()))
        return dict.fromkeys(then.get(spelling, spelling) for spelling in alike)

    for row, sentence in enumerate(sentences):
        choices = product(*map(as_trained, split_pieces(sentence.lower())))
        for pieces in islice(choices, _MOST_SPELLINGS):
            yield row, "".join(pieces)


def name_first_pair(
    sources: Sequence[str], targets: Sequence[str], chosen: NDArray[np.bool_]
) -> str:
    """Quote the first of the chosen pairs, for a message."""
    first = int(chosen.argmax())
    return f"{sources[first][:60]!r} / {targets[first][:60]!r}"
