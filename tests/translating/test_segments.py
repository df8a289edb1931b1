import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.text.numbers import carry_numbers
from jodi.translating.segments import segment_line
from jodi.translating.sentences import split_sentences, split_to_fit
from support import language

LINK = "https://example.org/a_(b)?c=1&d=2"


@pytest.mark.parametrize(
    ("code", "parted"),
    [
        ("en", "It costs Rs. 2,50,000.|Dr. Rao paid.|Did you?"),
        ("en", "Hello.|I was born in 1990.|So was I.|Mr. A. K. Sen wasn't!"),
        ("en", 'He said "Go."|"Why?" she asked.|Bring pens, ink, etc. and paper.'),
        ("en", "See No. 5 at 9 a.m. in the U.S. Embassy.|I said no.|Pi is 3.14."),
        ("en", f"Read {LINK} now.|Then write to a.b@example.org."),
        ("hinglish", "kal milte hai.|Rs. 50 lana?|ok"),
        ("hi", "डॉ. राव घर गए।|रु. 500 दो।|एम. के. गांधी कौन थे?"),
        ("te", "డా. రావు వచ్చారు.|రూ. 50 ఇవ్వండి."),
    ],
)
def test_sentences(code, parted):
    assert split_sentences(parted.replace("|", " "), language(code)) == parted.split("|")


def test_a_danda_needs_no_space():
    assert split_sentences("वह गया।वह आया।", language("hi")) == ["वह गया।", "वह आया।"]


def test_a_long_sentence_is_cut_at_a_pause():
    parts = split_to_fit("a b c, d e f g h", lambda part: part.count(" ") < 5)
    assert list(parts) == ["a b c,", "d e f g h"]


@pytest.mark.parametrize(
    ("source", "translation", "carried"),
    [
        ("Pay Rs. 2,50,000.", "2,500 दो।", "2,50,000 दो।"),
        ("Come at 10:30.", "आओ।", "आओ 10:30।"),
        ("Three paid 500.", "3 ने 50 दिए।", "3 ने 500 दिए।"),
        ("Give 12.", "१२ दो।", "१२ दो।"),
        ("५ और ५", "5 and", "5 and 5"),
    ],
)
def test_numbers_are_carried(source, translation, carried):
    assert carry_numbers(source, translation) == carried


def through(line, model):
    segments = segment_line(line, language("en"), lambda text: text.count(" ") < 7)
    return " ".join(s.restore(model(s.source) if s.source else "") for s in segments)


def test_a_link_goes_where_the_model_puts_its_number():
    def backwards(source):
        assert source.isascii() and "example" not in source
        return " ".join(source.split()[::-1])

    line = f"- 🎉 read {LINK} with 👨‍👩‍👧 care @user"
    assert through(line, backwards) == f"- 🎉 care with {LINK} read 👨‍👩‍👧 @user"


KEPT = [LINK, "www.example.in", "a.b@example.org", "#खबर", "🇮🇳", "❤️", "👍🏽", "1️⃣", "x" * 150]
KEPT += ["47", "58", "2,50,000", "10:30", "3.14", "₹500", "20%", "+91 98765 43210"]


@given(
    st.lists(st.sampled_from([*KEPT, "word", "Two words.", "and,", "?"]), min_size=1),
    st.sampled_from(["", "कुछ", "क47ख", "9 और 99।", "47 47 58-58"]),
)
def test_whatever_the_model_writes_nothing_is_lost(pieces, written):
    found = through(" ".join(pieces), lambda _: written)
    assert all(found.count(piece) >= pieces.count(piece) for piece in KEPT)


@given(st.lists(st.text("ab.?A1 ", min_size=1)))
def test_a_model_that_copies_gives_back_every_word(words):
    line = " ".join(" ".join(words).split())
    assert through(line, str) == line
