from hypothesis import example, given
from hypothesis import strategies as st

from jodi_formats.tokenizer.casing import mark_case, restore_case


@given(st.text("aAbBïÏßẞİıIiǅΣσςкК '1.क", max_size=12))
@example("iPhone McDonald's USA I")
def test_case_marks_lose_nothing(text):
    assert restore_case(mark_case(text)) == text


def test_a_word_has_one_spelling_in_any_case():
    assert mark_case("Tom saw Tom, tom and TOM") == "tom saw tom\x0e, tom and tom\x0f"
    assert mark_case("go", keep_first=False) == mark_case("Go", keep_first=False) == "go"
