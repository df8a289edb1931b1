import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.alignment.sounds import sound_key
from jodi.alignment.words import find_words
from jodi_formats import sounds


def keys(*words):
    return pl.select(sound_key(pl.lit(pl.Series(words)))).to_series().to_list()


@pytest.mark.parametrize(
    "spellings",
    [
        ("delhi", "दिल्ली", "ఢిల్లీ", "দিল্লি"),
        ("mumbai", "मुंबई", "ముంబై", "મુંબઈ"),
        ("technology", "टेक्नोलॉजी", "టెక్నాలజీ"),
        ("station", "स्टेशन", "స్టేషన్"),
        ("krishna", "कृष्ण", "కృష్ణ", "ಕೃಷ್ಣ"),
        ("assam", "असम", "అస్సాం"),
        ("taxi", "टैक्सी"),
        ("expedition", "expédition"),
    ],
)
def test_a_word_has_one_key_in_every_script(spellings):
    assert len(set(keys(*spellings))) == 1


def test_different_words_have_different_keys():
    assert len(set(keys("tata", "tea", "delhi", "dal lake", "mumbai", "madras"))) == 6


def test_a_number_is_one_word_in_any_digits_and_grouping():
    words = find_words(pl.Series(["150,000 07", "१,५०,००० ७", "౧౫౦౦౦౦ ౦౭"]))
    assert words.stems.gather(words.stem).to_list() == ["150000", "7"] * 3


@given(st.lists(st.text("abceghinoqrtuwxéकछंत्रपिజంు్", max_size=9), min_size=1, max_size=20))
def test_the_trainer_gives_a_word_the_same_key(words):
    assert list(map(sounds.sound_key, words)) == keys(*words)
