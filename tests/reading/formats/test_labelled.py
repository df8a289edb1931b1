"""Text with a labelled side on each line."""

import pytest

from jodi import JodiError
from reading.examples import HINGLISH, reasons, sound
from support import lines, read, workbook


@pytest.mark.parametrize(
    "template",
    [
        "English: {}\nHinglish: {}\n",
        "English: {}\r\nHinglish: {}\r\n\r\n",
        "English: {}\n\nHinglish: {}\n\n",
        "Hinglish : {1}\nENGLISH : {0}\n",
        "12. English - {}\n    Hinglish - {}\n---\n",
        "**English:** {}\n**Hinglish:** {}\n\n",
        "EN: {}\nHI: {}\n",
        "[en] {}\n[hinglish] {}\n",
        "Source: {}\nTarget: {}\n",
        "English:\n{}\nHinglish:\n{}\n\n",
        "English: {}\nHindi: कुछ और\nHinglish: {}\n",
        "Topic: travel\nEnglish: {}\nHinglish: {}\nNote: checked\n",
        "English\t{}\nHinglish\t{}\n",
        'English,"{}"\nHinglish,"{}"\n',
    ],
)
def test_a_side_on_each_line(template):
    assert sound({"x.txt": lines(HINGLISH, template)}) == HINGLISH
    assert sound({"x.txt": "Our sentences\n\n" + lines(HINGLISH, template)}) == HINGLISH


def test_labelled_lines_in_a_sheet():
    rows = [row for en, other in HINGLISH for row in (["English", en], ["Hinglish", other])]
    assert sound({"x.xlsx": workbook(Sheet1=rows)}) == HINGLISH
    assert sound({"x.xlsx": workbook(Sheet1=[[": ".join(row)] for row in rows])}) == HINGLISH


def test_a_lost_line_shifts_no_pair():
    text = lines(HINGLISH * 2, "English: {}\nHinglish: {}\n").splitlines(keepends=True)
    for lost in (2, 3):
        files = {"x.txt": "".join(text[:lost] + text[lost + 1 :])}
        assert sound(files) == [HINGLISH[0], HINGLISH[2], *HINGLISH]
        assert reasons(files) == {3: "missing_cell"}
    with pytest.raises(JodiError, match="line 1 or line 11 has no translation"):
        read({"x.txt": "".join(text[1:])}, "en-hinglish")
    with pytest.raises(JodiError, match="lines 7 and 12 have no translation"):
        read({"x.txt": "".join(text[:6] + text[:5:-1])}, "en-hinglish")
    with pytest.raises(JodiError, match="no translation beside them"):
        read({"x.txt": "".join(text[::2] + text[1::2])}, "en-hinglish")


def test_a_labelled_sentence_may_be_wrapped():
    text = "English: I lost\nmy bag.\nHinglish: Mera bag\nkho gaya.\nNames\n"
    text += lines(HINGLISH[2:], "English: {}\nHinglish: {}\n")
    assert sound({"x.txt": text}) == HINGLISH[::2]
    assert reasons({"x.txt": text}) == {5: "missing_cell"}
