"""A name that the model has lost is put back."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from jodi.models.translate.finishing.names import NameCheck
from jodi_formats.corpus import Bitext
from jodi_formats.model_folder import ORDINARY_WORDS, hash_files
from jodi_formats.ordinary_words import read_ordinary_words, record_ordinary_words
from support import language_rows

PAIRS = {
    "hi": [
        ("Monday is here.", "सोमवार आया।"),
        ("I met Ravi.", "मैं रवि से मिला।"),
        ("tanmay", "तन्मय"),
    ],
    "kha": [("Monday is here.", "Ka Sngiba-ar ka la poi."), ("I met Ravi.", "Nga kynduh u Ravi.")],
}


def ordinary_words(code, order=1):
    sides = list(map(list, zip(*PAIRS[code], strict=True)))
    bitext = Bitext(*("en", code)[::order], *sides[::order])
    Path(ORDINARY_WORDS).write_bytes(record_ordinary_words([bitext], language_rows("en", code), {}))
    manifest = SimpleNamespace(hashes=hash_files(Path(), ORDINARY_WORDS))
    return read_ordinary_words(Path(), manifest, bitext.source)


@pytest.fixture
def checked(scripted):
    def make(answers, code, order=1):
        translator = scripted(lambda text: answers.get(text, "x"), "-".join(("en", code)[::order]))
        names = NameCheck(ordinary_words(code, order), translator.source, translator.target)
        translator._drafter = replace(translator._drafter, names=names)
        return translator

    return make


@pytest.mark.parametrize("code", PAIRS)
def test_only_translated_words_are_ordinary(code):
    words = ordinary_words(code)
    assert [w for w in ("Monday", "Met", "Ravi", "Tanmay", "New") if w in words] == [
        "Monday",
        "Met",
    ]


def test_a_lost_name_is_copied_between_latin_scripts(checked):
    answers = {
        "I met Banri Lyngdoh.": "Nga kynduh u Bah.",
        "I met 47.": "Nga kynduh u 47.",
        "I met Ravi.": "Nga kynduh u Ravi.",
        "Monday is here.": "Ka Sngiba-ar ka la poi.",
    }
    translator = checked(answers, "kha")
    assert translator.translate("I met Banri Lyngdoh.") == "Nga kynduh u Banri Lyngdoh."
    for right in ("I met Ravi.", "Monday is here."):
        assert translator.translate(right) == answers[right]


def test_a_lost_name_is_spelt_by_the_model_or_left_alone(checked):
    answers = {
        "I met Suchitra.": "मैं ऐसे मिला।",
        "s u c h i t r a": ["सुचि", "सुचित्रा", "सचित्र"],
        "I met 47.": "मैं 47 से मिला।",
        "I met Harpreet.": "मैं हरप्रीत से मिला।",
        "I met Okonkwo.": "मैं उससे मिला।",
    }
    translator = checked(answers, "hi")
    assert translator.translate("I met Suchitra.") == "मैं सुचित्रा से मिला।"
    for unchanged in ("I met Harpreet.", "I met Okonkwo."):
        assert translator.translate(unchanged) == answers[unchanged]


def test_an_unseen_hindi_word_is_a_name_only_if_the_model_spells_it(checked):
    answers = {
        "मैं तेनकासी से मिला।": "I met.",
        "तेनकासी": "tenkasi",
        "मैं 47 से मिला।": "I met 47.",
        "मैं चित्रकार से मिला।": "I met a painter.",
        "चित्रकार": ["painter", "chitrakar"],
    }
    translator = checked(answers, "hi", order=-1)
    assert translator.translate("मैं तेनकासी से मिला।") == "I met Tenkasi."
    assert translator.translate("मैं चित्रकार से मिला।") == "I met a painter."
