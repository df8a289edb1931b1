"""Which two columns hold the sentences."""

from reading.examples import PLAIN, WORDS, sound, table
from support import lines


def test_remarks_in_whole_sentences_are_not_taken_for_the_english():
    remarks = [english for english, _ in PLAIN[7:] + PLAIN[:7]]
    rows = [[remark, *pair] for remark, pair in zip(remarks, PLAIN, strict=True)]
    assert sound({"x.csv": table(rows)}) == PLAIN


def test_a_heading_or_the_option_settles_a_word_list():
    assert sound({"x.tsv": lines(WORDS, "{1}\t{0}\n")}, columns=(2, 1)) == WORDS
    assert sound({"x.tsv": "Hinglish\tEnglish\n" + lines(WORDS, "{1}\t{0}\n")}) == WORDS
