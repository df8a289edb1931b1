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
    """A pretrained model's pieces. `tokenizer` is one of transformers' tokenizers."""

    def __init__(
        self, tokenizer: Any, prepare: Prepare, base: BaseTokenizer, is_target: bool
    ) -> None:
        self._tokenizer = tokenizer
        self._prepare = prepare
        # Only Marian cuts its two sides differently.
        self._side = "text_target" if is_target and base.family == "Marian" else "text"
        self._prefix = [] if is_target else base.source_prefix
        self.unknown = tokenizer.unk_token_id
        self.end = tokenizer.eos_token_id
        self.pad = tokenizer.pad_token_id
        names = {token: piece for piece, token in tokenizer.get_vocab().items()}
        special = {*tokenizer.all_special_ids, *tokenizer.added_tokens_decoder, *base.source_prefix}
        tokens = range(base.vocab_size)  # an embedding may have spare rows
        self.pieces = ["" if token in special else names.get(token, "") for token in tokens]
        self.banned = [token for token in tokens if not self.pieces[token] and token != self.end]

    def encode(self, sentences: Sequence[str]) -> list[list[int]]:
        """Return each sentence's ids, after any language tag that the base needs."""
        if not sentences:
            return []
        texts = {self._side: list(map(self._prepare, sentences))}
        encoded = self._tokenizer(**texts, add_special_tokens=False, split_special_tokens=True)
        return [self._prefix + ids if ids else [] for ids in encoded["input_ids"]]

    def decode(self, ids: Sequence[int]) -> str:
        """Join the pieces into one line of text."""
        return one_line("".join(self.pieces[token] for token in ids).replace("▁", " "))


def load_vocabularies(
    folder: Path, base: BaseTokenizer, source: Prepare, target: Prepare
) -> tuple[Vocabulary, Vocabulary]:
    """Return the source and target vocabularies of a folder that holds a base's tokenizer."""
    tokenizer = Base(str(folder)).load("AutoTokenizer")
    return (
        BasePieces(tokenizer, source, base, is_target=False),
        BasePieces(tokenizer, target, base, is_target=True),
    )


def write_base_tokenizer(
    folder: Path, base: Base, source: LanguageRow, target: LanguageRow
) -> None:
    """Make a tokenizer folder of the base's own, for translating between two language rows."""
    model_type = base.read_config().get("model_type")
    if model_type and model_type not in ("t5", "mt5", "marian", "m2m_100"):
        raise JodiError(f"{base.name} is a model of the kind {model_type}. {_CHOICES}")
    config = base.load("AutoConfig")
    tokenizer = base.load("AutoTokenizer")
    family = _family_of(base.name, config.model_type, tokenizer)
    # Each family has its own way to be told the languages.
    ids = tokenizer.get_vocab()
    start = config.decoder_start_token_id
    prefix = []
    if family == "NLLB":
        prefix = [_nllb_tag(tokenizer, source)]
        start = _nllb_tag(tokenizer, target)
    elif family == "M2M100":
        prefix = [_m2m100_tag(tokenizer, source)]
        start = _m2m100_tag(tokenizer, target)
    elif (tag := f">>{target.iso3}<<") in ids:  # a Marian model that writes several
        prefix = [ids[tag]]
    tokenizer.save_pretrained(folder)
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
    """Name the base's family. Some share an architecture, and only their tokenizers differ."""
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


def _m2m100_tag(tokenizer: Any, language: LanguageRow) -> int:
    """Return the id of a tag such as __hi__, or the unknown token if M2M100 lacks the language."""
    return int(tokenizer.lang_code_to_id.get(language.code, tokenizer.unk_token_id))


def _nllb_tag(tokenizer: Any, language: LanguageRow) -> int:
    """Return the id of a tag such as hin_Deva, or the unknown token if NLLB lacks the language."""
    wanted = f"{language.iso3}_{language.script[:3]}"
    tags = (
        token for piece, token in tokenizer.get_added_vocab().items() if piece.startswith(wanted)
    )
    return int(next(tags, tokenizer.unk_token_id))


def check_spelling(name: str, vocabulary: Vocabulary, language: str, texts: list[str]) -> None:
    """Refuse the base `name` if its vocabulary lacks letters that these texts often have."""
    sample = texts[:: 1 + len(texts) // 20_000]
    counts = Counter("".join(sample))
    letters = [
        letter for letter, _ in counts.most_common() if unicodedata.category(letter)[0] in "LM"
    ]
    # Only the last id tells: the first may be a language's tag, or the start of a word.
    encoded = zip(letters, vocabulary.encode(letters), strict=True)
    lacking = [letter for letter, ids in encoded if ids[-1:] in ([], [vocabulary.unknown])]
    unspelt = sum(counts[letter] for letter in lacking)
    if unspelt > _MOST_UNKNOWN * sum(counts[letter] for letter in letters):
        raise JodiError(
            f"{name} cannot spell {language}: its tokenizer lacks {' '.join(lacking[:8])}. "
            "Choose a base that knows these letters, or train from scratch."
        )
