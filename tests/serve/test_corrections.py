"""What the server stores, whatever a client sends."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jodi.corpus.from_files import build_from_files
from jodi.curate.corrections import Corrections
from support import Built, language

KHASI, ENGLISH = "Ym don um ha ka ïing.", "There is no water in the house."
BETTER = "The house has no water."
ASKED = {"q": KHASI, "source": "kha", "target": "en"}
TO_HINDI = {"q": "Come here.", "source": "en", "target": "hi"}
THREE = {**TO_HINDI, "q": "Come here.\n\nSit down.\r\nThank you, friend.\n"}
PAIRS = [("Come here.", "इधर आइए।"), ("Sit down.", "बैठिए।"), ("Thank you, friend.", "शुक्रिया, यार।")]
HINDI = [hindi for _, hindi in PAIRS]


@pytest.fixture
def correct(post):
    return lambda asked, text: post("/corrections", json={**asked, "correction": text})


def test_corrections_are_masked_text_that_a_build_reads(post, to_review):
    typed = [
        ('=Nga leit, "mynta"', "=I go,\nnow"),
        ("- Nga'm tip", "- I don't know"),
        ("Phone ha 98765 43210 mynta", "Call 98765 43210 now"),
    ]
    with ThreadPoolExecutor(3) as clients:
        sent = ({**ASKED, "q": khasi, "correction": english} for khasi, english in typed)
        assert all(a.is_success for a in clients.map(lambda j: post("/corrections", json=j), sent))
    assert post("/corrections", json={**ASKED, "correction": " "}).status_code == 400
    corrections = to_review / "corrections-en-kha.csv"
    assert not re.search(r'(?m)(^|,)"[=+@-]|98765', corrections.read_text())
    build_from_files([corrections], "en-kha", Path("out"))
    assert set(Built.read(Path("out")).pairs()) == {
        ("=I go, now", '=Nga leit, "mynta"'),
        ("- I don't know", "- Nga'm tip"),
        ("Call [phone] now", "Phone ha [phone] mynta"),
    }


def test_a_correction_is_one_row_however_often_it_is_sent(correct, stored):
    forms = [BETTER, BETTER, f" {BETTER}\n", BETTER.replace(" ", "\u00a0 "), f"{BETTER[:-1]} ."]
    assert "already" not in correct(ASKED, BETTER).json()["message"]
    assert "already" in correct({"q": BETTER, "source": "en", "target": "kha"}, KHASI).text
    with ThreadPoolExecutor(5) as clients:
        for answer in clients.map(lambda form: correct(ASKED, form).json(), forms):
            assert answer["success"] and "already saved" in answer["message"]
    assert stored() == [(BETTER, KHASI)]


@pytest.mark.parametrize(
    ("asked", "correction", "reason"),
    [
        (ASKED, ENGLISH, "unchanged"),
        (ASKED, f" {ENGLISH.replace(' ', '  ')[:-1]} .\u200b\n", "unchanged"),
        ({**ASKED, "translatedText": "Something else"}, ENGLISH, "unchanged"),
        ({**ASKED, "translatedText": "An older model's."}, "An older model's. ", "unchanged"),
        (ASKED, KHASI, "a copy"),
        (ASKED, "ym don um ha ka iing", "a copy"),
        (ASKED, "?!", "no words"),
        (ASKED, "word " * 240, "at most 1,000 characters"),
        ({**ASKED, "q": "um " * 400}, BETTER, "at most 1,000 characters"),
        ({**ASKED, "source": "auto"}, BETTER, "Name the text's language"),
        (TO_HINDI, "Idhar aao.", "not in Hindi (Devanagari letters)"),
        (TO_HINDI, "ఇక్కడికి రా.", "not in Hindi"),
        ({**TO_HINDI, "q": "मैं अभी bus से आ रहा हूँ।"}, "मैं बस से आ रहा हूँ।", "not in English"),
        (THREE, " ".join(HINDI), "has 3 lines, and the correction has 1"),
        (THREE, "\n".join([*HINDI, "और"]), "has 3 lines, and the correction has 4"),
        ({**THREE, "translatedText": "एक\nदो\nतीन"}, "दो\nतीन\nचार", "order of the text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_correction_is_refused_with_the_reason(
    correct, stored, asked, correction, reason
):
    answer = correct(asked, correction)
    assert answer.status_code == 400 and reason in answer.json()["error"]
    assert not stored()


def test_punctuation_and_accents_are_worth_correcting(correct, stored):
    correct(ASKED, ENGLISH.replace(".", "!"))
    for khasi in ("Nga ieid ia phi.", "Nga ieid ïa phi."):
        correct({"q": "I adore you.", "source": "en", "target": "kha"}, khasi)
    assert len(stored()) == 3


def test_each_corrected_line_is_a_row(post, correct, stored):
    machine = post("/translate", json=THREE).json()["translatedText"].split("\n")
    answer = correct(THREE, "\n".join([HINDI[0], machine[2], "Thank you friend"])).json()
    assert stored() == PAIRS[:1] and not answer["complete"]
    assert re.search("1 of the 3 lines.*Line 2 .*unchanged.*Line 3 .*copy", answer["message"])
    assert correct(THREE, "\n".join(HINDI)).json()["complete"]
    assert stored() == PAIRS


def test_the_limit_is_for_a_line_not_for_the_whole(correct, stored):
    pairs = [
        (f"This is page {n} of the long book.", f"यह लंबी किताब का पन्ना {n} है।") for n in range(40)
    ]
    english, hindi = map("\n".join, zip(*pairs, strict=True))
    assert len(hindi) > 1000 and correct({**TO_HINDI, "q": english}, hindi).is_success
    assert stored() == pairs


@pytest.mark.parametrize(
    "earlier",
    [
        f'\ufeff"English","Khasi"\r\n"\'=A","\'=B"\r\n"{BETTER}","{KHASI}"\r\n',  # from 0.4.0
        f"English,Khasi,Note\n{BETTER},{KHASI},good",  # as a maintainer saved it
    ],
)
def test_an_earlier_file_is_added_to(correct, to_review, earlier):
    (path := to_review / "corrections-en-kha.csv").write_bytes(earlier.encode())
    assert "already" in correct(ASKED, BETTER).text
    assert correct(ASKED, "We have no water.").is_success
    assert path.read_bytes().decode() == f'{earlier.rstrip()}\r\n"We have no water.","{KHASI}"\r\n'


@pytest.mark.parametrize(
    "content",
    [
        "English,Khasi\nhouse,ïing".encode("cp1252"),
        b"English;Khasi\nwater;um",
        b"Khasi,English\num,water",
        b'English,Khasi\n"water,um',
    ],
)
def test_a_file_that_a_new_row_would_spoil_is_left_alone(correct, to_review, content):
    (path := to_review / "corrections-en-kha.csv").write_bytes(content)
    assert "move it away" in correct(ASKED, BETTER).json()["error"]
    assert path.read_bytes() == content


LANGUAGES = language("kha"), language("en")
CELLS = st.text("ab\"',=-@;ï", min_size=1, max_size=5)


@settings(max_examples=25)
@given(pairs=st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5))
def test_any_stored_pair_is_known_again(tmp_path_factory, pairs):
    corrections = Corrections(folder := tmp_path_factory.mktemp("corrections"))
    assert corrections.add(*LANGUAGES, pairs)[0]
    content = (folder / "corrections-en-kha.csv").read_bytes()
    assert not any(corrections.add(*LANGUAGES, pairs[::-1]))
    assert (folder / "corrections-en-kha.csv").read_bytes() == content
