"""A row's stored text and its split depend on that row, and never on the rest of its file."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jodi.corpus.from_files import build_from_files
from support import SHARED, SPLITS, Built, read, sample_pairs, shared_pairs

# Each way to type or save a row, with S for the file's separator.
STYLES = [
    "{0}S{1}",
    "{n}. {0}S{1}",
    "{n}) {0}S{n}) {1}",
    "- {0}S{1}",
    "{0}S• {1}",
    "English: {0}S{language}: {1}",
    '"{0}"S"{1}"',
    '"{0}, sir"S{1}',
    '"{0} ""sir"""S{1}',
    '"{0}\nsir"S{1}',
    "{0}S{1}S",
]

NOT_IN_CSV = ['"{0}S{1}', '{0}, sirS{1}"']

SAMPLES = {name: sample_pairs(name) for name in ("en-hi", "en-hinglish", "en-kha")}


def typed(pairs, language, separator, draw):
    """Each pair as a row, in runs of one style, as when several people add to a file."""
    styles, rows = STYLES + (NOT_IN_CSV if separator != "," else []), []
    usable = [pair for pair in pairs if not set(',"|') & set("".join(pair))]
    for number, pair in enumerate(usable, 1):
        if number == 1 or draw.random() < 0.04:
            style = draw.choice(styles).replace("S", separator)
            encoding = draw.choice(["utf-8", "cp1252"] if language == "Khasi" else ["utf-8"])
        rows.append((style.format(*pair, n=number, language=language) + "\n").encode(encoding))
    return rows


def edits(rows, draw):
    """A start of the file; then with rows appended, with rows removed, and reordered."""
    start = rows[: draw.randrange(20, len(rows) // 2)]
    return [start, rows, draw.sample(rows, len(rows) // 4), draw.sample(rows, len(rows))]


def by_line(rows):
    starts, line = {}, 1
    for row in rows:
        starts[line], line = row, line + row.count(b"\n")
    return starts


@settings(max_examples=15)
@given(
    pair=st.sampled_from([("en-hi", "Hindi"), ("en-hinglish", "Hinglish"), ("en-kha", "Khasi")]),
    separator=st.sampled_from("\t|,"),
    seed=st.integers(0, 10**6),
)
def test_no_row_changes_its_text(pair, separator, seed):
    draw, (name, language) = random.Random(seed), pair
    seen = {}
    for rows in edits(typed(SAMPLES[name], language, separator, draw), draw):
        found = read({"x.txt": b"".join(rows)}, name)
        assert [row[0] for row in found] == list(by_line(rows))
        for row, (_, *result) in zip(rows, found, strict=True):
            assert seen.setdefault(row, result) == result


@pytest.mark.parametrize(
    ("pair", "language", "path"),
    [
        ("en-hinglish", "Hinglish", None),
        pytest.param("en-hi", "Hindi", "splits/en-hi/test.tsv", marks=pytest.mark.shared),
        pytest.param("en-kha", "Khasi", "splits/en-kha/test.tsv", marks=pytest.mark.shared),
    ],
)
def test_no_pair_changes_its_split(pair, language, path):
    draw, seen = random.Random(1), {}
    pairs = shared_pairs(SHARED / path) if path else sample_pairs(pair)
    for rows in edits(typed(pairs, language, "\t", draw), draw):
        Path("x.tsv").write_bytes(b"".join(rows))
        build_from_files([Path("x.tsv")], pair, Path("out"))
        tables, row_at = Built.read(Path("out")).tables, by_line(rows)
        for split in SPLITS:
            for english, other, _, line in tables[split].iter_rows():
                assert seen.setdefault(row_at[line], (english, other, split)) == (
                    english,
                    other,
                    split,
                )
    assert len(seen) > 0.6 * len(rows)
