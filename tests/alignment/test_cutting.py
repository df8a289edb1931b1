import polars as pl
import pytest

from jodi.alignment import learn_word_list
from jodi.alignment.cutting import cut_by_evidence, cut_evenly, split_rows
from jodi.text.languages import SIDES, find_pair
from support import made_up_pairs

CLAUSES = [pair for pair in made_up_pairs(3000) if pair[0].count(" ") > 8]


@pytest.fixture(scope="module")
def word_list():
    return learn_word_list(pl.DataFrame(made_up_pairs(3000), SIDES, orient="row"))


def as_rows(pairs):
    return split_rows(
        pl.DataFrame(pairs, SIDES, orient="row").with_row_index("row"), find_pair("en-hi")
    )


def right_pieces(rows, word_list):
    """The matched pieces without their marks, for rows in which only one clause fits the limit."""
    pieces = cut_by_evidence(as_rows(rows), 14, word_list).filter("is_matched")
    return pieces.select(pl.col(SIDES).str.strip_chars(".;।")).rows()


def test_clauses_in_the_same_order_are_cut(word_list):
    twos = list(zip(CLAUSES[:50], CLAUSES[50:100], strict=True))
    pieces = right_pieces([(f"{a[0]}; {b[0]}.", f"{a[1]}; {b[1]}।") for a, b in twos], word_list)
    assert len(pieces) > 90 and set(pieces) <= set(CLAUSES)


def test_clauses_that_changed_places_give_no_wrong_pair(word_list):
    twos = zip(CLAUSES[:50], CLAUSES[50:100], strict=True)
    pieces = right_pieces([(f"{a[0]}; {b[0]}.", f"{b[1]}; {a[1]}।") for a, b in twos], word_list)
    assert set(pieces) <= set(CLAUSES)


def test_a_sentence_that_one_side_lacks_is_left_out(word_list):
    threes = zip(CLAUSES[:30], CLAUSES[30:60], CLAUSES[60:90], strict=True)
    rows = [(f"{a[0]}. {b[0]}. {c[0]}.", f"{a[1]}। {c[1]}।") for a, b, c in threes]
    pieces = right_pieces(rows, word_list)
    assert len(pieces) > 45 and set(pieces) <= set(CLAUSES)


def test_the_ends_of_a_quotation_are_doubted_if_its_verb_has_moved():
    english = "He said, “The rain has come. The fields are green. We can all go home.”"
    telugu = "అతడు “ఇప్పుడు వర్షం వచ్చింది. పొలాలు పచ్చగా ఉన్నాయి. ఇంటికి వెళ్దాం” అన్నాడు."
    assert cut_evenly(as_rows([(english, telugu)]), 8)["is_matched"].to_list() == [
        False,
        True,
        False,
    ]


def test_equal_counts_are_not_enough_if_the_lengths_disagree():
    english = "He left. She stayed at home all day with the children and their old dog."
    even = (english, "वह गया। वह दिन भर बच्चों और उनके बूढ़े कुत्ते के साथ घर पर रही।")
    uneven = (english, "वह गया और वह दिन भर बच्चों और कुत्ते के साथ घर पर रही। कुत्ता बूढ़ा था।")
    assert cut_evenly(as_rows([even, uneven]), 14)["row"].to_list() == [0, 0]


def test_a_sentence_that_is_too_long_needs_the_aligner_only_if_it_has_clauses():
    english = "She stayed at home all day{} with the children and their dog. He left."
    hindi = "वह दिन भर बच्चों{} और उनके बूढ़े कुत्ते के साथ घर पर रही। वह गया।"
    rows = [(english.format(a), hindi.format(b)) for a, b in (("", ""), (",", ""), (",", ","))]
    assert cut_evenly(as_rows(rows), 8)["row"].to_list() == [0, 0, 1, 1]


def test_an_untranslated_sentence_is_cut_off_a_side_that_has_no_other_pause(word_list):
    twos = zip(CLAUSES[:30], CLAUSES[30:60], strict=True)
    rows = [(f"{a[0]}. {b[0]}.", f"{a[1]}।") for a, b in twos]
    whole = [(f"{a[0]}; {a[0]}.", f"{a[1]}; {a[1]}।") for a in CLAUSES[100:300]]
    assert len(set(right_pieces(rows + whole, word_list)) & set(CLAUSES[:30])) > 15


def test_a_row_without_a_pause_is_left_whole_and_disturbs_no_other(word_list):
    a, b = CLAUSES[:2]
    unbroken = [(f"{a[0]} {b[0]}.", f"{a[1]} {b[1]}।"), (f"{a[0]}; {b[0]}.", f"{a[1]} {b[1]}।")]
    assert right_pieces(unbroken, word_list) == []
    assert right_pieces([*unbroken, (f"{a[0]}; {b[0]}.", f"{a[1]}; {b[1]}।")], word_list) == [a, b]
