import re
import runpy
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.corpus.from_files import build_from_files
from jodi.text.languages import find_pair
from jodi.text.personal import mask
from jodi.text.personal.suspects import find_suspects
from support import ROOT, SHARED, Built, lines, numbered

PHONES = [
    "9876543210", "98765 43210", "98765-43210", "+91 98765 43210", "+91-9876543210", "09876543210",
    "(+91) 98765 43210", "91 98765 43210", "011-23456789", "(011) 2345 6789", "0364 222 1234",
    "+1 (555) 123-4567", "555.123.4567", "987-654-3210", "98-76-54-32-10", "98765/43210",
    "1800-425-1234", "+44 20 7946 0958", "९८७६५४३२१०", "౯౮౭౬౫ ౪౩౨౧౦", "98765.43210", "9876500000",
    "0091 98765 43210", "+91 (0) 98765 43210", "98765 - 43210", "9876 543 210", "020 7946 0958",
    "(987) 654-3210", "+९१ ९८७६५ ४३२१०", "919876543210", "+91-11-23978046", "0 98765 43210",
]  # fmt: skip
EMAILS = [
    "a.volunteer+jodi@example.org", "A_B@Mail.Example.CO.IN", "x@example.xyz", "someone@okbank",
    "someone [at] example [dot] com", "someone at example dot com", "someone @ example . com",
    "someone at gmail.com", "someone @gmail.com", "9876543210@upi", "o'one@example.org",
    "someone @example. com",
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
    assert len(find_suspects(pl.DataFrame({"text": [text]}))) == 1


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
        "The number of voters was 8143567",
        "2019-20 2020-21",
        "Mobile 2019-20 2020-21",
        "45 32 78 12 90",
        "98 76 54 32 10",
        "Mobile 72 85 91 64 78 93",
        "Call me: the scores were 72 85 91 64 78",
        "Marks: 812 745 6390",
        "Sales 71215 98765 43210",
        "26 April 2019 41 215 358",
        "India had 1210854977 people",
        "India had 1210854977 mobile phones",
        "The world has 8045311447 people, and its population was 7888408686",
        "Mobile subscribers rose to 11765432",
        "The call centre took 2345678 calls",
        "ISBN 81-7450-485-0, ISBN 8174504850 or 978-81-7450-485-0",
        "See https://example.org/a/9876543210 or example.com/?id=9876543210 and call",
        "Order no. 9876543210, PNR 8123456789, TXN7876543210, a3f6876543210b7",
        "Registered number 1916230, Report 8/18115/2019",
        "Rs. 9876543210, ₹8876543210 or 7876543210 rupees",
        "From 70000-80000 to 7 654 321 098",
        "Ping 98.76.154.210 or 9876543.210",
        "Card 4111-9876-5432-1011",
        "Case 7123/2019-20, and 65432, 78901",
        "My phone has version 10.0.19041.1234",
        "The phone company serves an area like 92257.51 or so",
        "Phone sales by month: 72 85 91 64 78",
        "@title:window Save as",
    ],
)
def test_left_alone(text):
    assert mask(text) == [text]


def test_a_short_number_counts_when_either_side_speaks_of_calling():
    assert mask("Call 2345678", "2345678 pe lagao") == ["Call [phone]", "[phone] pe lagao"]
    assert mask("It has 2345678 people") == ["It has 2345678 people"]


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Call me on 98765/43210", "Call me on [phone]"),
        ("Send 500 rs 9876543210", "Send 500 rs [phone]"),
        ("9876543210 rs 500 bhejo", "[phone] rs 500 bhejo"),
        ("Send 500 98765 43210", "Send 500 [phone]"),
        ("Flat 12 9876543210 5 baje", "Flat 12 [phone] 5 baje"),
        ("Call 98765 43210 24 hours", "Call [phone] 24 hours"),
        ("Delhi-110001 98765 43210", "Delhi-110001 [phone]"),
        ("9876543210/9123456789", "[phone]/[phone]"),
        ("98765 43210 / 91234 56789", "[phone] / [phone]"),
        ("0364-2221234, 2221235, 2221236 or 2221237", "[phone], [phone], [phone] or [phone]"),
        ("Send 1250075 to 9876543210", "Send 1250075 to [phone]"),
        ("Ravi (9876543210) or (+91 91234 56789)", "Ravi ([phone]) or ([phone])"),
        ("Ravi+919876543210, ravi9123456789", "Ravi[phone], ravi[phone]"),
        ("My number is 9 8 7 6 5 4 3 2 1 0", "My number is [phone]"),
        ("98765,43210 is my number", "[phone] is my number"),
        ("RAVI9876543210_98200-98200-1", "RAVI[phone]_[phone]-1"),
        ("245) 987-654-3210", "245) [phone]"),
        ("Ravi's number is 98 76 54 32 10", "Ravi's number is [phone]"),
        ("Send it to 98 76 54 32 10", "Send it to [phone]"),
        ("Ravi's number is 234-5678", "Ravi's number is [phone]"),
        ("Call me after work tomorrow on 23456789", "Call me after work tomorrow on [phone]"),
        ("9876543210కి పంపు", "[phone]కి పంపు"),
        ("https://wa.me/919876543210", "https://wa.me/[phone]"),
        ("@some_oneदेखें", "@userदेखें"),
    ],
)
def test_only_the_number_goes(text, masked):
    assert mask(text) == [masked]


@pytest.mark.parametrize(
    ("english", "other", "is_phone"),
    [
        ("Call 98 76 54 32 10", "९८ ७६ ५४ ३२ १० लगाओ", True),
        ("Try +91 40 2345 6789", "౪౦ ౨౩౪౫౬౭౮౯ చూడు", True),
        ("Send Rs 500 9876543210", "पाँच सौ रु 9876543210", True),
        ("Try 2345678", "౨౩౪౫౬౭౮ కి ఫోన్ చెయ్యి", True),
        ("8045311447 people live here", "यहाँ ८०४५३११४४७ जन रहते हैं", False),
        ("The number of voters was 8143567", "Voters ka number 8143567 tha", False),
    ],
)
def test_both_sides_are_masked_alike(english, other, is_phone):
    assert ["[phone]" in side for side in mask(english, other)] == [is_phone, is_phone]


@given(st.integers(6 * 10**9, 10**10 - 1), st.sampled_from(["", " ", "-", "/", "."]), st.booleans())
def test_any_mobile_number_goes_from_both_sides(number, gap, has_country_code):
    digits = str(number | 1)
    typed = f"{'+91 ' if has_country_code else ''}{digits[:5]}{gap}{digits[5:]}"
    in_devanagari = digits.translate(str.maketrans("0123456789", "०१२३४५६७८९"))
    assert mask(f"Ask Ravi, {typed}.", f"रवि {in_devanagari}") == [
        "Ask Ravi, [phone].",
        "रवि [phone]",
    ]


@given(st.lists(st.integers(10, 99), min_size=4, max_size=12))
def test_no_list_of_figures_is_masked(figures):
    row = f"Assam {' '.join(map(str, figures))}"
    assert mask(row) == [row]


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
    assert list(manifest.origins) == ["[email].tsv", "[phone].tsv", "[phone].tsv (2)"]
    assert manifest.masked == 15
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


@pytest.mark.shared
@pytest.mark.parametrize("code", ["hi", "te"])
def test_real_text_loses_only_personal_data_and_no_number_in_it_is_missed(code):
    benchmark = runpy.run_path(str(ROOT / "benchmarks/masking.py"))
    patterns = {
        "hi": ["object*/*/*/moses/en-hi.txt.zip", "hugging*/**/iitb*/**/*.parquet"],
        "te": ["object*/*/*/moses/en-te.txt.zip"],
    }
    paths = [path for pattern in patterns[code] for path in (SHARED / "mirror").glob(pattern)]
    rows = benchmark["read_pairs"](paths, find_pair(f"en-{code}"))
    changed = list(benchmark["changed_pairs"](rows))
    # The real phone numbers in the downloads, by their last digits. Each has been read in place.
    personal = re.compile(
        r"@|twitter\.com/|81908|1800117800|1800-180-3333|23978046|2424680|"
        r"9867468149|9474024181|9632776780|685682|819975|2279299"
    )
    assert len(changed) > 20
    assert [lost for _, lost in changed if not all(map(personal.search, lost))] == []
    count, missed, spoilt = benchmark["planted_numbers"](rows)
    assert count > 300 and missed == [] and len(spoilt) <= 2
