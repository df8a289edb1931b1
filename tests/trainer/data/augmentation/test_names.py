import re
from random import Random

import pytest

from jodi_formats.corpus import Bitext
from jodi_trainer.data.augmentation.names import Renamer
from support import language_rows

LISTED = {"gujral": "गुजराल", "hardy": "हार्डी", "sunita": "सुनीता", "pur": "पुर", "katak": "कटक"}
PAIRS = [
    ("I met Mohan in Delhi.", "मैं दिल्ली में मोहन से मिला।"),
    ("We saw the Station.", "हमने स्टेशन देखा।"),
    *[("The station is near my love.", "स्टेशन मेरे प्यार के पास है।")] * 5,
    *LISTED.items(),
    ("pyaar", "प्यार"),  # listed, but the sentences show that it is an ordinary word
    ("journey", "यात्रा"),  # a translation
]


def renamer(source, target):
    english, hindi = zip(*PAIRS, strict=True)
    sides = {"en": english, "hi": hindi}
    bitext = Bitext(source, target, sides[source], sides[target])
    return Renamer.between_scripts(bitext, language_rows("en", "hi"))


@pytest.mark.parametrize("from_english", [True, False])
def test_a_name_becomes_another_in_both_scripts(from_english):
    order = 1 if from_english else -1
    rename, random = renamer(*("en", "hi")[::order]).rename, Random(0)
    made = {rename(*PAIRS[0][::order], 1, random)[::order] for _ in range(200)}
    single = LISTED | {"mohan": "मोहन", "delhi": "दिल्ली"}
    spelling = single | {a + b: single[a] + single[b] for a in single for b in single}
    spelling |= {str(number): str(number) for number in range(30, 100)}
    drawn = set()
    for english, hindi in made:
        person, place = re.fullmatch(r"I met (\w+) in (\w+)\.", english).groups()
        assert hindi == f"मैं {spelling[place.lower()]} में {spelling[person.lower()]} से मिला।"
        drawn |= {person.lower(), place.lower()}
    assert set(LISTED) < drawn and any(name not in single for name in drawn)


def test_a_listed_name_is_mostly_read_letter_by_letter_and_a_translated_word_never():
    rename, random = renamer("en", "hi").rename, Random(0)
    assert {rename("katak", "कटक", 1, random)[0] for _ in range(30)} == {"katak", "k a t a k"}
    assert {rename("journey", "यात्रा", 1, random)[0] for _ in range(30)} == {"journey"}


def test_a_borrowed_word_in_a_title_is_no_name():
    assert renamer("en", "hi").rename(*PAIRS[1], 1, Random(0)) == PAIRS[1]


def test_sides_in_one_script_need_no_renamer():
    bitext = Bitext("en", "kha", ["I met Tom."], ["Nga ïakynduh ïa u Tom."])
    assert Renamer.between_scripts(bitext, language_rows("en", "kha")) is None
