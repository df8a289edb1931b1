import random

import numpy as np
import polars as pl

from jodi.alignment import learn_word_list, words
from jodi.text.clauses import count_words
from support import made_up_pairs

PARTS = ["cat", "Cat", "बिल्ली", "1,200", "7", ",", "(", "?", "-", " ", " ", " "]


def test_words_are_those_that_the_pattern_finds_in_each_whole_text(monkeypatch):
    monkeypatch.setattr(words, "_MOST_WORDS", 6)
    draw = random.Random(1)
    texts = ["".join(draw.choices(PARTS, k=draw.randrange(20))) for _ in range(200)]
    texts = pl.Series([*texts, None])
    found = words.find_words(texts)
    plain = texts.fill_null("").str.extract_all(words._WORD).list.head(6)
    assert np.diff(found.before).tolist() == plain.list.len().to_list()
    spelt = plain.explode().drop_nulls().str.to_lowercase().str.replace_all(",", "")
    assert found.spellings["word"].gather(found.spelling).to_list() == spelt.to_list()
    assert found.times.all()
    assert found.size.tolist() == pl.select(count_words(pl.lit(texts)).fill_null(0))[:, 0].to_list()


def test_the_size_of_a_group_of_meetings_does_not_change_what_is_learned(monkeypatch):
    pairs = pl.DataFrame(made_up_pairs(300), orient="row")
    at_once = learn_word_list(pairs).together
    monkeypatch.setattr("jodi.alignment.partners._WORD_PAIRS_AT_ONCE", 500)
    assert at_once.height and learn_word_list(pairs).together.equals(at_once)
