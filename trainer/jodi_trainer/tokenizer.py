"""A tokenizer folder: text to ids and back."""

import re
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from jodi_trainer.artifacts import read_manifest
from jodi_trainer.errors import JodiError

MODEL_FILE = "sentencepiece.model"
UNK, BOS, EOS, PAD = 0, 1, 2, 3

# Byte pieces let a model spell a line break or any other control character.
_SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder, "tokenizer")
        try:
            self._pieces = SentencePieceProcessor(model_proto=(folder / MODEL_FILE).read_bytes())
        except RuntimeError:
            raise JodiError(f"{folder / MODEL_FILE} is damaged. Make or fetch it again.") from None

    def __len__(self) -> int:
        return int(self._pieces.get_piece_size())

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        ids: list[list[int]] = self._pieces.encode(list(sentences))
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        """Always a single line."""
        return _SPACE_OR_CONTROL.sub(" ", self._pieces.decode(list(ids))).strip()
