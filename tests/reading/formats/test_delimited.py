"""Separators and quotes in text with a pair on each line."""

import pytest

from reading.examples import sound, table
from support import pairs_of


def test_excel_quotes_a_tabbed_cell_for_its_comma():
    text = '"Yes, I am."\tHaan main hoon.\nHow are you?\tKaise ho?\n'
    assert sound({"x.txt": text})[0] == ("Yes, I am.", "Haan main hoon.")


@pytest.mark.parametrize(
    "template", ['"{}"\t{}\n', '7\t"{}"\t8\t"{}"\n', '"{}"\t"{}"\tCC-BY 2.0\n', '"{}\t{}"\n']
)
def test_quotes_that_no_program_would_write_are_text(template):
    text = template.format("I am here.", "Main yahan hoon.") * 2
    assert "".join(sound({"x.tsv": text})[0]).count('"') == template.count('"')


def test_a_bar_for_a_full_stop_in_a_csv():
    pairs = [("He came.", "वह आया |"), ("He left.", "वह गया|"), ("Go.", "जाओ |")]
    assert pairs_of({"x.csv": table(pair[::-1] for pair in pairs)}) == pairs


def test_a_row_of_nothing_but_bars_is_blank():
    text = "How are you?|Tum kaise ho?|1|\nWhat is this?|Yeh kya hai?|2|\n|||\n"
    assert len(sound({"x.txt": text})) == 2
