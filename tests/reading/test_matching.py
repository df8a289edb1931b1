"""Which files are aligned with each other."""

import pytest

from jodi import JodiError
from reading.examples import HINDI, HINGLISH, sound
from support import lines, pairs_of, read


@pytest.mark.parametrize(
    ("english", "other"),
    [
        ("news-src.eng.txt", "news-ref.hin.txt"),
        ("a.txt", "b.txt"),
        ("b", "a"),
        ("train.src", "train.tgt"),
        ("source.en", "target.hi"),
        ("english.csv", "hindi.csv"),
    ],
)
@pytest.mark.parametrize(("pair", "pairs"), [("en-hi", HINDI), ("en-hinglish", HINGLISH)])
def test_any_two_files_can_be_aligned(english, other, pair, pairs):
    files = {english: lines(pairs, "{0}\n"), other: lines(pairs, "{1}\n")}
    assert pairs_of(files, pair) == pairs
    if not other.endswith(".csv"):
        with pytest.raises(JodiError, match=f"{english} has 3 lines and {other} has 4"):
            read({**files, other: files[other] + "Aur\n"}, pair)


def test_couples_and_tables_in_one_folder():
    files = {"c.txt": lines(HINDI[:1]), "d.txt": lines(HINDI[::2], "{} - {}\n")}
    for name, pair in zip(("news", "talk"), HINDI, strict=False):
        files |= {f"{name}-src.eng.txt": pair[0], f"{name}-ref.hin.txt": pair[1]}
    assert pairs_of(files) == [*HINDI[:2], HINDI[0], *HINDI[::2]]


def test_two_word_lists_are_no_couple():
    first, second = [("Good morning", "Suprabhat")] * 9, [("Mango", "Aam hai")] * 9
    for template in ("{},{}\n", "{} - {}\n"):
        header = template.format("English", "Hinglish")
        files = {
            "a.csv": header + lines(first, template),
            "b.csv": header + lines(second, template),
        }
        assert sound(files) == first + second
