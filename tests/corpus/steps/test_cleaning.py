import random
from dataclasses import replace

import polars as pl
import pytest

from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps import cleaning
from jodi.text.languages import find_pair
from support import part

# What masking, the keys and the rules with a screen look for, and near misses.
ODDITIES = (
    "<b> <!-- [[a]] < %s %1 % {name} {{ _Save (&S) & #N/A Err:508 (cid:3) \ufffd \ue000 donÕt ?a "
    "•a काा ि कक चा मौ చి డా ా É İ ǅ Ⅳ ② ² ॰ ॥ । ౿ ₹5 “ ” — … ❤️ 😀 ж 字 क ఇ word Word 5 ५ "
    "a@b.com @asha 9876543210 ९८७६५४३२१० 25.07.2014"
)
WORDS = {
    "en": "the house is near a river",
    "hi": "घर नदी के पास है",
    "te": "ఇల్లు నది దగ్గర ఉంది",
    "kha": "ka ïing ka don hajan ka wah",
    "hinglish": "ghar nadi ke paas hai घर",
}


@pytest.mark.parametrize("code", ["hi", "te", "kha", "hinglish"])
def test_the_screen_clears_no_row_that_a_full_search_would_change(code, monkeypatch):
    draw = random.Random(1)

    def sentence(language):
        words = draw.choices(WORDS[language].split(), k=draw.randint(0, 5))
        words += draw.choices(ODDITIES.split(), k=draw.choice([0, 1, 1, 2]))
        draw.shuffle(words)
        return " ".join(words)

    rows = [(sentence("en"), sentence(code)) for _ in range(1000)]
    parts = [replace(part(rows), mask_personal=True)]
    given = parts, find_pair(f"en-{code}"), CorpusSettings().rules()
    screened = cleaning.clean(*given)
    monkeypatch.setattr(cleaning, "matches", lambda texts, _: pl.Series([True] * len(texts)))
    assert screened.equals(cleaning.clean(*given))
    assert screened["masked"].any()
    assert {"garbled", "markup", "placeholder", "wrong_script", None} <= set(screened["reason"])
