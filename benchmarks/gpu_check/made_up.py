"""A corpus and a tokenizer for a made-up pair of languages, without the pipeline's libraries.

Words follow Zipf's law, and sentences have about the lengths of real prose. The translation is word
for word, so that a model learns something within a few steps.
"""

import hashlib
import io
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from sentencepiece import SentencePieceTrainer

from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.language import LanguageRow
from jodi_formats.manifests.tokenizer import TokenizerManifest
from jodi_formats.tokenizer.folder import MODEL_FILE
from jodi_formats.tokenizer.vocabulary import BOS, EOS, PAD, UNK

DIRECTION = "en-hi"
_LANGUAGES = {
    "en": LanguageRow(code="en", name="English", script="Latin"),
    "hi": LanguageRow(code="hi", name="Hindi", script="Devanagari"),
}
_LETTERS = {"en": ("bdfghklmnprstvwz", "aeiou"), "hi": ("कगचजतदनपबमयरलवसह", "ािीुे")}
_HELD_OUT = 24
_PAIRS_FOR_PIECES = 20_000


def write_inputs(folder: Path, pairs: int, words: int, pieces: int, usual_length: int) -> None:
    """Write `corpus` and `tokenizer` into a folder."""
    random = np.random.default_rng(0)
    lengths = random.lognormal(np.log(usual_length), 0.5, pairs + _HELD_OUT).clip(2, 30).astype(int)
    chances = 1 / np.arange(1, words + 1)
    ranks = random.choice(words, lengths.sum(), p=chances / chances.sum())
    bounds = list(pairwise([0, *lengths.cumsum().tolist()]))
    sides = {}
    for code, (consonants, vowels) in _LETTERS.items():
        syllables = np.array([consonant + vowel for consonant in consonants for vowel in vowels])
        sizes = 1 + np.log10(np.arange(1, words + 1)).astype(int)  # rare words are longer
        spellings = np.array(["".join(random.choice(syllables, size)) for size in sizes], object)
        text = spellings[ranks].tolist()
        sides[code] = [" ".join(text[start:stop]) for start, stop in bounds]
    _write_corpus(folder / "corpus", pa.table(sides))
    sentences = [sentence for side in sides.values() for sentence in side[:_PAIRS_FOR_PIECES]]
    _write_tokenizer(folder / "tokenizer", sentences, pieces)


def _write_corpus(folder: Path, rows: pa.Table) -> None:
    folder.mkdir(parents=True)
    rows = rows.append_column("origin", pa.repeat("made-up", len(rows)))
    splits = {"validation": rows[:_HELD_OUT], "train": rows[_HELD_OUT:]}
    for name, split in splits.items():
        pq.write_table(split, folder / f"{name}.parquet")
    CorpusManifest(
        pair=DIRECTION,
        version="made-up",
        sample=True,
        settings={"max_words": 30},
        rows_read=len(rows),
        kept={name: len(split) for name, split in splits.items()},
        rejected={},
        origins={},
        sources=[],
        languages=_LANGUAGES,
    ).write(folder)


def _write_tokenizer(folder: Path, sentences: list[str], pieces: int) -> None:
    folder.mkdir()
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=model,
        model_type="bpe",
        vocab_size=pieces,
        normalization_rule_name="identity",
        character_coverage=1.0,
        byte_fallback=True,
        num_threads=2,
        minloglevel=2,
        unk_id=UNK,
        bos_id=BOS,
        eos_id=EOS,
        pad_id=PAD,
    )
    (folder / MODEL_FILE).write_bytes(model.getvalue())
    version = hashlib.sha256(model.getvalue()).hexdigest()
    TokenizerManifest(version=version, vocab_size=pieces, case_marks=True).write(folder)
