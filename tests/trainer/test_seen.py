"""The key that a corpus and a model's record share, and what the record keeps out of a score."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.text.keys import loose_key
from jodi_trainer.corpus import Group
from jodi_trainer.keys import PIECE, loose_key_function, split_pieces
from jodi_trainer.seen import add_seen, find_seen
from strategies import messy_text
from support import SHARED, language

CODES = ["en", "hi", "te", "kha"]


def corpus_keys(sentences, code):
    column = pl.lit(pl.Series(sentences, dtype=pl.String))
    return pl.select(loose_key(column, language(code))).to_series().to_list()


def assert_one_key(sentences, code):
    key_of = loose_key_function(language(code).letters)
    assert list(map(key_of, sentences)) == corpus_keys(sentences, code)


@given(st.lists(messy_text | st.text("ΣσΑİIÏÑ '\ufe0f❤½"), max_size=20), st.sampled_from(CODES))
def test_the_corpus_and_the_record_have_one_key(sentences, code):
    assert_one_key(sentences, code)


@pytest.mark.shared
@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("splits/en-kha/train.tsv", "kha"),
        ("splits/en-hi/train.tsv", "hi"),
        ("files/phinc.csv", "hinglish"),
    ],
)
def test_they_agree_on_real_text(path, code):
    sentences = (SHARED / path).read_text().split("\n")
    assert_one_key(sentences, code)
    assert (
        list(map(split_pieces, sentences)) == pl.Series(sentences).str.extract_all(PIECE).to_list()
    )


@pytest.mark.parametrize(
    ("then", "trained", "today", "tested", "is_seen"),
    [
        ({"nhi": "nahi"}, "Main nahi gaya.", {"nhi": "nahi"}, "main NHI gaya", True),
        ({"nhi": "nahi"}, "Main nahi gaya.", {}, "Main nhi gaya.", True),
        ({}, "Mai nhi gaya.", {"nhi": "nahi", "mai": "main"}, "Main nahi gaya.", True),
        ({"nhi": "nahi"}, "Main nahi gaya.", {"nahi": "nhi"}, "Main nhi gaya.", True),
        ({"nhi": "nahi"}, "Bolo #nhi nahi", {"nhi": "nahi"}, "Bolo #nhi nhi", True),
        ({}, "Main nahi gaya.", {}, "Main nhi gaya.", False),
        ({"nhi": "nahi"}, "Main nahi gaya.", {"nhi": "nahi"}, "Main nhi gayi.", False),
    ],
)
def test_the_record_follows_the_spelling_map(then, trained, today, tested, is_seen):
    def languages(spellings):
        return {"en": {"letters": ""}, "hinglish": {"letters": "", "spellings": spellings}}

    seen = add_seen({}, [Group("en", "hinglish", ["I did not go."], [trained])], languages(then))
    assert find_seen(seen, {"hinglish": [tested, "?"]}, languages(today)).tolist() == [
        is_seen,
        False,
    ]
