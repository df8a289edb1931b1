"""The key that a corpus and a model's record share, and what the record keeps out of a score."""

import random
import unicodedata
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.corpus.from_files import build_from_files
from jodi.models.evaluate.evaluation import AllSeenError, leave_out_seen, open_trials
from jodi.models.train import train_model
from jodi.text.keys import loose_key
from jodi_formats.corpus import Bitext
from jodi_formats.keys import PIECE, loose_key_function, split_pieces
from jodi_formats.recipe import Recipe
from jodi_formats.seen import add_seen, find_seen
from strategies import messy_text
from support import SHARED, SPLITS, Built, language, language_rows, lines

CODES = ["en", "hi", "te", "kha"]


def corpus_keys(sentences, code):
    column = pl.lit(pl.Series(sentences, dtype=pl.String))
    return pl.select(loose_key(column, language(code))).to_series().to_list()


def assert_one_key(sentences, code):
    key_of = loose_key_function(language(code).letters)
    assert list(map(key_of, sentences)) == corpus_keys(sentences, code)


@given(st.lists(messy_text | st.text("ΣσΑİIÏÑ '\ufe0f❤½"), max_size=20), st.sampled_from(CODES))
def test_the_corpus_and_the_record_have_one_key(sentences, code):
    # Libraries learn of Unicode's newest letters at different times.
    settled = ["".join(c for c in text if unicodedata.category(c) != "Cn") for text in sentences]
    assert_one_key(settled, code)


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
        rows = language_rows("en", "hinglish")
        return rows | {"hinglish": replace(rows["hinglish"], spellings=spellings)}

    seen = add_seen({}, [Bitext("en", "hinglish", ["I did not go."], [trained])], languages(then))
    assert find_seen(seen, {"hinglish": [tested, "?"]}, languages(today)).tolist() == [
        is_seen,
        False,
    ]


def draw_rows(draw, count):
    """Khasi rows, numbered and not, that often share a side in another guise."""
    things = ["book", "house", "road", "field", "river", "boat", "horse", "tree", "door", "hill"]
    looks = ["red", "old", "new", "big", "small", "long", "wide", "good", "far", "dark"]
    guises = ["Nga ïohi ïa ka {}.", "Nga iohi ia ka {}.", "nga ïohi ia ka {} !"]
    rows = []
    for _ in range(count):
        number = draw.choice(["", f"{draw.randint(1, 300)}. "])
        english = f"{number}I see the {draw.choice(looks)} {draw.choice(things)}."
        rows.append((english, draw.choice(guises).format(f"kot {draw.randint(1, 150)}")))
    return rows


@pytest.mark.parametrize("seed", range(2))
def test_edits_move_no_pair_and_no_model_is_scored_on_a_side_that_it_trained_on(seed):
    draw, corpus = random.Random(seed), Path("corpus")
    # It starts as a numbered list, and the rows appended later are only in part numbered.
    rows = [
        (f"{n}. {english.split('. ')[-1]}", khasi)
        for n, (english, khasi) in enumerate(draw_rows(draw, 100), 1)
    ]
    places, trained_on, left_out = {}, {}, 0
    for version, edit in enumerate(["none", "append", "remove", "reorder", "remove"]):
        if edit == "append":
            rows += draw_rows(draw, 100)
        elif edit == "remove":
            rows = [row for row in rows if draw.random() < 0.6]
        elif edit == "reorder":
            draw.shuffle(rows)
        Path("rows.tsv").write_text(lines(rows))
        build_from_files([Path("rows.tsv")], "en-kha", corpus)
        built = Built.read(corpus)
        for split in SPLITS:
            for english, khasi, line in built.tables[split].select("en", "kha", "line").rows():
                place = (english, khasi, split)
                assert places.setdefault(rows[line - 1], place) == place

        # Each model continues the last, so it has trained on every version so far.
        model, previous = Path(f"model-{version}"), next(reversed(trained_on), None)
        recipe = Recipe(width=8, feed_forward=8, heads=1, steps=1, validations=1)
        train_model([corpus], "en-kha", model, recipe, previous=previous)
        sides = [side for pair in built.pairs("train") for side in pair]
        trained_on[model] = {*trained_on.get(previous, ()), *corpus_keys(sides, "kha")}
        for model, keys in trained_on.items():
            for split in ("validation", "test"):
                held_out = built.pairs(split)
                unseen = [pair for pair in held_out if keys.isdisjoint(corpus_keys(pair, "kha"))]
                if held_out:
                    assert scored_pairs(model, corpus, split) == unseen
                left_out += len(held_out) - len(unseen)
    assert left_out > 0


def scored_pairs(model, corpus, split):
    (trial,) = open_trials([model], corpus, split)
    try:
        leave_out_seen([trial])
    except AllSeenError:
        return []
    return list(zip(trial.sources, trial.references, strict=True))
