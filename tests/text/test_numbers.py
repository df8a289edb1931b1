import pytest

from jodi.text.numbers import mend_numbers


@pytest.mark.parametrize(
    ("source", "translation", "mended"),
    [
        ("Pay 4721 by 6:45", "6:40 tak 471 do", "6:45 tak 4721 do"),
        ("I have 4721 books", "मेरे पास ४० किताबें हैं", "मेरे पास 4721 किताबें हैं"),
        ("I have 40 books", "मेरे पास ४० किताबें हैं", "मेरे पास ४० किताबें हैं"),
        ("at 7:30", "saadhe 7 baje", "saadhe 7 baje"),
        ("five or 23", "5 ya 24", "5 ya 24"),
        ("1,000 days", "1000 din", "1000 din"),
    ],
)
def test_a_garbled_number_is_put_right_where_there_is_no_doubt(source, translation, mended):
    assert mend_numbers(source, translation) == mended
