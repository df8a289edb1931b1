import shutil
import sys
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentencepiece import SentencePieceProcessor

from jodi import JodiError
from jodi.corpus.from_files import build_from_files
from jodi.corpus.tokenizer import train_tokenizer, vocab_size_for
from jodi.text.normalise import normalise
from jodi_formats.tokenizer.folder import MODEL_FILE, Tokenizer
from jodi_formats.tokenizer.vocabulary import UNK
from strategies import messy_text
from support import SAMPLE, Built, language, run


@pytest.fixture(scope="module")
def tokenizer(sample_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tokenizer")
    train_tokenizer(sample_corpus, folder)
    return Tokenizer(folder)


def assert_lossless(tokenizer, texts):
    encoded = tokenizer.target.encode(texts)
    assert [tokenizer.target.decode(ids) for ids in encoded] == texts
    assert not any(UNK in ids for ids in encoded)


@pytest.mark.parametrize("pair", ["en-hi", "en-te", "en-kha", "en-hinglish"])
def test_every_stored_sentence_survives(pair):
    build_from_files([SAMPLE / pair], pair, Path("corpus"))
    train_tokenizer(Path("corpus"), Path("tokenizer"))
    stored = [text for row in Built.read(Path("corpus")).pairs() for text in row]
    assert_lossless(Tokenizer(Path("tokenizer")), [*stored, "ఫోన్\u200cలో", "ï ñ Ï Ñ", "½ m²"])


@settings(max_examples=100)
@given(st.lists(messy_text, max_size=10))
def test_any_normalised_text_survives(tokenizer, texts):
    assert_lossless(tokenizer, normalise(texts, language("hi")))


def test_khasi_letters_are_pieces_even_if_training_never_saw_them():
    Path("x.tsv").write_text("".join(f"You have {n}\tPhi don {n}\n" for n in range(30)))
    build_from_files([Path("x.tsv")], "en-kha", Path("corpus"))
    train_tokenizer(Path("corpus"), Path("tokenizer"))
    pieces = SentencePieceProcessor(f"tokenizer/{MODEL_FILE}")
    assert all(pieces.piece_to_id(letter) != UNK for letter in "ïñÏÑ")


def test_the_same_bytes_in_another_process_and_from_the_training_split_alone(
    sample_corpus, tokenizer
):
    shutil.copytree(sample_corpus, "corpus")
    for split in ("validation", "test", "rejected"):
        Path(f"corpus/{split}.parquet").unlink()
    pl.read_parquet("corpus/train.parquet").reverse().write_parquet("corpus/train.parquet")
    script = "from jodi.corpus.tokenizer import *; train_tokenizer(Path('corpus'), Path('again'))"
    run(sys.executable, "-c", script, POLARS_MAX_THREADS=5)
    for file in tokenizer.folder.iterdir():
        assert Path("again", file.name).read_bytes() == file.read_bytes()


def test_sizes(sample_corpus):
    assert vocab_size_for(10**4) < vocab_size_for(10**6) < vocab_size_for(10**8)
    size = train_tokenizer(sample_corpus, Path("big"), 50_000).vocab_size
    assert size == len(Tokenizer(Path("big")).target) < 50_000
    with pytest.raises(JodiError, match="must be from"):
        train_tokenizer(sample_corpus, Path("small"), 100)
