import polars as pl
import pytest

from jodi.text.damage import damage_pattern, is_pdf_damaged
from support import language, restored


def is_damaged(text, code):
    return pl.Series([text]).str.contains(damage_pattern(language(code))).item()


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("hi", "यह िकताब", "यह किताब"),
        ("hi", "िमत्र", "मित्र"),
        ("hi", "मेरा िप्रय मािलक िवकिसत िहंदी", "मेरा प्रिय मालिक विकसित हिंदी"),
        ("hi", "मं\u095bिल", "मंज\u093cिल"),
        ("hi", "टिडि्डयों", "टिड्डियों"),
        ("hi", "यह सही हैै, मैंं जँाच", "यह सही है, मैं जाँच"),
        ("hi", "क ाम कर े ज ़ रूर लड ़ ाई", "काम करे ज़रूर लड़ाई"),
        ("te", "ఉండకుండాా ఆవెు బుుతువు", "ఉండకుండా ఆమె ఋతువు"),
        ("en", "ﬁrst ofﬁce, ﬂ oor, beneﬁ t, Suﬁ song", "first office, floor, benefit, Sufi song"),
        ("en", "informaƟon leƩer", "information letter"),
        ("en", "\uf0b7 Wash your hands", "Wash your hands"),
        ("kha", "¨ıa ˜ni", "ïa ñi"),
        ("hi", "२५°से. पर ◌ा है, नंबर ः १, अॅन", "२५°से. पर ◌ा है, नंबरः १, अॅन"),
        ("te", "caféలో Gandhiని", "caféలో Gandhiని"),
    ],
)
def test_what_is_sure_is_repaired_and_kept(code, text, expected):
    assert restored(text, code) == expected
    assert not is_damaged(expected, code)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("hi", "परी(cid:34)ा"),
        ("en", "the (cid:12)rst"),
        ("hi", "Ĥæन कǑठन"),
        ("hi", "परी\ue012ा"),
        ("hi", "सरकार ारा"),  # a first letter is lost, so joining would make one word of two
        ("hi", "लेक िन"),  # the sign may belong to either side
        ("hi", "यह िकताब मित्र की है"),  # only some of the signs are misplaced
        ("hi", "आिथर्क"),
        ("hi", "राष्ट्रीाय"),
        ("hi", "मैं कि सके लि ये जी ता हूँ?"),
        ("hi", "उसने काम ककया"),
        ("te", "బిహార ార్ ఖండ్"),
        ("te", "అక్క డ అం దరూ ఉం ది"),
    ],
)
def test_what_is_not_is_left_as_it_is_and_recognised(code, text):
    assert restored(text, code) == text
    assert is_damaged(text, code)


@pytest.mark.parametrize(("code", "text"), [("hi", "म\x00ने कहा"), ("en", "the of\x02ce")])
def test_a_letter_that_became_a_control_is_not_dropped_in_silence(code, text):
    assert is_damaged(restored(text, code), code)


def test_a_document_is_damaged_when_many_lines_are():
    good, bad = ["यह िकताब है।", ""] * 20, ["परी(cid:34)ा"]
    assert not is_pdf_damaged(good + bad, language("hi"))
    assert is_pdf_damaged(good + bad * 5, language("hi"))


def test_mojibake_that_lost_a_letter_to_a_space_is_not_guessed_at():
    as_latin_1 = "सेटअप करें".encode().decode("latin-1")
    assert restored(as_latin_1, "hi") == "सेटअप करें"
    lost = restored(as_latin_1.replace("\x85", " "), "hi")
    assert is_damaged(lost, "hi") and "ठ" not in lost
    assert restored("ठीक".encode().decode("cp1252").replace("\xa0", " "), "hi") == "ठीक"
