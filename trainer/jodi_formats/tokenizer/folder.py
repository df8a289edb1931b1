"""A tokenizer folder: shared BPE pieces, each side's words, or a pretrained model's own."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from jodi_formats.artifacts import write_json
from jodi_formats.errors import JodiError
from jodi_formats.keys import plain_letters
from jodi_formats.manifests.tokenizer import TokenizerManifest
from jodi_formats.simple_text import TextSetting, simplify
from jodi_formats.tokenizer.casing import mark_case
from jodi_formats.tokenizer.pretrained import load_vocabularies
from jodi_formats.tokenizer.vocabulary import BOS, FIRST_BYTE, Pieces, Vocabulary, Words

MODEL_FILE, WORDS_FILE = "sentencepiece.model", "words.json"
# A decoder starts from its language's tag. Tags are the pieces of bytes that no text holds.
_TAGS = [BOS, *(FIRST_BYTE + byte for byte in (*range(1, 14), *range(16, 32)))]


class Tokenizer:
    """`source` and `target` apply the text setting. The source reads `accented` letters plain."""

    source: Vocabulary
    target: Vocabulary

    def __init__(self, folder: Path, text: TextSetting = "full", accented: str = "") -> None:
        self.folder, self.text = folder, text
        self.manifest = TokenizerManifest.read(folder)
        self.tags, self.most_pieces = _TAGS, 2000
        plain = str.maketrans(plain_letters(accented + accented.upper()))
        marks = bool(self.manifest.case_marks)

        def target(sentence: str, keep_first: bool = True) -> str:
            sentence = simplify(sentence, text)
            return mark_case(sentence, keep_first and text == "full") if marks else sentence

        def source(sentence: str) -> str:
            return target(sentence.translate(plain) if plain else sentence, keep_first=False)

        try:
            if base := self.manifest.base:
                self.source, self.target = load_vocabularies(folder, base, source, target)
                self.tags, self.most_pieces = [base.start], base.most_pieces
            elif self.manifest.words:
                words = json.loads(self._checked(WORDS_FILE))
                self.source, self.target = map(Words, words, (source, target))
            else:
                model, restores = self._checked(MODEL_FILE), marks and text == "full"
                self.source, self.target = (Pieces(model, s, restores) for s in (source, target))
        except (RuntimeError, ValueError):
            raise JodiError(f"The tokenizer {folder} is damaged. Make or fetch it again.") from None

    def check_lengths(self, texts: Sequence[str], pieces: Iterable[int]) -> None:
        for text, count in zip(texts, pieces, strict=True):
            if count > self.most_pieces:
                raise JodiError(
                    f"The line that starts {text[:40]!r} has more than {self.most_pieces} pieces. "
                    "Put each sentence on a line of its own."
                )

    def _checked(self, name: str) -> bytes:
        content = (self.folder / name).read_bytes()
        if hashlib.sha256(content).hexdigest() != self.manifest.version:
            raise JodiError(
                f"{self.folder / name} is not the tokenizer that its manifest describes. "
                "It is damaged or was replaced: make or fetch it again."
            )
        return content


def write_words(folder: Path, sides: Sequence[list[str]], most: int, corpus_version: str) -> None:
    """Make a tokenizer folder of each side's commonest words."""
    counts = (Counter(word for sentence in side for word in sentence.split()) for side in sides)
    write_json(folder / WORDS_FILE, [[word for word, _ in c.most_common(most)] for c in counts])
    version = hashlib.sha256((folder / WORDS_FILE).read_bytes()).hexdigest()
    TokenizerManifest(version=version, corpus_version=corpus_version, words=True).write(folder)
