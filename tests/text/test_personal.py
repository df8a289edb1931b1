from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.commands.build import build_from_files
from jodi.text.personal import MAY_BE_PERSONAL, mask
from support import Built, lines, numbered

PHONES = [
    "9876543210", "98765 43210", "98765-43210", "+91 98765 43210", "+91-9876543210", "09876543210",
    "(+91) 98765 43210", "91 98765 43210", "011-23456789", "(011) 2345 6789", "0364 222 1234",
    "+1 (555) 123-4567", "555.123.4567", "987-654-3210", "98-76-54-32-10", "9 8 7 6 5 4 3 2 1 0",
    "1800-425-1234", "+44 20 7946 0958", "९८७६५४३२१०", "౯౮౭౬౫ ౪౩౨౧౦", "98765.43210", "9876500000",
]  # fmt: skip
EMAILS = [
    "a.volunteer+jodi@example.org", "A_B@Mail.Example.CO.IN", "x@example.xyz", "someone@okbank",
    "someone [at] example [dot] com", "someone at example dot com", "someone @ example . com",
    "someone at gmail.com", "someone @gmail.com", "9876543210@upi", "o'one@example.org",
]  # fmt: skip
HANDLES = ["@some_one", "@some.one99", "@9gag", "@user_17", "@कोई", "＠someone"]


@pytest.mark.parametrize(
    ("found", "placeholder"),
    [(x, "[phone]") for x in PHONES]
    + [(x, "[email]") for x in EMAILS]
    + [(x, "@user") for x in HANDLES],
)
@pytest.mark.parametrize("sentence", ["{}", "Try {}.", "At 10:30, on 12/03/2024: {}, for Rs. 500"])
def test_masked(found, placeholder, sentence):
    text = sentence.format(found)
    assert mask(text) == [sentence.format(placeholder)]
    assert pl.Series([text]).str.contains(MAY_BE_PERSONAL).all()


@pytest.mark.parametrize(
    "text",
    [
        "It costs Rs. 2,50,000.",
        "Call me about the ₹12500000 flat.",
        "Pay 1234567890 rupees, or 9999999999/-",
        "Call on 12-03-2024 10:30 or 2024-03-12 10.30 am",
        "Phone bills for 01.02.2024 - 15.02.2024",
        "Call on 12 - 03 - 2024 or 12 03 2024",
        "In 1947 1950 1962 and 2019-2020",
        "Between 12000-15000 of 1400000000 people",
        "Count 1 2 3 4 5 6 7 8 9 10",
        "Pi is 3.14159265358",
        "PIN 793001, train 12345, ISBN 978-0-12-345678-9",
        "Meet @5pm, @ home, @10:30; 2 kg @Rs.40 or @40",
        "Look at example.com, @user and [phone]",
    ],
)
def test_left_alone(text):
    assert mask(text) == [text]


def test_a_short_number_counts_when_either_side_speaks_of_calling():
    assert mask("Call 2345678", "2345678 pe lagao") == ["Call [phone]", "[phone] pe lagao"]
    assert mask("It has 2345678 people") == ["It has 2345678 people"]


def test_a_profile_link_loses_its_name():
    assert mask("See instagram.com/some.one now") == ["See instagram.com/user now"]


@given(st.lists(st.sampled_from([*PHONES, *EMAILS, *HANDLES, "hello", "Rs. 5", "है"]), max_size=5))
def test_masking_twice_changes_nothing(pieces):
    once = mask(", ".join(pieces))
    assert mask(*once) == once


def test_nothing_personal_reaches_any_file_of_a_corpus():
    secret = "98765\u200b43210 or some.one&#64;example.org or @some_one"
    rows = [
        (f"Please try {secret}", f"कृपया {secret} पर कोशिश करें"),
        (f"<b>{secret}</b>", "क"),
        (secret, secret),
    ]
    Path("in").mkdir()
    for name in ("9876543210.tsv", "9123456789.tsv", "some.one@example.org.tsv"):
        Path("in", name).write_text(lines(numbered(40) + rows) + f"{secret}\na\tb\t{secret}\n")
    manifest = build_from_files([Path("in")], "en-hi", Path("out"), contributions={"score": True})
    assert list(manifest["origins"]) == ["[email].tsv", "[phone].tsv", "[phone].tsv (2)"]
    assert manifest["masked"] == 15
    for path in Path("out").iterdir():
        text = pl.read_parquet(path).write_csv() if path.suffix == ".parquet" else path.read_text()
        assert not any(piece in text for piece in ("43210", "56789", "some.one", "some_one")), path
    kept = [english for english, _ in Built.read(Path("out")).pairs()]
    assert "Please try [phone] or [email] or @user" in kept


def test_masking_can_be_switched_off():
    pair = ("Write to a@example.org", "a@example.org पर लिखो")
    Path("x.tsv").write_text(lines([*numbered(20), pair]))
    build_from_files([Path("x.tsv")], "en-hi", Path("out"), contributions={"mask_personal": False})
    assert pair in Built.read(Path("out")).pairs()
