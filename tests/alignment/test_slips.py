import random
from pathlib import Path

import polars as pl
import pytest

from jodi import JodiError
from jodi.alignment.slips import find_stretches
from jodi.corpus.from_files import build_from_files
from jodi.text.languages import SIDES
from support import SHARED, build, made_up_pairs, numbered, part, sample_pairs, shared_pairs


def slipped(pairs, start, stop, by=1):
    """The translations lose `by` lines at `start` and gain them at `stop`."""
    english, other = map(list, zip(*pairs, strict=True))
    other[start:stop] = other[start + by : stop] + other[start : start + by]
    return list(zip(english, other, strict=True))


def shuffled(pairs):
    english, other = zip(*pairs, strict=True)
    return list(zip(english, random.Random(1).sample(other, len(other)), strict=True))


def assert_found(built, start, stop, shift):
    (stretch,) = built.manifest.stretches
    assert abs(stretch.first_line - start) <= 40 and abs(stretch.last_line - stop) <= 40
    assert stretch.shift == shift
    rejected = {line for line, why in built.reasons("a").items() if why == "misaligned"}
    assert rejected <= set(range(stretch.first_line, stretch.last_line + 1))
    if shift is None:
        assert len(rejected) > 0.95 * (stop - start) and not stretch.mended
    else:
        assert stretch.mended > 0.75 * (stop - start - abs(shift))


@pytest.mark.parametrize(
    ("start", "stop", "by"), [(1000, 1800, 1), (0, 500, 2), (2200, 3000, 7), (500, 2500, 700)]
)
def test_a_slip_is_named_by_line_and_mended(start, stop, by):
    pairs = made_up_pairs(3000)
    built = build(part(slipped(pairs, start, stop, by)))
    assert_found(built, start, stop, -by)
    assert set(built.pairs()) <= set(pairs)
    assert built.manifest.rows_read == 1 + len(built.pairs()) + built.tables["rejected"].height


def test_two_slips_spare_the_rows_between():
    built = build(part(slipped(slipped(made_up_pairs(2000), 200, 700), 900, 1500)))
    assert len(built.manifest.stretches) == 2
    assert not set(range(750, 850)) & {
        n for n, r in built.reasons("a").items() if r == "misaligned"
    }


def test_an_unrelated_stretch():
    pairs = made_up_pairs(3000)
    assert_found(build(part(pairs[:1000] + shuffled(pairs[1000:]))), 1000, 3000, None)


def test_unrelated_files_are_an_error_that_says_so():
    english, hindi = zip(*shuffled(made_up_pairs(500)), strict=True)
    Path("x.en").write_text("\n".join(english))
    Path("x.hi").write_text("\n".join(hindi))
    with pytest.raises(JodiError, match=r"lines 1 to 500 are misaligned: the sides are unrelated"):
        build_from_files([Path("x.en"), Path("x.hi")], "en-hi", Path("out"))


def scattered(pairs):
    mixed = list(pairs)
    mixed[::10] = shuffled(pairs[::10])
    return mixed


def padded_freely(pairs):
    draw = random.Random(1)
    return [(en, other + " और" * draw.choice([0, 0, 8, 15])) for en, other in pairs]


@pytest.mark.parametrize(
    "pairs",
    [
        made_up_pairs(8000),
        sorted(made_up_pairs(3000), key=lambda pair: len(pair[0])),
        [pair for pair in made_up_pairs(500) for _ in range(4)],
        scattered(made_up_pairs(3000)),
        padded_freely(made_up_pairs(3000)),
        numbered(1000),
        sample_pairs("en-hi"),
    ],
    ids=["clean", "sorted", "repeated", "a tenth wrong", "free", "all alike", "sample"],
)
def test_no_alarm(pairs):
    assert build(part(pairs), skip_rules=["wrong_language"]).manifest.stretches == []


def test_a_word_list_with_some_long_glosses_is_no_slip():
    draw = random.Random(1)
    entries = []
    for english, hindi in made_up_pairs(3000):
        words = draw.choices([1, 5], [0.8, 0.2])[0]
        word = "".join(draw.choices(hindi.replace(" ", ""), k=draw.randint(3, 12)))
        entries.append((" ".join(english.split()[:words]), word))
    assert find_stretches(pl.DataFrame(entries, SIDES, orient="row")) == []


def test_digits_of_any_script_show_a_slip():
    draw = random.Random(1)
    pairs = draw.choices([("I have a cap", "यह टोपी है"), ("I have 2 cap", "२२ टोपी है")], k=900)
    (stretch,) = find_stretches(pl.DataFrame(slipped(pairs, 300, 700), SIDES, orient="row"))
    assert stretch.shift == -1


def test_a_slipped_benchmark_is_reported_and_stays_whole():
    built = build(part(slipped(made_up_pairs(400), 100, 300), use="test"))
    assert len(built.pairs("test")) == 400
    assert [stretch.rejected for stretch in built.manifest.stretches] == [False]


def test_the_check_can_be_left_out():
    built = build(part(slipped(made_up_pairs(400), 100, 300)), skip_rules=["misaligned"])
    assert "misaligned" not in built.manifest.rejected


@pytest.mark.shared
@pytest.mark.parametrize(
    ("pair", "start"), [("en-hi", 3000), ("en-hinglish", 5100), ("en-kha", 400)]
)
def test_real_text(pair, start):
    pairs = shared_pairs(SHARED / "splits" / pair / "train.tsv")[:8000]
    assert build(part(pairs), pair=pair).manifest.stretches == []
    assert_found(build(part(slipped(pairs, start, start + 800)), pair=pair), start, start + 800, -1)
