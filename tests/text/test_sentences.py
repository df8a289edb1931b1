import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jodi.text.sentences import split_column, split_sentences, split_to_fit
from support import language

LINK = "https://example.org/a_(b)?c=1&d=2"


@pytest.mark.parametrize(
    ("code", "parted"),
    [
        ("en", "It costs Rs. 2,50,000.|Dr. Rao paid.|Did you?"),
        ("en", "Hello.|I was born in 1990.|So was I.|Mr. A. K. Sen wasn't!"),
        ("en", 'He said "Go."|"Why?" she asked.|Bring pens, ink, etc. and paper.'),
        ("en", '"Dinner is ready!" Mother said.|He shouted, "Wait!"|Nobody did.'),
        ("en", "See No. 5 at 9 a.m. in the U.S. Embassy.|I said no.|Pi is 3.14."),
        ("en", f"Read {LINK} now.|Then write to a.b@example.org."),
        ("hinglish", "kal milte hai.|Rs. 50 lana?|ok"),
        ("hi", "डॉ. राव घर गए।|रु. 500 दो।|एम. के. गांधी कौन थे?"),
        ("hi", "यह शर्मा प्रा. लि. की दुकान है।|मो. रफ़ी उ.प्र. से नहीं थे.|वह घर गया.|ठीक है."),
        ("hi", '"खाना तैयार है!" माँ ने कहा।|“चलो।” वह बोला।|उसने कहा, "रुको।"|सब रुक गए।'),
        ("en", "He said, ‘Let me live.’ ”|“Is he alive?”|He said, “Yes.”"),
        ("en", "2.1. See Rylands v. Fletcher.|3. It is old (Matt. 5:3)."),
        ("hi", "क्या काम है?”|उसने कहा, “यह लो।”|(निर्ग. 16:18)"),
        ("te", "అతడు “నేను వస్తాను.” అని తన తల్లితో చెప్పాడు.|ఇది పెద్ద గది."),
        ("kha", "Nga leit sha ïew.|Phi kwah aiu?|U Dr. Lyngdoh u wan."),
        ("te", 'డా. రావు వచ్చారు.|రూ. 50 ఇవ్వండి.|అమ్మ "రా!" అని పిలిచింది.'),
    ],
)
def test_sentences(code, parted):
    assert split_sentences(parted.replace("|", " "), language(code)) == parted.split("|")


def test_a_danda_needs_no_space():
    assert split_sentences("वह गया।वह आया।", language("hi")) == ["वह गया।", "वह आया।"]


def test_a_telugu_stop_needs_no_space():
    assert split_sentences("కథలు ఉన్నాయి.పిల్లలు", language("te")) == ["కథలు ఉన్నాయి.", "పిల్లలు"]


@pytest.mark.parametrize(("code", "block"), [("hi", 0x900), ("te", 0xC00)])
@pytest.mark.parametrize("name", ["एफ", "आर", "एक्स्", "डब्ल्यू", "आई", "जेड"])
def test_the_name_of_a_latin_letter_ends_no_sentence(code, block, name):
    line = "".join(chr(ord(letter) - 0x900 + block) for letter in name) + ". Rao"
    assert split_sentences(line, language(code)) == [line]
    assert split_column(pl.Series([line]), language(code)).to_list() == [[line]]


_WORDS = ["Dr", "no", "A", "etc", "went", "Home", "12", "गया", "है", "एम", "प्रा", "వచ్చారు", "అని"]
_GAPS = [" ", " ", ". ", ". ", "? ", "। ", "।", ".", ".” ", "! ’ ", ", “", " (", ".) ", "... "]
_LINES = st.lists(st.tuples(st.sampled_from(_WORDS), st.sampled_from(_GAPS)).map("".join))


@given(st.lists(_LINES.map(lambda words: "".join(words).strip()), min_size=20))
def test_a_column_is_split_as_its_lines_are(lines):
    by_line = [split_sentences(line, language("hi")) for line in lines]
    assert split_column(pl.Series(lines), language("hi")).to_list() == by_line


def test_a_long_sentence_is_cut_at_a_pause():
    parts = split_to_fit("a b c, d e f g h", lambda part: part.count(" ") < 5)
    assert list(parts) == ["a b c,", "d e f g h"]
