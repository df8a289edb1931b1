"""Headers, and files that were joined."""

import pytest

from jodi import JodiError
from reading.examples import HINGLISH, PAIRS, reasons, sound, table
from support import lines, read, sample_pairs


def test_a_row_above_the_header_does_not_vanish():
    rows = read({"x.csv": table([PAIRS[0], ("English", "Hinglish"), *PAIRS[1:]])}, "en-hinglish")
    assert rows[0] == (1, *PAIRS[0], "header")


@pytest.mark.parametrize(
    ("first", "second", "template"),
    [
        ("English\tHinglish\n", "Hinglish\tEnglish\n", "{1}\t{0}\n"),
        ("", "\ufeffHINGLISH \ten\n", "{1}\t{0}\n"),
        ("English\tHinglish\n", "No.\tHinglish text\tEnglish text\tSpeaker\n", "7\t{1}\t{0}\tA\n"),
        ("source\ttarget\n", "target\tsource\n", "{1}\t{0}\n"),
    ],
)
def test_each_part_of_joined_files_has_its_own_header(first, second, template):
    pairs = sample_pairs("en-hinglish")
    text = first + lines(pairs[:100]) + second + lines(pairs[100:], template)
    assert sound({"x.tsv": text + "English\tHinglish\n" + lines(HINGLISH)}) == [
        *sound({"x.tsv": lines(pairs)}),
        *HINGLISH,
    ]


def test_a_joined_part_in_another_language_is_rejected():
    text = lines([("English", "Hinglish"), *HINGLISH, ("English", "Khasi"), ("Eat.", "Bam.")])
    assert reasons({"x.tsv": text}) == {5: "header", 6: "other_pair"}


def test_joined_files_that_nothing_tells_apart_are_refused():
    pairs = [pair for pair in sample_pairs("en-hinglish") if "," not in "".join(pair)]
    with pytest.raises(JodiError, match="some rows have English first"):
        read({"x.tsv": lines(pairs) + lines(pairs[:40], "{1}\t{0}\n")}, "en-hinglish")
    with pytest.raises(JodiError, match="a tab separates its sides"):
        read({"x.txt": lines(pairs, "{},{}\n") + lines(pairs[:40])}, "en-hinglish")
