"""The sentence aligner, on a made-up language whose right links are known."""

import os
import random
import subprocess
import sys
import zlib

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jodi
from jodi.alignment import SURE_ENOUGH, align_many, learn_word_list, pair_texts
from jodi.alignment.books import cut_into_sections

_draw = random.Random(0)
# The two languages share no spelling and no sound, so only what is learned can link their words.
WORDS = {
    "".join(_draw.choices("aeiouyh", k=_draw.randint(5, 8))): "".join(
        _draw.choices("कगचटतपमरलस", k=_draw.randint(5, 8))
    )
    for _ in range(400)
}


def make_rows(count, seed, words=(4, 22)):
    draw = random.Random(seed)
    weights = [1 / (rank + 5) for rank in range(len(WORDS))]
    rows = []
    for _ in range(count):
        english = draw.choices(list(WORDS), weights, k=draw.randint(*words))
        other = [WORDS[word] for word in reversed(english) if draw.random() > 0.05]
        rows.append((" ".join(english).capitalize() + ".", " ".join(other) + "।"))
    return rows


def frame(*documents):
    rows = [(number, text) for number, texts in enumerate(documents) for text in texts]
    return pl.DataFrame(rows, {"document": pl.UInt32, "text": pl.String}, orient="row")


def sides(rows):
    return [row[0] for row in rows], [row[1] for row in rows]


def sure_pairs(english, other, **options):
    pairs = pair_texts(align_many(english, other, **options), english, other)
    return pairs.filter(pl.col("score") >= SURE_ENOUGH).select("english", "other").rows()


def align(english, other, **options):
    return sure_pairs(frame(english), frame(other), **options)


@pytest.fixture(scope="module")
def word_list():
    return learn_word_list(pl.DataFrame(make_rows(600, seed=99), orient="row"))


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("merged_side", [0, 1])
def test_sentences_that_were_merged_are_linked_as_one(size, merged_side):
    rows = make_rows(150, seed=1)
    texts = sides(rows)
    merged = " ".join(texts[merged_side][70 : 70 + size])
    texts[merged_side][70 : 70 + size] = [merged]
    pair = tuple(" ".join(side) for side in sides(rows[70 : 70 + size]))
    assert align(*texts) == [*rows[:70], pair, *rows[70 + size :]]


def test_a_break_that_moved_gives_one_link_of_two_sentences_a_side(word_list):
    rows = make_rows(20, seed=2)
    (a, x), (b, y), (c, z) = make_rows(3, seed=3, words=(9, 12))
    english, other = sides(rows)
    english[10:10], other[10:10] = [f"{a} {b}", c], [x, f"{y} {z}"]
    assert align(english, other, known=word_list)[10] == (f"{a} {b} {c}", f"{x} {y} {z}")


@pytest.mark.parametrize("place", [0, 100, 200])
@pytest.mark.parametrize("longer_side", [0, 1])
def test_a_long_passage_that_one_side_lacks_is_passed_over(place, longer_side):
    rows = make_rows(200, seed=4)
    texts = sides(rows)
    texts[longer_side][place:place] = sides(make_rows(150, seed=5))[longer_side]
    assert align(*texts) == rows


def test_a_book_is_searched_narrowly_and_still_past_a_missing_chapter(monkeypatch):
    monkeypatch.setattr("jodi.alignment.passes._BOOK", 300)
    rows = make_rows(600, seed=4)
    english, other = sides(rows)
    del other[400:500]
    assert align(english, other) == rows[:400] + rows[500:]


def test_a_long_document_is_aligned_in_sections_and_keeps_its_number(monkeypatch):
    monkeypatch.setattr("jodi.alignment.books._LONG", 100)
    monkeypatch.setattr("jodi.alignment.books._SECTION", 40)
    rows = [(f"{n} {a}", f"{n} {b}") for n, (a, b) in enumerate(make_rows(300, seed=4))]
    english, other = sides(rows)
    del other[150:200]
    english = frame(english[:30], english[30:270], english[270:])
    other = frame(other[:30], other[30:220], other[220:])
    assert len(cut_into_sections(english, other, None)[2]) >= 3
    pairs = pair_texts(align_many(english, other), english, other)
    assert pairs.select("english", "other").rows() == rows[:150] + rows[200:]
    assert pairs["document"].to_list() == [0] * 30 + [1] * 190 + [2] * 30


def test_a_passage_that_was_replaced_is_not_paired():
    rows = make_rows(200, seed=6)
    english, other = sides(rows)
    other[90:110] = sides(make_rows(20, seed=7))[1]
    assert align(english, other) == rows[:90] + rows[110:]


def test_known_pairs_find_what_is_missing_where_lengths_cannot(word_list):
    rows = make_rows(12, seed=8, words=(10, 10))
    english, other = sides(rows)
    del english[3], other[8]
    assert align(english, other, known=word_list) == rows[:3] + rows[4:8] + rows[9:]
    assert align(english, other) == []


def test_an_encoder_finds_it_too_and_each_text_is_encoded_once_for_each_side():
    english_of = {other: english for english, other in WORDS.items()}
    encoded = []

    def encoder(texts):
        encoded.extend(text for text in texts if text)
        vectors = np.full((len(texts), 256), 0.01, np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in text.lower().replace(".", "").replace("।", "").split():
                vector[zlib.crc32(english_of.get(word, word).encode()) % 256] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    rows = make_rows(12, seed=8, words=(10, 10))
    english, other = sides(rows)
    del english[3], other[8]
    assert align(english, other, encoder=encoder) == rows[:3] + rows[4:8] + rows[9:]
    assert len(encoded) == len(set(encoded))


def test_names_and_numbers_are_matched_across_scripts():
    facts = [
        ("Kamala Nehru lived in Allahabad in 1921.", "कमला नेहरू १९२१ में इलाहाबाद में रहती थीं।"),
        ("Vikram Sarabhai came to Bangalore in 1940.", "विक्रम साराभाई १९४० में बंगलौर आए थे।"),
        ("Sarojini Naidu spoke at Kanpur in 1925.", "सरोजिनी नायडू १९२५ में कानपुर में बोलीं।"),
        ("Premchand returned to Banaras in 1935.", "प्रेमचंद १९३५ में बनारस वापस लौट आए थे।"),
        ("Milkha Singh trained in Patiala in 1957.", "मिल्खा सिंह ने १९५७ में पटियाला में सीखा।"),
        ("Lata Mangeshkar sang in London in 1974.", "लता मंगेशकर ने १९७४ में लंदन में गाया।"),
        ("Kapil Dev played in Karachi in 1982.", "कपिल देव १९८२ में कराची में खेले थे।"),
    ]
    english, other = sides(facts)
    del english[1], other[4]
    assert align(english, other) == [facts[row] for row in (0, 2, 3, 5, 6)]


def test_paragraphs_show_where_a_sentence_is_missing():
    draw = random.Random(1)
    paragraphs = [number for number in range(30) for _ in range(draw.randint(1, 4))]
    paragraphs = sorted([*paragraphs, 15, 15])
    lost = paragraphs.index(15)
    english = frame(["Aaa aaa aaa."] * len(paragraphs)).with_columns(paragraph=np.array(paragraphs))
    other = english.with_columns(text=pl.lit("ककक ककक ककक।")).filter(pl.row_index() != lost)
    links = align_many(english, other, assume_translated=True)
    (uneven,) = links.filter(
        pl.col("english_stop") - pl.col("english_start")
        != pl.col("other_stop") - pl.col("other_start")
    )["english_start"]
    assert paragraphs[uneven] == 15


def subtitles(seed, count=300):
    starts = np.cumsum(np.random.default_rng(seed).uniform(1.5, 8, count))
    return frame(["Aaa aaa."] * count).with_columns(
        start=starts, end=starts + 1.2, cue=pl.row_index()
    )


@pytest.mark.parametrize(("rate", "offset", "cut"), [(1, 0, 0), (25 / 24, 40, 0), (1, -3, 20)])
def test_subtitles_are_linked_by_their_times_whatever_the_offset_and_rate(rate, offset, cut):
    cues = subtitles(seed=1)
    late = pl.col("start", "end") * rate + offset + cut * (pl.col("cue") > 200)
    english = cues.filter(pl.col("cue") % 17 != 5)
    other = cues.with_columns(late, text=pl.lit("ककक ककक।")).filter(pl.col("cue") % 13 != 2)
    pairs = pair_texts(align_many(english, other), english, other)
    pairs = pairs.filter(pl.col("score") >= SURE_ENOUGH)
    right = english["cue"].gather(pairs["english_start"]) == other["cue"].gather(
        pairs["other_start"]
    )
    assert right.mean() > 0.97
    assert right.sum() > 245


def test_subtitles_of_different_films_yield_nothing():
    assert sure_pairs(subtitles(1), subtitles(2).with_columns(text=pl.lit("ककक ककक।"))) == []


def test_only_the_documents_that_are_translations_yield_pairs():
    documents = [make_rows(count, seed) for seed, count in enumerate([15, 60, 15, 200, 60, 200])]
    english, other = map(list, zip(*map(sides, documents), strict=True))
    other[2], other[4], other[5] = (sides(make_rows(n, seed=n))[1] for n in (15, 50, 200))
    assert sure_pairs(frame(*english), frame(*other)) == documents[0] + documents[1] + documents[3]
    verdicts = align_many(frame(*english), frame(*other)).unique("document", maintain_order=True)
    assert verdicts["translated"].to_list() == [True, True, False, True, False, False]


def test_a_word_list_learned_from_unrelated_documents_does_not_vouch_for_them():
    for seed in (1, 2):
        assert align(sides(make_rows(80, seed))[0], sides(make_rows(80, seed + 10))[1]) == []


def test_copied_text_is_marked_and_is_no_sign_of_a_translation():
    rows, licence = make_rows(40, seed=1), sides(make_rows(15, seed=2))[0]
    english, other = sides(rows)
    links = align_many(frame(english + licence), frame(other + licence))
    assert links["copied"].to_list() == [False] * 40 + [True] * 15
    assert align(english + licence, sides(make_rows(40, seed=3))[1] + licence) == []
    assert align(english, english) == []


def test_the_order_of_documents_changes_nothing():
    documents = [sides(make_rows(20, seed)) for seed in range(6)]

    def scored(documents):
        english, other = (
            frame(*(d[0][1:] for d in documents)),
            frame(*(d[1][:-2] for d in documents)),
        )
        pairs = pair_texts(align_many(english, other), english, other)
        return sorted(pairs.select("english", "other", "score", "end_score").rows())

    assert scored(documents) == scored(documents[::-1]) != []


def test_the_number_of_threads_changes_nothing(tmp_path):
    english, other = sides(make_rows(150, seed=1))
    english, other = frame(english[3:80], english[80:]), frame(other[:80], other[85:])
    english.write_parquet(tmp_path / "0")
    other.write_parquet(tmp_path / "1")
    code = (
        "import polars as pl; from jodi.alignment import align_many;"
        "align_many(pl.read_parquet('0'), pl.read_parquet('1')).write_parquet('links')"
    )
    environment = {**os.environ, "POLARS_MAX_THREADS": "5"}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert pl.read_parquet(tmp_path / "links").equals(align_many(english, other))


def test_batches_give_the_links_of_one_search(monkeypatch):
    documents = [make_rows(30, seed) for seed in range(8)]
    english, other = (frame(*side) for side in zip(*map(sides, documents), strict=True))
    monkeypatch.setattr("jodi.alignment.passes._SENTENCES_AT_ONCE", 70)
    assert sure_pairs(english, other) == [row for rows in documents for row in rows]


_TEXTS = st.sampled_from(["", " ", "12", "…", "A cat (big).", "बिल्ली १२!", "Cat?", "x " * 300])
_DOCUMENTS = st.lists(st.lists(_TEXTS, max_size=16), max_size=3)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(_DOCUMENTS, _DOCUMENTS, st.booleans(), st.booleans())
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_sentence_is_in_one_link_of_its_own_document(english, other, assumed, with_extras):
    english, other = frame(*english), frame(*other)
    known = None
    if with_extras:
        extras = {"paragraph": pl.row_index() // 2, "start": pl.row_index() * 2.0, "end": 40.0}
        english, other = english.with_columns(**extras), other.with_columns(**extras)
        known = pl.DataFrame([english["text"].head(0), other["text"].head(0).alias("other")])
    links = align_many(english, other, assume_translated=assumed, known=known, passes=2)
    for name, side in (("english", english), ("other", other)):
        rows = links.select("document", row=pl.int_ranges(f"{name}_start", f"{name}_stop"))
        assert rows.explode("row").drop_nulls().rows() == list(
            zip(side["document"], range(side.height), strict=True)
        )
    assert links["score"].is_between(0, 1).all()


def test_the_public_function_returns_every_sentence_with_its_link():
    english, other = sides(make_rows(60, seed=1))
    other[5:7] = [" ".join(other[5:7])]
    del other[-1]
    links = jodi.align_sentences(english, other)
    assert (links[5].english, links[5].other) == (range(5, 7), range(5, 6))
    assert (links[-1].english, len(links[-1].other)) == (range(59, 60), 0)
    assert links[0].score > 0.9
    assert jodi.align_sentences([], []) == []


def test_the_public_function_learns_from_known_pairs():
    english, other = sides(make_rows(4, seed=1))
    links = jodi.align_sentences(english, other, known=make_rows(600, seed=2))
    assert [(list(link.english), list(link.other)) for link in links] == [
        ([n], [n]) for n in range(4)
    ]


@pytest.mark.parametrize("english", ["One text. Not a list.", ["A sentence.", None], [1]])
def test_the_public_function_refuses_what_is_not_a_list_of_sentences(english):
    with pytest.raises(jodi.JodiError, match="a list of sentences"):
        jodi.align_sentences(english, ["एक वाक्य।"])
