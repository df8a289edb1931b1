"""Case marks, and the ways in which training varies its text."""

import re
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import jodi
from jodi.corpus.from_files import build_from_files
from jodi.models.train import train_model
from jodi.text.languages import Language
from jodi_formats.recipe import choose_recipe
from jodi_formats.tokenizer.casing import mark_case, restore_case
from jodi_trainer.data.batches import Sentences
from jodi_trainer.data.substitution import Substituter
from jodi_trainer.data.typing_noise import Typist
from jodi_trainer.models.checkpoint import load_checkpoint
from support import SAMPLE, Built, language, made_up_pairs


@given(st.text("aAbBïÏßẞİıIiǅΣσςкК '1.क", max_size=12))
@example("iPhone McDonald's USA I")
def test_case_marks_lose_nothing(text):
    assert restore_case(mark_case(text)) == text


def test_a_word_has_one_spelling_in_any_case():
    assert mark_case("Tom saw Tom, tom and TOM") == "tom saw tom\x0e, tom and tom\x0f"
    assert mark_case("go", keep_first=False) == mark_case("Go", keep_first=False) == "go"


@pytest.mark.parametrize("rate", [0.1, 0.9])
def test_bpe_dropout_spells_the_same_text_and_repeats(sample_model, sample_corpus, rate):
    vocabulary = load_checkpoint(sample_model).tokenizer.target
    texts = [side for pair in Built.read(sample_corpus).pairs() for side in pair]
    whole, first, second = (Sentences(texts, vocabulary) for _ in range(3))
    for sentences in (first, second):
        sentences.split_pieces(rate, np.random.default_rng(0))
    assert np.array_equal(first.ids, second.ids) and len(first.ids) > len(whole.ids)
    rows = np.split(first.ids, first.starts[1:])
    assert [vocabulary.decode(row.tolist()) for row in rows] == texts


def test_a_swap_makes_a_new_pair_that_is_still_a_translation():
    pairs = made_up_pairs(1500)
    meaning = {e: h for en, hi in pairs for e, h in zip(en.split(), hi.split()[::-1], strict=True)}
    substituter, random = Substituter(*zip(*pairs, strict=True)), Random(0)
    made = {substituter.swap(*pair, random) for pair in pairs[:200]} - set(pairs)
    right = [" ".join(map(meaning.get, en.split()[::-1])) == hi for en, hi in made]
    assert len(made) > 150 and sum(right) > 0.97 * len(made)


def test_made_up_names_and_numbers_are_the_same_on_both_sides():
    pair = "Give Tom 25 at 5", "Ai ha u Tom 25 ha ka san"
    substituter, random = Substituter(*([side] for side in pair)), Random(0)
    made = {substituter.copy(*pair, random) for _ in range(20)}
    assert len(made) > 15
    for source, target in made:
        name, number = re.fullmatch(r"Give ([A-Z][a-z]+) (\d+) at 5", source).groups()
        assert target == f"Ai ha u {name} {number} ha ka san"


def test_a_typist_varies_hinglish_words_and_spares_borrowed_ones():
    typist, random = Typist(language("hinglish").typing_habits), Random(0)
    typed = [typist.retype("Alarm 6:30 nahi.", "No alarm 6:30.", 0.5, random) for _ in range(400)]
    assert {"alarm 6:30 nhi", "Alarm 6:30 nahin.", "Alarm 6:30 nahi"} <= set(typed)
    assert all(text.lower().startswith("alarm 6:30 ") for text in typed)


def test_a_faulty_habit_is_refused():
    row = {"code": "xx", "name": "X", "script": "Latin", "typing_habits": [["(a", "b"]]}
    with pytest.raises(jodi.JodiError, match="has a fault"):
        Language.parse(row, "here")


def test_khasi_reads_the_same_with_or_without_accents_and_is_written_with_them():
    build_from_files([SAMPLE / "en-kha"], "en-kha", Path("c"))
    recipe = choose_recipe("default", {"steps": 120, "width": 64, "validations": 1})
    train_model([Path("c")], "kha-en,en-kha", Path("m"), recipe)
    english, khasi = zip(
        *(p for p in Built.read(Path("c")).pairs("train") if "ï" in p[1]), strict=True
    )
    reader, writer = jodi.Translator("m"), jodi.Translator("m", "en-kha")
    found = reader.translate(khasi)
    assert found == reader.translate([text.replace("ï", "i").replace("ñ", "n") for text in khasi])
    assert set(found) & set(english) and set(writer.translate(english)) & set(khasi)
    with pytest.raises(jodi.JodiError, match="translates kha-en, en-kha, not en-hi"):
        jodi.Translator("m", "en-hi")
