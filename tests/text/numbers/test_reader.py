from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.text.languages import Language, with_current_words
from jodi.text.numbers import NumberWords, ascii_digits, read_numbers
from jodi_formats.errors import JodiError


def numbers_in(text, code):
    return read_numbers(text, NumberWords(with_current_words({"code": code})))


@pytest.mark.parametrize(
    ("code", "text", "values"),
    [
        ("en", "Rs. 2,50,000.75 for 12", "250000.75 12"),
        ("en", "2 million, 5k and 1.2 lakh crore", "2000000 5000 1200000000000"),
        ("en", "two hundred and fifty thousand or twenty-five", "250000 25"),
        ("en", "two and a half million, or half a million", "2500000 500000"),
        ("en", "23 million a year", "23000000"),
        ("en", "half past ten or 10:45", "10.5 10.75"),
        ("en", "you may march 2moro", ""),
        ("hi", "१ लाख २० हज़ार, 20 हजार और पांच सौ", "120000 20000 500"),
        ("hi", "डेढ़ लाख, सवा करोड़, साढ़े तीन सौ, पौने 11", "150000 12500000 350 10.75"),
        ("hi", "पहले करोड़ों लोगों को पानी दो, डॉ० राव", ""),
        ("te", "ఇరవై ఐదు లక్షల మంది, 2019లో", "2500000 2019"),
        ("te", "ప్రప౦చ౦ ౦దున", ""),  # the digit zero, typed for the nasal sign
        ("kha", "arphew lai bad lai spah", "23 300"),
        ("hinglish", "dhai hazaar, saade 5 ya 6 : 30, ten lakh", "2500 5.5 6.5 1000000"),
    ],
)
def test_numbers_are_read_as_values(code, text, values):
    sure = [number.values[0] for number in numbers_in(text, code) if number.is_sure]
    assert sure == list(map(Decimal, values.split()))


def test_only_digits_that_are_numbers_become_ascii():
    assert ascii_digits("₹२,५०० और ౨౦, ప్రప౦చ౦, डॉ० राव") == "₹2,500 और 20, ప్రప౦చ౦, डॉ० राव"


PIECES = ["1", "20", "१२", "0", "10:30", "half past", "lakh", "hundred", "and", "a", "twenty", "k"]


@given(st.lists(st.sampled_from([*PIECES, *" -/.,:–", " ", " "]), max_size=14))
def test_numbers_never_overlap_and_hold_their_parts(pieces):
    text, done = "".join(pieces), 0
    for number in numbers_in(text, "en"):
        assert done <= number.start < number.end <= len(text)
        assert all(number.start <= p.start < p.end <= number.end for p in number.with_parts())
        done = number.end


def test_a_new_language_brings_its_number_words_as_a_row():
    row = {"code": "ta", "name": "Tamil", "script": "Tamil", "scales": {100000: "லட்ச*"}}
    (number,) = read_numbers("20 லட்சம்", NumberWords(with_current_words(row)))
    assert number.values == (2_000_000,)


def test_a_scripts_name_may_have_spaces_and_a_wrong_one_is_named():
    row = {"code": "mni", "name": "Manipuri", "script": "Meetei Mayek"}
    assert Language.parse(row, "params.yaml").script == "Meetei_Mayek"
    with pytest.raises(JodiError, match=r"'Meitei \(new\)' is not a Unicode script"):
        Language.parse({**row, "script": "Meitei (new)"}, "params.yaml")
