import random
import re

import polars as pl
import pytest

from jodi.text.stops import split_at_stops

STOPS = [".", "?", "।", ".”"]


@pytest.mark.parametrize("keep_stops", [True, False])
def test_texts_are_split_as_a_pattern_splits_them(keep_stops, monkeypatch):
    monkeypatch.setattr("jodi.text.utf8._ROWS_AT_ONCE", 300)
    draw = random.Random(1)
    texts = ["".join(draw.choices("aत.?।”   ", k=draw.randrange(12))) for _ in range(1000)]
    stop = "|".join(map(re.escape, STOPS))
    expected = [re.sub(f"({stop}) ", r"\1|" if keep_stops else "|", t).split("|") for t in texts]
    assert split_at_stops(pl.Series([*texts, None]), STOPS, keep_stops).to_list() == [
        *expected,
        [""],
    ]


def test_an_empty_column_has_no_lists():
    split = split_at_stops(pl.Series(dtype=pl.String), STOPS, keep_stops=True)
    assert split.is_empty() and split.dtype == pl.List(pl.String)
