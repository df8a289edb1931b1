"""Text to ids and back, by BPE pieces or by words."""

import re
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from jodi_formats.tokenizer.casing import restore_case

UNK, BOS, EOS, PAD = 0, 1, 2, 3
FIRST_BYTE = 4
_MOST_WORDS_REMEMBERED = 500_000
_SPECIAL = ["<unk>", "<start>", "<end>", "<pad>"]

# Byte pieces let a model spell a line break or any other control character.
_SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")

Prepare = Callable[[str], str]


def one_line(text: str) -> str:
    return _SPACE_OR_CONTROL.sub(" ", text).strip()


def _packed(ids: list[int]) -> bytes:
    return array("i", ids).tobytes()


class Vocabulary(ABC):
    unknown, end, pad = UNK, EOS, PAD
    banned: Sequence[int] = (UNK, BOS, PAD)  # never written
    pieces: list[str]  # what each id spells, with ▁ for the space before a word

    def __len__(self) -> int:
        return len(self.pieces)

    @abstractmethod
    def encode(self, sentences: Sequence[str]) -> list[list[int]]: ...

    @abstractmethod
    def decode(self, ids: Sequence[int]) -> str:
        """Always a single line."""

    def encode_flat(self, sentences: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Every sentence's ids and end token in one array, and how many each has."""
        end = _packed([self.end])
        rows = [row + end for row in self._packed_rows(sentences)]
        lengths = np.fromiter(map(len, rows), np.int64, len(rows)) // len(end)
        return np.frombuffer(b"".join(rows), np.int32), lengths

    def _packed_rows(self, sentences: Sequence[str]) -> Iterator[bytes]:
        return map(_packed, self.encode(sentences))

    def starts_word(self, token: int) -> bool:
        return token == self.end or self.pieces[token].startswith("▁")

    @cached_property
    def characters(self) -> NDArray[np.float32]:
        return np.array(list(map(len, self.pieces)), np.float32)

    @cached_property
    def halves(self) -> NDArray[np.int32]:
        """The two ids that each was merged from, or -1. BPE numbers its merges in order."""
        ids = {piece: token for token, piece in enumerate(self.pieces)}
        halves = np.full((len(self), 2), -1, np.int32)
        for token, piece in enumerate(self.pieces):
            cuts = ((piece[:at], piece[at:]) for at in range(1, len(piece)))
            known = [cut for cut in cuts if cut[0] in ids and cut[1] in ids]
            if known:
                first = min(known, key=lambda cut: max(ids[half] * (len(half) > 1) for half in cut))
                halves[token] = ids[first[0]], ids[first[1]]
        return halves


class Pieces(Vocabulary):
    def __init__(self, model: bytes, prepare: Prepare, case_marks: bool) -> None:
        self._model = SentencePieceProcessor(model_proto=model)
        self._case_marks = case_marks
        # A character spelt in bytes counts once, at its first byte.
        spelt = ["\ufffd" * (0x20 <= byte < 0x80 or byte >= 0xC0) for byte in range(256)]
        merged = self._model.id_to_piece(list(range(FIRST_BYTE + 256, len(self._model))))
        self.pieces = [*[""] * FIRST_BYTE, *spelt, *merged]
        # No piece spans a space, so each word is encoded once. Only a first word's case differs.
        remember = lru_cache(_MOST_WORDS_REMEMBERED)
        self._first_word = remember(lambda word: _packed(self._model.encode(prepare(word))))
        self._later_word = remember(
            lambda word: _packed(self._model.encode(prepare(f"x {word}").partition(" ")[2]))
        )

    def _packed_rows(self, sentences: Sequence[str]) -> Iterator[bytes]:
        for sentence in sentences:
            first, *rest = sentence.split(" ")
            yield self._first_word(first) + b"".join(map(self._later_word, rest))

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        return [array("i", row).tolist() for row in self._packed_rows(sentences)]

    def decode(self, ids: Sequence[int]) -> str:
        text = self._model.decode(list(ids))
        return one_line(restore_case(text) if self._case_marks else text)


class Words(Vocabulary):
    def __init__(self, words: list[str], prepare: Prepare) -> None:
        self.pieces, self._prepare = [f"▁{word}" for word in (*_SPECIAL, *words)], prepare
        self._ids = {word: index for index, word in enumerate(words, len(_SPECIAL))}

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        rows = (self._prepare(sentence).split() for sentence in sentences)
        return [[self._ids.get(word, UNK) for word in row] for row in rows]

    def decode(self, ids: Sequence[int]) -> str:
        return " ".join(self.pieces[token][1:] for token in ids)
