from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jodi
from jodi.corpus.build import build_corpus
from jodi.corpus.combine import combine
from jodi.corpus.diff import diff_corpora
from jodi.corpus.from_files import build_from_files
from jodi.corpus.settings import CorpusSettings
from jodi.text.languages import find_pair
from jodi_formats.corpus import Corpus
from support import Built, lines, numbered, part


def telugu(numbers):
    return [(f"this is page {n}", f"ఇది పేజీ {n}") for n in numbers]


def make(name, pair, *parts, **settings):
    build_corpus(list(parts), find_pair(pair), CorpusSettings(**settings), Path(name))
    return Path(name)


def test_corpora_of_one_pair_do_not_train_on_each_others_tests():
    rows, test = Path("x.tsv"), Path("test.tsv")
    rows.write_text(lines(numbered(200)))
    test.write_text(lines(numbered(20)))
    build_from_files([rows], "en-hi", Path("a"))
    build_from_files([rows], "en-hi", Path("b"), test=[test])
    manifest = combine([Path("a"), Path("b")], Path("both"))
    a, b, both = (Built.read(Path(name)) for name in ("a", "b", "both"))
    assert sorted(both.pairs("train")) == sorted(set(a.pairs("train")) & set(b.pairs("train")))
    assert manifest.rows_read == len(a.pairs()) + len(b.pairs())
    assert manifest.rows_read == len(both.pairs()) + len(both.pairs("rejected"))


@settings(max_examples=8)
@given(st.sets(st.integers(0, 59), min_size=1, max_size=20))
def test_no_pair_trains_on_english_that_another_holds_out(held_out):
    hindi = make("hi", "en-hi", part(numbered(80), use="training-only"))
    trained = part(telugu(range(100, 110)), use="training-only")
    other = make("te", "en-te", trained, part(telugu(held_out), "b", "test"))
    assert combine([hindi, other], Path("mix")).rejected == {"leak": len(held_out)}
    english, _ = Corpus(Path("mix"), "en-hi").read("train")
    assert set(english) == {f"This is page {n}." for n in set(range(80)) - held_out}
    assert Corpus(Path("mix"), "te-en").read("test") == Corpus(other, "te-en").read("test")


def test_a_mix_of_a_mix_still_guards_every_test_set_and_repeats():
    hindi = make("hi", "en-hi", part(numbered(30, 100)), contributions={"licence": "CC BY-NC 4.0"})
    other = make("te", "en-te", part(telugu(range(60))))
    khasi = [(f"This is page {n}!", f"Kane ka sla {n}") for n in range(60)]
    third = make("kha", "en-kha", part(khasi, use="training-only"))
    combine([hindi, other], Path("two"))
    chained = combine([Path("two"), third], Path("three"))
    assert chained.rejected == {"leak": len(Built.read(other).pairs("validation", "test"))}
    assert chained.version == combine([hindi, other, third], Path("at-once")).version
    assert chained.licence.most_restrictive == "CC BY-NC 4.0"
    assert Corpus(Path("three"), "te-en").directions == ["te-en", "hi-en", "kha-en"]
    assert set(jodi.load("three")["train"][0]["translation"]) == {"en", "hi", "te", "kha"}
    with pytest.raises(jodi.JodiError, match="mixes several pairs"):
        diff_corpora("hi", "three")


def test_an_input_is_never_replaced_and_the_sample_joins_no_real_corpus(sample_corpus):
    real = make("hi", "en-hi", part(numbered(30)))
    with pytest.raises(jodi.JodiError, match="one of the inputs"):
        combine([real, sample_corpus], real)
    with pytest.raises(jodi.JodiError, match="model-written sample"):
        combine([real, sample_corpus], Path("mix"))
