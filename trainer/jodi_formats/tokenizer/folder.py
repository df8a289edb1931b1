"""A tokenizer folder: shared BPE pieces, each side's words, or a pretrained model's own."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from jodi_formats.artifacts import hash_file, write_json
from jodi_formats.errors import JodiError
from jodi_formats.keys import plain_letters
from jodi_formats.manifests.tokenizer import TokenizerManifest
from jodi_formats.simple_text import TextSetting, simplify
from jodi_formats.tokenizer.casing import mark_case
from jodi_formats.tokenizer.pretrained import load_vocabularies
from jodi_formats.tokenizer.vocabulary import BOS, FIRST_BYTE, Pieces, Vocabulary, Words

MODEL_FILE = "sentencepiece.model"
WORDS_FILE = "words.json"
# A decoder starts from its language's tag. The first tag is BOS, and the others are the pieces of
# control bytes, which no text holds. Bytes 14 and 15 are the case marks.
_TAGS = [BOS] + [FIRST_BYTE + byte for byte in range(1, 32) if byte not in (14, 15)]
_MOST_PIECES = 2000


class Tokenizer:
    """A tokenizer folder, opened as a `source` vocabulary and a `target` vocabulary.

    Both apply the `text` setting before they encode. The source reads `accented` letters as plain.
    """

    source: Vocabulary
    target: Vocabulary

    def __init__(self, folder: Path, text: TextSetting = "full", accented: str = "") -> None:
        self.folder = folder
        self.text = text
        self.manifest = TokenizerManifest.read(folder)
        base = self.manifest.base
        self.tags = [base.start] if base else _TAGS  # one for each language that a model writes
        self.most_pieces = base.most_pieces if base else _MOST_PIECES  # in one sentence
        self._plain_letters = str.maketrans(plain_letters(accented + accented.upper()))
        try:
            self.source, self.target = self._load_vocabularies()
        except (RuntimeError, ValueError):
            raise JodiError(f"The tokenizer {folder} is damaged. Make or fetch it again.") from None

    def _load_vocabularies(self) -> tuple[Vocabulary, Vocabulary]:
        source, target = self._prepare_source, self._prepare_target
        if self.manifest.base:
            return load_vocabularies(self.folder, self.manifest.base, source, target)
        if self.manifest.words:
            source_words, target_words = json.loads(self._read_checked(WORDS_FILE))
            return Words(source_words, source), Words(target_words, target)
        model = self._read_checked(MODEL_FILE)
        restores_case = bool(self.manifest.case_marks) and self.text == "full"
        return Pieces(model, source, restores_case), Pieces(model, target, restores_case)

    def _prepare_source(self, sentence: str) -> str:
        if self._plain_letters:
            sentence = sentence.translate(self._plain_letters)
        sentence = simplify(sentence, self.text)
        return mark_case(sentence, keep_first=False) if self.manifest.case_marks else sentence

    def _prepare_target(self, sentence: str) -> str:
        sentence = simplify(sentence, self.text)
        if self.manifest.case_marks:
            return mark_case(sentence, keep_first=self.text == "full")
        return sentence

    def check_lengths(self, texts: Sequence[str], pieces: Iterable[int]) -> None:
        """Refuse a text that is too long for a model. `pieces` gives each text's length."""
        for text, count in zip(texts, pieces, strict=True):
            if count > self.most_pieces:
                raise JodiError(
                    f"The line that starts {text[:40]!r} has more than {self.most_pieces} pieces. "
                    "Put each sentence on a line of its own."
                )

    def _read_checked(self, name: str) -> bytes:
        content = (self.folder / name).read_bytes()
        if hashlib.sha256(content).hexdigest() != self.manifest.version:
            raise JodiError(
                f"{self.folder / name} is not the tokenizer that its manifest describes. "
                "It is damaged or was replaced: make or fetch it again."
            )
        return content


def write_words(folder: Path, sides: Sequence[list[str]], most: int, corpus_version: str) -> None:
    """Make a tokenizer folder of each side's commonest words."""
    word_lists = []
    for sentences in sides:
        counts = Counter(word for sentence in sentences for word in sentence.split())
        word_lists.append([word for word, _ in counts.most_common(most)])
    write_json(folder / WORDS_FILE, word_lists)
    version = hash_file(folder / WORDS_FILE)
    TokenizerManifest(version=version, corpus_version=corpus_version, words=True).write(folder)
