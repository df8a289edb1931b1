import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi_formats.simple_text import TEXT_SETTINGS, simplify, simplify_pairs
from strategies import messy_text


@pytest.mark.parametrize(
    ("sentence", "text", "expected"),
    [
        ("I don’t know, Mr. O-K!", "simple", "i dont know mr o k"),
        ("किताबें १० हैं।", "simple", "किताबें १० हैं"),
        ("किताबें १० हैं।", "simple-no-digits", "किताबें हैं"),
        ("ఫోన్\u200cలో: పుస్తకం 👩\u200d💻", "simple", "ఫోన్\u200cలో పుస్తకం"),
        ("Ïa ÑI, 2 ïing.", "simple-no-digits", "ïa ñi ïing"),
        ("As It Is!", "full", "As It Is!"),
    ],
)
def test_the_text_settings(sentence, text, expected):
    assert simplify(sentence, text) == expected


@given(messy_text, st.sampled_from(TEXT_SETTINGS))
def test_simplifying_twice_changes_nothing(sentence, text):
    assert simplify(simplify(sentence, text), text) == simplify(sentence, text)


def test_simplified_training_pairs_have_1_to_30_words():
    sources, targets = ["a-" * 30, "a-" * 31, "42"], ["क", "ख", "ग"]
    assert simplify_pairs(sources, targets, "simple-no-digits")[1] == ["क"]
