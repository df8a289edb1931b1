"""Numbers, bullets and labels before a sentence."""

import pytest

from support import lines, pairs_of, sample_pairs


def test_numbers_go_however_few_lines_have_them():
    pairs = sample_pairs("en-hi")[:260]
    for count in (1, 200):
        numbered = "".join(f"{n}. {a}\t{b}\n" for n, (a, b) in enumerate(pairs[:count], 1))
        assert pairs_of({"x.tsv": numbered + lines(pairs[count:])}) == pairs


@pytest.mark.parametrize(
    "pair",
    [
        ("1984. What a year.", "क्या साल था १९८४।"),
        ("3.5 kg of rice", "साढ़े तीन किलो चावल"),
        ("3. 5 kg of rice", "साढ़े तीन किलो चावल"),
        ("4. The court may stay it.", "4. न्यायालय इसे रोक सकता है।"),
        ("1. Aims", "१- उद्देश्य"),
        ("- Come in.", "– अंदर आओ।"),
        ("- 5 degrees", "शून्य से 5 डिग्री नीचे"),
        ("* Sale * today", "आज सेल"),
        ("Hindi: the language of songs", "हिन्दी : गानों की भाषा"),
        ("English: a hard subject", "अंग्रेज़ी: एक कठिन विषय"),
    ],
)
def test_what_only_looks_like_a_prefix_stays(pair):
    assert pairs_of({"x.tsv": lines([pair, ("7. Go.", "जाओ।")])}) == [pair, ("Go.", "जाओ।")]
