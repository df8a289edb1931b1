from random import Random

import pytest

import jodi
from jodi.text.languages import Language
from jodi_trainer.data.augmentation.typing_noise import Typist
from support import language


def test_a_typist_varies_hinglish_words_and_spares_borrowed_ones():
    typist, random = Typist(language("hinglish").typing_habits), Random(0)
    typed = [typist.retype("Alarm 6:30 nahi.", "No alarm 6:30.", 0.5, random) for _ in range(400)]
    assert {"alarm 6:30 nhi", "Alarm 6:30 nahin.", "Alarm 6:30 nahi"} <= set(typed)
    assert all(text.lower().startswith("alarm 6:30 ") for text in typed)


def test_a_faulty_habit_is_refused():
    row = {"code": "xx", "name": "X", "script": "Latin", "typing_habits": [["(a", "b"]]}
    with pytest.raises(jodi.JodiError, match="has a fault"):
        Language.parse(row, "here")
