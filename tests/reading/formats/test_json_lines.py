"""The quick reader of JSON Lines, beside the one that reads any JSON."""

import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.reading.files import File
from jodi.reading.formats.json_lines import read_regular_lines
from jodi.reading.formats.json_records import read_any_json
from jodi.text.languages import find_pair

TEXT = st.text(st.sampled_from('a क"\\/\n\t\x01\x7f\u2028😀{}:,1'), max_size=8)
RECORD = st.tuples(TEXT, TEXT | st.none(), st.integers(-99, 10**14), st.booleans())


def as_lines(texts):
    return pl.DataFrame({"text": texts}).with_row_index("line", offset=1)


@given(st.lists(RECORD, min_size=2, max_size=4), st.booleans(), st.booleans())
def test_it_gives_the_same_table(values, is_nested, is_ascii):
    texts = []
    for english, hindi, number, flag in values:
        sides = {"En": english, "hi": hindi}
        record = {"id": number, **({"translation": sides} if is_nested else sides)}
        record |= {"checked": flag, "synthetic": flag, "score": number + 0.5}
        texts += [json.dumps(record, ensure_ascii=is_ascii), *[""] * flag]
    quick = read_regular_lines("x", as_lines(texts))
    plain = read_any_json(File("x", open), as_lines(texts), find_pair("en-hi"))
    assert quick.headings == plain.headings and quick.rows.equals(plain.rows)


@pytest.mark.parametrize(
    "second",
    [
        '{"hi": "b", "en": "a"}',
        '{"en": "a", "hi": ["b", "c"]}',
        '{"en": "a", "hi": 7}',
        '{"en": "a", "hi": "b", "hi": "c"}',
        '{"en": "a", "hi": "b"} {"en": "c", "hi": "d"}',
        '{"en": "a", "hi": "\\ud83d"}',
        '{"en": null, "hi": null}',
        '{"en": "a", "hi": "b"',
    ],
)
def test_it_leaves_a_file_with_another_kind_of_line(second):
    assert read_regular_lines("x", as_lines(['{"en": "a", "hi": "b"}', second])) is None
