"""Train a corpus's SentencePiece model.

in:  a corpus folder's train.parquet, both sides
out: sentencepiece.model, manifest.json
"""

import hashlib
import io
from pathlib import Path
from typing import Any

import polars as pl
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from jodi_trainer.artifacts import read_manifest, replacing, write_manifest
from jodi_trainer.errors import JodiError
from jodi_trainer.tokenizer import BOS, EOS, MODEL_FILE, PAD, UNK

MAX_VOCAB_SIZE = 256_000
_RESERVED = 256 + 4  # byte pieces and special tokens


def vocab_size_for(words: int) -> int:
    """Grows with the cube root of the text: 1,900 pieces at 20,000 words, 7,000 at a million."""
    return min(32_000, max(600, int(round(70 * words ** (1 / 3), -2))))


def train_tokenizer(corpus: Path, out: Path, vocab_size: int | None = None) -> dict[str, Any]:
    """Make one vocabulary for both languages. A small corpus may not fill `vocab_size`."""
    manifest = read_manifest(corpus, "corpus")
    counts = _count_words(corpus / "train.parquet", list(manifest["languages"]))
    letters = "".join(language["letters"] for language in manifest["languages"].values())
    letters += letters.upper()
    smallest = _RESERVED + len(set("".join(counts["word"]) + letters + " "))
    if vocab_size is None:
        vocab_size = max(vocab_size_for(int(counts["len"].sum())), smallest + 200)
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
        normalization_rule_name="identity",
        character_coverage=1.0,
        byte_fallback=True,
        required_chars=letters,
        split_digits=True,
        unk_id=UNK,
        bos_id=BOS,
        eos_id=EOS,
        pad_id=PAD,
        minloglevel=2,
    )
    proto = model.getvalue()
    with replacing(out, "tokenizer") as folder:
        (folder / MODEL_FILE).write_bytes(proto)
        content = {
            "version": hashlib.sha256(proto).hexdigest(),
            "corpus_version": manifest["version"],
            "vocab_size": SentencePieceProcessor(model_proto=proto).get_piece_size(),
        }
        return write_manifest(folder, "tokenizer", content)


def _count_words(split: Path, languages: list[str]) -> pl.DataFrame:
    """BPE never merges across a space, so word counts give it all it needs, and sooner."""
    rows = pl.scan_parquet(split, glob=False)
    words = pl.concat(rows.select(word=pl.col(code).str.split(" ")) for code in languages)
    try:
        return words.explode("word").group_by("word").len().sort("word").collect()
    except pl.exceptions.ComputeError:
        raise JodiError(f"{split} is damaged. Build or fetch the corpus again.") from None
