"""Text to ids and back, by BPE pieces or by words."""

import re
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from jodi_formats.simple_text import simplify
from jodi_formats.tokenizer.casing import restore_case

UNK, BOS, EOS, PAD = 0, 1, 2, 3  # unknown, a sentence's beginning, its end, and padding
FIRST_BYTE = 4  # BPE then has a piece for each of the 256 bytes, to spell what it has no piece for
_MOST_WORDS_REMEMBERED = 500_000
_SPECIAL = ["<unk>", "<start>", "<end>", "<pad>"]

# Byte pieces let a model spell a line break or any other control character.
_SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")

Prepare = Callable[[str], str]  # what is done to a sentence before it is encoded


def one_line(text: str) -> str:
    """Turn each run of spaces and control characters into one space, and trim the ends."""
    return _SPACE_OR_CONTROL.sub(" ", text).strip()


def _packed(ids: list[int]) -> bytes:
    """Return ids as bytes, which are smaller than a list and quicker to join."""
    return array("i", ids).tobytes()


def _starts_character(byte: int) -> bool:
    """Tell whether a byte of UTF-8 is a printable ASCII character, or the first byte of another."""
    return 0x20 <= byte < 0x80 or byte >= 0xC0


class Vocabulary(ABC):
    """Turns one side's sentences into token ids, and ids back into text."""

    unknown = UNK
    end = EOS
    pad = PAD
    banned: Sequence[int] = (UNK, BOS, PAD)  # a search never writes these
    pieces: list[str]  # what each id spells, with ▁ for the space before a word

    def __len__(self) -> int:
        return len(self.pieces)

    @abstractmethod
    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        """Return each sentence's ids, without an end token."""

    @abstractmethod
    def decode(self, ids: Sequence[int]) -> str:
        """Return the text that these ids spell. It is always a single line."""

    def encode_flat(self, sentences: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Return every sentence's ids and end token in one array, and how many each has."""
        end = _packed([self.end])
        rows = [row + end for row in self._packed_rows(sentences)]
        lengths = np.fromiter(map(len, rows), np.int64, len(rows)) // len(end)
        return np.frombuffer(b"".join(rows), np.int32), lengths

    def _packed_rows(self, sentences: Sequence[str]) -> Iterator[bytes]:
        return map(_packed, self.encode(sentences))

    def starts_word(self, token: int) -> bool:
        """Tell whether a token begins a word. The end token counts as a word."""
        return token == self.end or self.pieces[token].startswith("▁")

    @cached_property
    def characters(self) -> NDArray[np.float32]:
        """How many characters each id spells, shaped (vocabulary,)."""
        return np.array(list(map(len, self.pieces)), np.float32)

    @cached_property
    def letters(self) -> NDArray[np.float32]:
        """How many letters and vowel signs each id spells, shaped (vocabulary,)."""
        words = (simplify(piece, "simple-no-digits") for piece in self.pieces)
        return np.array(list(map(len, words)), np.float32)

    @cached_property
    def halves(self) -> NDArray[np.int32]:
        """The two ids that each id was merged from, or -1, shaped (vocabulary, 2).

        BPE numbers its merges in order. Of the ways to cut a piece in two, the one whose halves
        were both there soonest is taken.
        """
        ids = {piece: token for token, piece in enumerate(self.pieces)}

        def merge_number(piece: str) -> int:
            return ids[piece] if len(piece) > 1 else 0  # a character needs no merge

        halves = np.full((len(self), 2), -1, np.int32)
        for token, piece in enumerate(self.pieces):
            cuts = ((piece[:index], piece[index:]) for index in range(1, len(piece)))
            known = [(left, right) for left, right in cuts if left in ids and right in ids]
            if known:
                left, right = min(known, key=lambda cut: max(map(merge_number, cut)))
                halves[token] = ids[left], ids[right]
        return halves


class Pieces(Vocabulary):
    """A SentencePiece model's BPE pieces."""

    def __init__(self, model: bytes, prepare: Prepare, restores_case: bool) -> None:
        self._model = SentencePieceProcessor(model_proto=model)
        self._prepare = prepare
        self._restores_case = restores_case
        # A character spelt in bytes counts once, at its first byte.
        of_bytes = ["\ufffd" if _starts_character(byte) else "" for byte in range(256)]
        merged = self._model.id_to_piece(list(range(FIRST_BYTE + 256, len(self._model))))
        self.pieces = [""] * FIRST_BYTE + of_bytes + merged
        # No piece spans a space, so each word is encoded once. Only a first word's case differs.
        self._first_word = lru_cache(_MOST_WORDS_REMEMBERED)(self._encode_first_word)
        self._later_word = lru_cache(_MOST_WORDS_REMEMBERED)(self._encode_later_word)

    def _encode_first_word(self, word: str) -> bytes:
        return _packed(self._model.encode(self._prepare(word)))

    def _encode_later_word(self, word: str) -> bytes:
        # It is prepared after a dummy word, so that it is not taken for a sentence's first.
        _, _, prepared = self._prepare(f"x {word}").partition(" ")
        return _packed(self._model.encode(prepared))

    def _packed_rows(self, sentences: Sequence[str]) -> Iterator[bytes]:
        for sentence in sentences:
            first, *rest = sentence.split(" ")
            yield self._first_word(first) + b"".join(map(self._later_word, rest))

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        """Return each sentence's ids, without an end token."""
        return [array("i", row).tolist() for row in self._packed_rows(sentences)]

    def decode(self, ids: Sequence[int]) -> str:
        """Join the pieces into one line of text, with its capitals."""
        text = self._model.decode(list(ids))
        return one_line(restore_case(text) if self._restores_case else text)


class Words(Vocabulary):
    """A list of whole words, as the papers' models have."""

    def __init__(self, words: list[str], prepare: Prepare) -> None:
        self.pieces = [f"▁{word}" for word in (*_SPECIAL, *words)]
        self._prepare = prepare
        self._ids = {word: index for index, word in enumerate(words, len(_SPECIAL))}

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        """Return each sentence's ids. A word that is not in the list is unknown."""
        return [self._encode_words(self._prepare(sentence).split()) for sentence in sentences]

    def _encode_words(self, words: list[str]) -> list[int]:
        return [self._ids.get(word, UNK) for word in words]

    def decode(self, ids: Sequence[int]) -> str:
        """Join the words with spaces."""
        return " ".join(self.pieces[token].removeprefix("▁") for token in ids)
