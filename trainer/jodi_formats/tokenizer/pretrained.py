"""A pretrained model's tokenizer: its language tokens, and whether it can spell a corpus."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jodi_formats.errors import JodiError
from jodi_formats.hub import Base
from jodi_formats.manifests.language import LanguageRow
from jodi_formats.manifests.tokenizer import BaseTokenizer, TokenizerManifest
from jodi_formats.tokenizer.vocabulary import Prepare, Vocabulary, one_line

_CHOICES = "Choose a T5, Marian, NLLB or M2M100 one."
_MOST_UNKNOWN = 0.002  # of a side's letters: stray foreign words, but no letter of its own
_MOST_PIECES = 240  # so that a translation twice as long fits in 512 positions


class BasePieces(Vocabulary):
    def __init__(self, own: Any, prepare: Prepare, base: BaseTokenizer, is_target: bool) -> None:
        self._own, self._prepare = own, prepare
        # Only Marian cuts its two sides differently.
        self._side = "text_target" if is_target and base.family == "Marian" else "text"
        self._prefix = [] if is_target else base.source_prefix
        self.unknown, self.end, self.pad = own.unk_token_id, own.eos_token_id, own.pad_token_id
        names = {token: piece for piece, token in own.get_vocab().items()}
        special = {*own.all_special_ids, *own.added_tokens_decoder, *base.source_prefix}
        tokens = range(base.vocab_size)  # an embedding may have spare rows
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
    folder: Path, base: BaseTokenizer, source: Prepare, target: Prepare
) -> tuple[Vocabulary, Vocabulary]:
    own = Base(str(folder)).load("AutoTokenizer")
    return BasePieces(own, source, base, is_target=False), BasePieces(
        own, target, base, is_target=True
    )


def write_base_tokenizer(
    folder: Path, base: Base, source: LanguageRow, target: LanguageRow
) -> None:
    """Make a tokenizer folder of the base's own, for translating between two language rows."""
    model_type = base.read_config().get("model_type")
    if model_type and model_type not in ("t5", "mt5", "marian", "m2m_100"):
        raise JodiError(f"{base.name} is a model of the kind {model_type}. {_CHOICES}")
    config, own = base.load("AutoConfig"), base.load("AutoTokenizer")
    family = _family_of(base.name, config.model_type, own)
    ids, start, prefix = own.get_vocab(), config.decoder_start_token_id, []
    if family == "NLLB":
        prefix, start = [_nllb_tag(own, source)], _nllb_tag(own, target)
    elif family == "M2M100":
        prefix, start = [_m2m100_tag(own, source)], _m2m100_tag(own, target)
    elif (tag := f">>{target.iso3}<<") in ids:
        prefix = [ids[tag]]
    own.save_pretrained(folder)
    described = BaseTokenizer(
        name=base.name,
        revision=base.revision,
        family=family,
        vocab_size=config.vocab_size,
        start=start,
        source_prefix=prefix,
        most_pieces=_MOST_PIECES,
    )
    files = b"".join(path.read_bytes() for path in sorted(folder.iterdir()))
    TokenizerManifest(version=hashlib.sha256(files).hexdigest(), base=described).write(folder)


def _family_of(name: str, model_type: str, tokenizer: Any) -> str:
    """Several families share one architecture, and only their tokenizers tell them apart."""
    kind = type(tokenizer).__name__
    if kind == "ByT5Tokenizer":
        raise JodiError(f"{name} is a ByT5 model, which reads bytes and not pieces. {_CHOICES}")
    if "<2en>" in tokenizer.get_vocab():
        raise JodiError(
            f"{name} is a MADLAD-400 model, whose language prefixes Jodi does not write. {_CHOICES}"
        )
    if getattr(tokenizer, "separate_vocabs", False):
        raise JodiError(f"{name} has a vocabulary for each side. Choose a base that shares one.")
    if model_type != "m2m_100":
        return "Marian" if model_type == "marian" else "T5"
    if kind == "M2M100Tokenizer":
        return "M2M100"
    if "eng_Latn" not in tokenizer.get_vocab():
        raise JodiError(f"{name} has neither NLLB's nor M2M100's language tokens. {_CHOICES}")
    return "NLLB"


def _m2m100_tag(own: Any, language: LanguageRow) -> int:
    """Such as __hi__. A language that M2M100 lacks goes by the unknown token."""
    return int(own.lang_code_to_id.get(language.code, own.unk_token_id))


def _nllb_tag(own: Any, language: LanguageRow) -> int:
    """Such as hin_Deva. A language that NLLB lacks goes by the unknown token."""
    wanted = f"{language.iso3}_{language.script[:3]}"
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
