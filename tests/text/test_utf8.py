import re

import polars as pl
from hypothesis import example, given, settings
from hypothesis import strategies as st

from jodi.text.utf8 import count_spaces, fold_ascii

TEXTS = st.lists(st.none() | st.text(" azAZ09@[`{/:\n।॥कइäÄ😀"), max_size=8)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TEXTS)
@example(["A b, ।क", "", None] * 3000)  # more than one batch
@example(["a" * gap + "।" for gap in range(70)] * 2)  # dandas at the edges of the words of bits
def test_bytes_give_what_characters_would(texts):
    column = pl.Series("text", ["sliced off", *texts], dtype=pl.String)[1:]
    folded = [
        text and re.sub("[^A-Za-z0-9\x80-\U0010ffff]|।", "", text).encode().lower().decode()
        for text in texts
    ]
    assert fold_ascii(column).to_list() == folded
    assert count_spaces(column).to_list() == [(text or "").count(" ") for text in texts]
