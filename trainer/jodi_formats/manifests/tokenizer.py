"""The manifest of a tokenizer folder."""

from dataclasses import dataclass
from typing import ClassVar

from jodi_formats.manifests.base import Manifest
from jodi_formats.manifests.records import optional


@dataclass(frozen=True, kw_only=True)
class BaseTokenizer:
    """The pretrained model that a tokenizer came from, and how that model is prompted."""

    name: str
    revision: str | None = None  # its commit, if it came from the hub
    family: str  # T5, Marian, NLLB or M2M100
    vocab_size: int
    start: int  # the id that the decoder starts from
    source_prefix: list[int]  # the ids that go before every source sentence
    most_pieces: int  # in one sentence


@dataclass(frozen=True, kw_only=True)
class TokenizerManifest(Manifest):
    """A vocabulary of BPE pieces, unless `words` or `base` is set."""

    kind: ClassVar[str] = "tokenizer"
    newest_format: ClassVar[int] = 2

    version: str  # the hash of its vocabulary files
    corpus_version: str | None = optional()
    vocab_size: int | None = optional()
    case_marks: bool | None = optional()  # whether capitals are written as marks: see casing.py
    words: bool | None = optional()  # whether each side has a list of whole words
    base: BaseTokenizer | None = optional()  # noqa: RUF009 - it returns a `field`
