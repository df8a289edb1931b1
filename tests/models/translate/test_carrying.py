"""What a model cannot spell comes out whole and once, near the words that it belongs to."""

import logging
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

LINK = "https://example.org/a_(b)?c=1&amp;d=2"
ITEMS = [
    *("-5", "-3.5%", ".5", "5–12", "½", "1½", "±2", "20 °C", "10 km/h", "3 × 4", "500mg", "10²"),
    *("₹500", "500€", "Rs. 499", "$5k", "US$ 2,500", "-$20", "Rs.500/-"),
    *("(011) 2345 6789", "98765-43210", "+91 98765 43210", "9876543210", "1800-180-1551"),
    *(
        "AB12CD",
        "B12",
        "MH-12-AB-1234",
        "COVID-19",
        "x7k9p",
        "v2.1.3",
        "192.168.1.1",
        "example.de",
        "my_file.pdf",
        "C++",
    ),
    *("youtu.be/aB3x", "bit.ly/3xYz", "Example.COM/a", "https://example.org/Chai_(drink)", LINK),
    *("www.example.in", "a.b@example.org", "@ravi_k", "#खबर", "[phone]", "北京", "Acme™"),
    *("{name}", "{{ user.name }}", "%1$s", "%d", "%zu", "%-e", "%(count)s", "${HOME}", "&lt;b&gt;"),
    *("`a  = b`", '<img src="a.png" alt="Hi. There">', "<code>x. Y</code>", "<b>₹5</b>"),
]


def backwards(source):
    return " ".join(source.rstrip(".").split()[::-1])


@pytest.mark.parametrize("item", ITEMS)
def test_an_item_goes_where_the_model_puts_its_stand_in(scripted, item):
    translator = scripted(backwards)
    assert translator.translate(f"see {item} with care") == f"care with {item} see"
    assert translator.translate(f"then see {item}.") == f"{item} see then"
    assert translator.sources == ["see 47 with care", "then see 47."]


@pytest.mark.parametrize(
    "text",
    [
        *("We met at 9PM on the 3rd, in the 1990s.", "main 2moro aaunga, gr8 b4 u", "a * b * c"),
        *("He is here.Then he left, and/or came.", "Apollo-11 flew in 1969 - a first", "5 k baad"),
        *(
            "see [this] and x < y",
            "100 per cent of 2,50,000",
            "on 12-03-2001 at 10:30",
            "Mi_nimize",
        ),
    ],
)
def test_plain_text_reaches_the_model_as_it_is(scripted, text):
    translator = scripted(str)
    assert translator.translate(text) == text and translator.sources == [text]


@pytest.mark.parametrize(
    ("direction", "source", "written", "carried"),
    [
        ("en-hi", "Price:₹500", "मूल्य:47", "मूल्य: ₹500"),
        ("en-hi", "They gave ₹1.5 crore.", "उन्होंने 47 दिए।", "उन्होंने ₹1.5 करोड़ दिए।"),
        ("en-hi", "It is $2 to 3 million.", "यह 47 से 58 है।", "यह $2 से 3 मिलियन है।"),
        ("hi-en", "कीमत ₹२,५०० है।", "It costs 47.", "It costs ₹2,500."),
        ("hi-en", "रु. 2 लाख दो।", "Give 47.", "Give ₹2 lakh."),
        ("en-hi", "Pay $5 now.", "अभी 47 करोड़ रुपये दो।", "अभी $5 दो।"),
        ("en-hi", "It is -5 percent.", "यह 47 प्रतिशत है।", "यह -5 प्रतिशत है।"),
        ("en-hi", "Take B12 now.", "अभी ४७ लो 47।", "अभी B12 लो।"),
        ("en-hi", "Take B12 now.", "अभी 74 लो।", "अभी B12 लो।"),
        ("en-te", "See bit.ly/3x now.", "47లో చూడు.", "bit.ly/3x లో చూడు."),
        ("en-hi", "forty-seven of {n} came", "58 में से 47 आए", "{n} में से 47 आए"),
    ],
)
def test_amounts_and_what_the_model_does_to_a_stand_in(
    scripted, direction, source, written, carried
):
    assert scripted(written, direction).translate(source) == carried


TWINS = {"Please": "कृपया", "click": "क्लिक", "here": "यहाँ", "vitamin": "विटामिन"}


def by_twins(source):
    if source.startswith("Please click here"):
        return "कृपया यहाँ क्लिक करें।"
    return " ".join(TWINS.get(word, word) for word in source.split())


def test_an_item_that_the_model_drops_goes_beside_its_neighbour(scripted):
    translator = scripted("रोज़ विटामिन ज़रूर लो।", twins=TWINS)
    assert translator.translate("Take vitamin B12 daily.") == "रोज़ विटामिन B12 ज़रूर लो।"


@pytest.mark.parametrize(
    ("source", "marked"),
    [
        (
            '<b>Please</b> click <a href="https://example.org/a">here</a>',
            '<b>कृपया</b> <a href="https://example.org/a">यहाँ</a> क्लिक करें।',
        ),
        ("Please **click _here_**.", "कृपया **_यहाँ_ क्लिक** करें।"),
        ("Please click [here](https://x.org/a_(b)).", "कृपया [यहाँ](https://x.org/a_(b)) क्लिक करें।"),
        ("<p><i> Please </i> click here</p>", "<p><i>कृपया</i> यहाँ क्लिक करें।</p>"),
        ("> ~~Please click here.~~", "> ~~कृपया यहाँ क्लिक करें।~~"),
        ("<b>Please. click</b> here<br>here", "<b>Please. क्लिक</b> यहाँ<br>यहाँ"),
        ("| Please | `a|b` here |", "| कृपया | `a|b` यहाँ |"),
    ],
)
def test_marks_go_round_the_right_words(scripted, source, marked):
    assert scripted(by_twins, twins=TWINS).translate(source) == marked


def test_marked_words_that_the_translation_lacks_are_translated_alone(scripted):
    translator = scripted(lambda source: by_twins(source.removeprefix("Please ")), twins=TWINS)
    assert translator.translate("<b>Please</b> click") == "<b>कृपया</b> क्लिक"


def test_debris_is_repaired_and_a_link_is_found_within_a_word(scripted):
    translator = scripted(backwards)
    assert (
        translator.translate("bad_x000D_ newshttps://a.org/x now") == "now https://a.org/x news bad"
    )


def test_emoji_and_last_links_stay_at_the_ends(scripted):
    line = f"- 🎉 read {LINK} with 👨‍👩‍👧 care @user"
    assert scripted(backwards).translate(line) == f"- 🎉 care with {LINK} read 👨‍👩‍👧 @user"


def test_another_script_is_romanised_or_left_with_a_message(scripted, caplog):
    translator = scripted(str, "hinglish-en")
    with caplog.at_level(logging.WARNING, "jodi"):
        found = translator.translate(["मुझे कल 7 बजे जगाना।", "ఇది పుస్తకం", "kal aana"])
    assert found == ["mujhe kal 7 baje jagana.", "ఇది పుస్తకం", "kal aana"]
    assert "was romanised" in caplog.text and "left as it is" in caplog.text
    assert translator.script_notice("kal aana") is None
    assert scripted("nonsense", "hi-en").translate("mera naam") == "mera naam"


KEPT = [LINK, "www.example.in", "a.b@example.org", "#खबर", "🇮🇳", "❤️", "👍🏽", "1️⃣", "x" * 150]
KEPT += ["₹500", "20%", "AB12CD", "{name}", "%1$s", "-3.5°"]
FIGURES = ["47", "58", "2,50,000", "10:30", "3.14"]
WRITTEN = ["", "कुछ", "क47ख", "9 और 99।", "47 47 58-58", "$47 लाख, 69%", "एक दो तीन चार पाँच"]


@given(
    pieces=st.lists(st.sampled_from([*KEPT, *FIGURES, "word", "Two words.", "and,", "?"])),
    written=st.sampled_from(WRITTEN),
)
def test_whatever_the_model_writes_each_item_comes_out_once(scripted, pieces, written):
    found = scripted(written).translate(" and ".join(pieces))
    assert [found.count(item) for item in KEPT] == [pieces.count(item) for item in KEPT]
    assert all(figure in found for figure in FIGURES if figure in pieces)


def element(children):
    return st.builds("<{0}>{1}</{0}>".format, st.sampled_from(["b", "i", "a", "p"]), children)


MARKED = st.recursive(
    st.sampled_from(["Please", "click here", "Go. Now", "{n}", "7", "<br/>", "😀", " "]),
    lambda inner: element(inner) | st.lists(inner, min_size=1, max_size=3).map(" ".join),
)


@given(source=MARKED, write=st.sampled_from([by_twins, backwards, *WRITTEN]))
def test_whatever_the_model_writes_tags_stay_well_nested(scripted, source, write):
    def parents(text):
        root = ElementTree.fromstring(f"<r>{text}</r>")
        return sorted((parent.tag, child.tag) for parent in root.iter() for child in parent)

    assert parents(scripted(write, twins=TWINS).translate(source)) == parents(source)


@given(words=st.lists(st.text("ab.?A1 ", min_size=1)))
def test_a_model_that_copies_gives_back_every_word(scripted, words):
    line = " ".join(" ".join(words).split())
    assert re.sub(" ", "", scripted(str).translate(line)) == line.replace(" ", "")
