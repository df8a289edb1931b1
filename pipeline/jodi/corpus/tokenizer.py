"""Train a corpus's SentencePiece model.

in:  a corpus folder's train.parquet, every side
out: sentencepiece.model, manifest.json
"""

import hashlib
import io
import math
from pathlib import Path

import polars as pl
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from jodi_formats.artifacts import replacing
from jodi_formats.errors import DamagedSplitError, JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.tokenizer import TokenizerManifest
from jodi_formats.tokenizer.folder import MODEL_FILE
from jodi_formats.tokenizer.vocabulary import BOS, EOS, PAD, UNK

MAX_VOCAB_SIZE = 256_000
_MOST_PAIRS = 2_000_000  # the split is shuffled, and more would hardly change the merges
_RESERVED = 256 + 4  # byte pieces and special tokens


def vocab_size_for(words: float) -> int:
    """Choose the size of a vocabulary, which grows with the cube root of the text.

    That is 1,900 pieces for 20,000 words, and 7,000 for a million.
    """
    return min(32_000, max(600, int(round(70 * words ** (1 / 3), -2))))


def train_tokenizer(
    corpus: Path, out: Path, vocab_size: int | None = None, words_read: float = math.inf
) -> TokenizerManifest:
    """Make one vocabulary for all its languages. A small corpus may not fill `vocab_size`.

    By default it is sized to the corpus, or to the `words_read` of a run too short to read it all.
    """
    manifest = CorpusManifest.read(corpus)
    counts = _count_words(corpus / "train.parquet", list(manifest.languages))
    # Accented letters get pieces even if the training text lacks them.
    letters = "".join(language.letters for language in manifest.languages.values())
    letters += letters.upper()
    # Every character needs a piece of its own.
    smallest = _RESERVED + len(set("".join(counts["word"]) + letters + " "))
    if vocab_size is None:
        words = min(int(counts["len"].sum()), words_read)
        vocab_size = max(vocab_size_for(words), smallest + 200)
    if not smallest <= vocab_size <= MAX_VOCAB_SIZE:
        raise JodiError(
            f"The vocabulary size for {corpus} must be from {smallest} (its characters and the "
            f"reserved pieces) to {MAX_VOCAB_SIZE}, not {vocab_size}."
        )
    # Streams in and out, and a fixed thread count: the model would embed paths and that count.
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=(f"{word}\t{count}" for word, count in counts.iter_rows()),
        model_writer=model,
        num_threads=2,
        input_format="tsv",
        model_type="bpe",
        vocab_size=vocab_size,
        hard_vocab_limit=False,
        normalization_rule_name="identity",  # the corpus is normalised already
        character_coverage=1.0,
        byte_fallback=True,  # so that no character is unknown
        required_chars=letters,
        split_digits=True,
        unk_id=UNK,
        bos_id=BOS,
        eos_id=EOS,
        pad_id=PAD,
        minloglevel=2,
    )
    proto = model.getvalue()
    with replacing(out, TokenizerManifest) as folder:
        (folder / MODEL_FILE).write_bytes(proto)
        written = TokenizerManifest(
            version=hashlib.sha256(proto).hexdigest(),
            corpus_version=manifest.version,
            vocab_size=SentencePieceProcessor(model_proto=proto).get_piece_size(),
            case_marks=True,
        )
        written.write(folder)
    return written


def _count_words(split: Path, languages: list[str]) -> pl.DataFrame:
    """Count each word. BPE never merges across a space, so this is all it needs, and quicker."""
    rows = pl.scan_parquet(split, glob=False).head(_MOST_PAIRS)
    sides = (pl.col(code).drop_nulls().str.split(" ") for code in languages)
    words = (
        pl.concat(rows.select(word=side) for side in sides).explode("word").group_by("word").len()
    )
    lower = pl.col("word").str.to_lowercase()  # capitals are encoded as marks
    try:
        return words.group_by(lower).agg(pl.sum("len")).sort("word").collect()
    except pl.exceptions.ComputeError:
        raise DamagedSplitError(split) from None
