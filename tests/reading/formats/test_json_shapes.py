"""The shapes that pairs take in JSON."""

import json

import pytest

from jodi import JodiError
from support import pairs_of, read

HELLO, BYE, GO = ("Hello", "नमस्ते"), ("Bye", "अलविदा"), ("Go", "जाओ")


@pytest.mark.parametrize(
    "content",
    [
        {"Hello": "नमस्ते", "Greetings": {"Bye": "अलविदा", "More": {"Go": "जाओ"}}},
        {"Greetings": dict([HELLO, BYE]), "Orders": dict([GO])},
        {"Hello": ["नमस्ते"], "Bye": ["अलविदा"], "Go": "जाओ"},
        {"words": [dict([HELLO]), dict([BYE, GO])]},
        [{"en": "Hello", "hi": "नमस्ते", "see": [{"en": e, "hi": h} for e, h in (BYE, GO)]}],
        [{"topic": "a", "pairs": [{"en": e, "hi": h}]} for e, h in (HELLO, BYE, GO)],
        {"data": [{"en": e, "hi": h} for e, h in (HELLO, BYE)], "last": {"en": "Go", "hi": "जाओ"}},
        {"title": "Ours", **{e: {"en": e, "hi": h} for e, h in (HELLO, BYE, GO)}},
        {"Hello": "नमस्ते", "Others": [dict([BYE]), dict([GO])]},
    ],
)
def test_nested_pairs(content):
    assert pairs_of({"x.json": json.dumps(content)}) == [HELLO, BYE, GO]


def test_a_glossary_may_have_words_that_head_columns():
    words = {"Source": ["स्रोत"], "Text": ["पाठ"], **{f"Page {n}": [f"पन्ना {n}"] for n in range(50)}}
    assert pairs_of({"x.json": json.dumps(words)}) == [(k, v[0]) for k, v in words.items()]


def test_each_of_several_translations_is_a_pair():
    expected = [("Go", "जाओ"), ("Go", "जा"), ("Go", "जाइए"), *[BYE] * 3]
    listed = {"Go": ["जाओ", "जा", "जाइए"], "Bye": ["अलविदा"] * 3}
    records = [{"en": english, "hi": hindi} for english, hindi in listed.items()]
    assert pairs_of({"x.json": json.dumps(listed)}) == expected
    assert pairs_of({"x.json": json.dumps(records)}) == expected


def test_what_stands_beside_json_records_is_named(caplog):
    content = {"data": [{"en": "Go", "hi": "जाओ"}], "Bye": "अलविदा"}
    assert pairs_of({"x.json": json.dumps(content)}) == [GO]
    assert "beside its records, Bye was skipped" in caplog.text
    with pytest.raises(JodiError, match="en has 2, hi has 1"):
        read({"x.json": json.dumps({"en": ["Bye", "Go"], "hi": ["जाओ"]})})
