"""The promises about whole corpora. Text, duplicates and length have files of their own.

A build is the slow part, so each generated corpus is checked against several promises.
"""

import hashlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import strategies
from jodi.text.normalise import normalise
from support import (
    SAMPLE,
    SPLITS,
    Built,
    assert_promises_kept,
    build,
    language,
    loose,
    numbered,
    part,
    run,
    sides,
)

FEW_BUILDS = settings(max_examples=15)


def parts(sources, prefix="s"):
    return [part(pairs, f"{prefix}{n}", use) for n, (pairs, use) in enumerate(sources)]


def assert_nothing_vanishes(built, sources):
    stored = [
        row for table in built.tables.values() for row in table.select("origin", "line").rows()
    ]
    read = [
        (f"s{n}", line + 1) for n, (pairs, _) in enumerate(sources) for line in range(len(pairs))
    ]
    assert sorted(stored) == sorted(read)
    assert built.tables["rejected"]["reason"].null_count() == 0
    counts = built.manifest
    assert counts.rows_read == len(read) + 1  # the filler
    assert counts.rows_read == sum(counts.kept.values()) + sum(counts.rejected.values())


def assert_splits_do_not_leak(built, sources):
    assert not sides(built.pairs("train")) & sides(built.pairs("validation", "test"))
    training_only = {f"s{n}" for n, (_, use) in enumerate(sources) if use == "training-only"}
    for split in ("validation", "test"):
        assert not training_only & set(built.tables[split]["origin"])


@pytest.mark.parametrize(("split", "held_out"), [("80/20", 0.1), ("90/10", 0.05)])
def test_shares(split, held_out):
    built = build(part(numbered(20_000)), split=split)
    for name in ("validation", "test"):
        assert len(built.pairs(name)) / 20_000 == pytest.approx(held_out, abs=0.006)


def test_the_hash_is_the_documented_one():
    built = build(part(numbered(300)))
    for name in SPLITS:
        assert built.pairs(name)
        for english, _ in built.pairs(name):
            digest = hashlib.blake2s(loose(english).encode(), digest_size=8).digest()
            split_hash = int.from_bytes(digest, "little")
            assert name == ("train" if split_hash // 2 % 100 < 80 else SPLITS[1 + split_hash % 2])


def test_a_sentence_falls_on_the_same_side_in_every_pair():
    hindi = build(part(numbered(300)))
    telugu = build(part([(f"this is PAGE {n}", f"ఇది పేజీ {n}") for n in range(300)]), pair="en-te")
    for name in SPLITS:
        assert {loose(en) for en, _ in hindi.pairs(name)} == {
            loose(en) for en, _ in telugu.pairs(name)
        }


@FEW_BUILDS
@given(strategies.sources, strategies.sources, st.none() | strategies.pairs)
def test_adding_data_moves_no_pair_and_tests_on_nothing_trained(first, added, benchmark):
    before = build(*parts(first))
    given_set = [part(benchmark, "given", "test")] if benchmark else []
    after = build(*parts(first), *parts(added, "added"), *given_set)
    after.tables["test"] = after.tables["test"].filter(after.tables["test"]["origin"] != "given")
    was = {(*map(loose, p), "?" in p[0]): name for name in SPLITS for p in before.pairs(name)}
    for name in SPLITS:
        for pair in after.pairs(name):
            assert was.get((*map(loose, pair), "?" in pair[0]), name) == name
    assert not sides(before.pairs("train")) & sides(after.pairs("validation", "test"))


def test_a_training_only_copy_does_not_pull_a_test_pair_into_training():
    held_out = build(part(numbered(100))).pairs("test")[0]
    assert build(part([held_out], use="training-only")).pairs("train") == [held_out]
    assert build(part([held_out]), part([held_out], "b", "training-only")).pairs() == []


def test_a_row_that_once_trained_keeps_its_sentences_out_of_the_test_set():
    plain = build(part(numbered(100)))
    trains, held_out = plain.pairs("train")[0], plain.pairs("test")[0]
    rows = part([trains, (held_out[0], trains[1])])
    built = build(rows, part([(trains[0], "कुछ और")], "given", "validation"))
    assert built.reasons("a") == {1: "benchmark_overlap", 2: "leak"}


@FEW_BUILDS
@given(strategies.sources, strategies.pairs, st.booleans())
def test_nothing_vanishes_and_benchmarks_stay_whole_and_out_of_training(sources, benchmark, only):
    sources = [*sources, (benchmark, "test")]
    built = build(*parts(sources), benchmarks_only=only)
    assert_nothing_vanishes(built, sources)
    stored = built.tables["test"].filter(origin=f"s{len(sources) - 1}")
    assert stored["en"].to_list() == normalise([en for en, _ in benchmark], language("en"))
    assert stored["hi"].to_list() == normalise([hi for _, hi in benchmark], language("hi"))
    assert not sides(built.pairs("train")) & sides(benchmark)
    assert not only or len(built.pairs("test")) == len(benchmark)


def test_a_given_test_set_replaces_only_the_test_share():
    plain = build(part(numbered(200)))
    built = build(part(numbered(200)), part(numbered(3, 900), "b", "test"), benchmarks_only=True)
    assert built.pairs("validation") == plain.pairs("validation")
    assert set(built.pairs("train")) == set(plain.pairs("train", "test"))


@FEW_BUILDS
@given(strategies.sources, st.randoms(use_true_random=False))
def test_nothing_repeats_or_leaks_whatever_the_order_and_names_of_files(sources, random):
    shuffled = [(random.sample(pairs, len(pairs)), use) for pairs, use in reversed(sources)]
    first, second = build(*parts(sources)), build(*parts(shuffled, "other"))
    assert_promises_kept(first)
    assert_splits_do_not_leak(first, sources)
    assert first.manifest.version == second.manifest.version
    assert first.pairs() == second.pairs()


def test_the_version_follows_the_text_and_the_splits():
    rows = numbered(100)
    builds = [
        build(part(rows)),
        build(part(rows), split="90/10"),
        build(part([(rows[0][0].upper(), rows[0][1]), *rows[1:]])),
    ]
    assert len({built.manifest.version for built in builds}) == 3


def test_threads_and_argument_order_change_no_byte():
    files = sorted((SAMPLE / "en-hinglish").iterdir())
    for out, inputs, threads in (("one", files, 1), ("many", files[::-1], 7)):
        run(
            "jodi", "build", *inputs, "--pair=en-hinglish", "--out", out, POLARS_MAX_THREADS=threads
        )
    assert Built.read(Path("one")).manifest.rows_read > 1000
    for file in Path("one").iterdir():
        assert file.read_bytes() == Path("many", file.name).read_bytes()
