"""A pretrained model's tokenizer: its language tokens, and whether it can spell a corpus."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jodi_trainer.artifacts import write_manifest
from jodi_trainer.errors import JodiError
from jodi_trainer.hub import fetch
from jodi_trainer.vocabulary import Prepare, Vocabulary, one_line

FAMILIES = {"t5": "T5", "mt5": "T5", "marian": "Marian", "m2m_100": "NLLB"}
_MOST_UNKNOWN = 0.002  # of a side's letters: stray foreign words, but no letter of its own
_MOST_PIECES = 240  # so that a translation twice as long fits in 512 positions


class BasePieces(Vocabulary):
    def __init__(self, own: Any, prepare: Prepare, side: str, base: dict[str, Any]) -> None:
        self._own, self._prepare, self._side = own, prepare, side
        self._prefix = base["source_prefix"] if side == "text" else []
        self.unknown, self.end, self.pad = own.unk_token_id, own.eos_token_id, own.pad_token_id
        names = {token: piece for piece, token in own.get_vocab().items()}
        special = {*own.all_special_ids, *own.added_tokens_decoder, *base["source_prefix"]}
        tokens = range(base["vocab_size"])  # an embedding may have spare rows
        self.pieces = ["" if token in special else names.get(token, "") for token in tokens]
        self.banned = [token for token in tokens if not self.pieces[token] and token != self.end]

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        if not sentences:
            return []
        texts = {self._side: list(map(self._prepare, sentences))}
        rows = self._own(**texts, add_special_tokens=False, split_special_tokens=True)["input_ids"]
        return [row and self._prefix + row for row in rows]

    def decode(self, ids: Sequence[int]) -> str:
        return one_line("".join(self.pieces[token] for token in ids).replace("▁", " "))


def load_vocabularies(
    folder: Path, base: dict[str, Any], source: Prepare, target: Prepare
) -> tuple[Vocabulary, Vocabulary]:
    own = fetch("AutoTokenizer", str(folder))
    return BasePieces(own, source, "text", base), BasePieces(own, target, "text_target", base)


def write_base_tokenizer(
    folder: Path, name: str, source: dict[str, Any], target: dict[str, Any]
) -> None:
    """Make a tokenizer folder of the base's own, for translating between two language rows."""
    config = fetch("AutoConfig", name)
    if config.model_type not in FAMILIES:
        raise JodiError(f"{name} is a {config.model_type} model. Choose a T5, Marian or NLLB one.")
    own, family = fetch("AutoTokenizer", name), FAMILIES[config.model_type]
    if getattr(own, "separate_vocabs", False):
        raise JodiError(f"{name} has a vocabulary for each side. Choose a base that shares one.")
    ids, start, prefix = own.get_vocab(), config.decoder_start_token_id, []
    if family == "NLLB":
        prefix, start = [_nllb_tag(own, source)], _nllb_tag(own, target)
    elif (tag := f">>{target.get('iso3')}<<") in ids:
        prefix = [ids[tag]]
    own.save_pretrained(folder)
    base = {"name": name, "family": family, "vocab_size": config.vocab_size}
    base |= {"start": start, "source_prefix": prefix, "most_pieces": _MOST_PIECES}
    files = b"".join(path.read_bytes() for path in sorted(folder.iterdir()))
    write_manifest(
        folder, "tokenizer", {"version": hashlib.sha256(files).hexdigest(), "base": base}
    )


def _nllb_tag(own: Any, language: dict[str, Any]) -> int:
    """Such as hin_Deva. A language that NLLB lacks goes by the unknown token."""
    wanted = f"{language.get('iso3')}_{language['script'][:3]}"
    tags = (token for piece, token in own.get_added_vocab().items() if piece.startswith(wanted))
    return int(next(tags, own.unk_token_id))


def check_spelling(name: str, vocabulary: Vocabulary, language: str, texts: list[str]) -> None:
    counts = Counter("".join(texts[:: 1 + len(texts) // 20_000]))
    letters = [c for c, _ in counts.most_common() if unicodedata.category(c)[0] in "LM"]
    # The first id may be a language's tag, and a letter alone has a word's start before it.
    encoded = zip(letters, vocabulary.encode(letters), strict=True)
    lacking = [letter for letter, ids in encoded if ids[-1:] in ([], [vocabulary.unknown])]
    if sum(map(counts.__getitem__, lacking)) > _MOST_UNKNOWN * sum(
        map(counts.__getitem__, letters)
    ):
        raise JodiError(
            f"{name} cannot spell {language}: its tokenizer lacks {' '.join(lacking[:8])}. "
            "Choose a base that knows these letters, or train from scratch."
        )
