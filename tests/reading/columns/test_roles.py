"""Rows whose cells are not where the header says."""

import pytest

from reading.examples import HINDI, HINGLISH, reasons, sound
from support import lines, pairs_of


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("English,Hinglish,Remarks", "Come here my friend, the bus is leaving.,Idhar aao dost.,"),
        ("English,Hinglish,Remarks", "Come here my friend, the bus is leaving.,Idhar aao dost."),
        ("English,Hinglish,Remarks", "Come here my friend,the bus is leaving.,Idhar aao dost.,"),
        ("English,Hinglish,Remarks", "Come here.,Idhar aao, mere dost.,"),
        ("English,Hinglish,Remarks", "Come here.,Idhar aao, mere dost."),
        ("English,Hinglish", "Come here my friend, the bus is leaving.,"),
        ("English;Hinglish;Remarks", "Come here my friend; the bus is leaving.;Idhar aao dost.;"),
        ("English|Hinglish|Remarks", "Come here my friend|the bus is leaving.|Idhar aao dost.|"),
        ("English\tHinglish\tRemarks", "Come here my friend\tthe bus is leaving.\tIdhar aao.\t"),
    ],
)
def test_a_stray_separator_is_an_extra_cell(header, row):
    mark = header[7]
    good = mark.join([*HINGLISH[0], ""][: header.count(mark) + 1]) + "\n"
    assert reasons({"x.csv": f"{header}\n{good * 2}{row}\n"}) == {4: "extra_cell"}


@pytest.mark.parametrize(
    "template", ["{},{},\n", "{}, {}, ok\n", '{}, "{}", ok\n', "{},{},ok,\n", "{}, {} ,ok\n"]
)
def test_spaces_and_padding_are_no_stray_separators(template):
    pairs = [("I lost my bag", "Mera bag kho gaya"), ("What is this", "Yeh kya hai")]
    assert sound({"x.csv": "English,Hinglish,Remarks\n" + lines(pairs, template)}) == pairs


def test_row_numbers_without_a_heading():
    assert pairs_of({"x.tsv": '"en"\t"hi"\n' + lines(HINDI, '"1"\t"{}"\t"{}"\n')}) == HINDI
