"""A tokenizer folder: text to ids and back, by shared BPE pieces or by each side's words."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from jodi_trainer.artifacts import read_manifest, write_json, write_manifest
from jodi_trainer.errors import JodiError
from jodi_trainer.text import Text, simplify

MODEL_FILE, WORDS_FILE = "sentencepiece.model", "words.json"
UNK, BOS, EOS, PAD = 0, 1, 2, 3
_SPECIAL = ["<unk>", "<start>", "<end>", "<pad>"]

# Byte pieces let a model spell a line break or any other control character.
_SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Pieces:
    def __init__(self, model: bytes, text: Text) -> None:
        self._pieces, self._text = SentencePieceProcessor(model_proto=model), text

    def __len__(self) -> int:
        return int(self._pieces.get_piece_size())

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        ids: list[list[int]] = self._pieces.encode([simplify(s, self._text) for s in sentences])
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        """Always a single line."""
        return _SPACE_OR_CONTROL.sub(" ", self._pieces.decode(list(ids))).strip()

    def starts_word(self, token: int) -> bool:
        return token == EOS or self._pieces.id_to_piece(token).startswith("▁")


class Words:
    def __init__(self, words: list[str], text: Text) -> None:
        self._words, self._text = [*_SPECIAL, *words], text
        self._ids = {word: index for index, word in enumerate(words, len(_SPECIAL))}

    def __len__(self) -> int:
        return len(self._words)

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        rows = (simplify(sentence, self._text).split() for sentence in sentences)
        return [[self._ids.get(word, UNK) for word in row] for row in rows]

    def decode(self, ids: Sequence[int]) -> str:
        return " ".join(self._words[token] for token in ids)

    def starts_word(self, token: int) -> bool:
        return True


Vocabulary = Pieces | Words


class Tokenizer:
    """`source` and `target` apply the text setting as they encode."""

    source: Vocabulary
    target: Vocabulary

    def __init__(self, folder: Path, text: Text = "full") -> None:
        self.folder, self.text = folder, text
        self.manifest = read_manifest(folder, "tokenizer")
        path = folder / (WORDS_FILE if self.manifest.get("words") else MODEL_FILE)
        try:
            if path.name == WORDS_FILE:
                self.source, self.target = (Words(w, text) for w in json.loads(path.read_bytes()))
            else:
                self.source = self.target = Pieces(path.read_bytes(), text)
        except (RuntimeError, ValueError):
            raise JodiError(f"{path} is damaged. Make or fetch it again.") from None


def write_words(folder: Path, sides: Sequence[list[str]], most: int, corpus_version: str) -> None:
    """Make a tokenizer folder of each side's commonest words."""
    counts = (Counter(word for sentence in side for word in sentence.split()) for side in sides)
    write_json(folder / WORDS_FILE, [[word for word, _ in c.most_common(most)] for c in counts])
    version = hashlib.sha256((folder / WORDS_FILE).read_bytes()).hexdigest()
    content = {"version": version, "corpus_version": corpus_version, "words": True}
    write_manifest(folder, "tokenizer", content)
