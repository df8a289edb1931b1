from pathlib import Path

import pytest

from curating import add, build, contribute, jodi
from jodi import JodiError
from jodi.corpus.from_files import build_from_files
from support import SHARED, Built, numbered, run, workbook

pytestmark = pytest.mark.usefixtures("workspace")

FOLDER = Path("corpora/contributions/en-hi")
OPTIONS = ("--contributor", "Reading Group", "--licence", "CC BY 4.0")


def test_git_gets_only_masked_pairs_and_the_card_credits_the_person():
    rows = [("English", "Hindi", "Phone"), *((*pair, "9123456780") for pair in numbered(20))]
    rows += [
        ("Call 98765 43210.", "98765 43210 पर फ़ोन करो।", ""),
        ("=SUM(A1) adds.", "=SUM(A1) जोड़ता है।", ""),
    ]
    rows = [[f" {cell}" for cell in row] for row in rows]  # or XlsxWriter would write a formula
    Path("list 9812345678.xlsx").write_bytes(workbook(pairs=rows))
    said = jodi("add", "list 9812345678.xlsx", "--pair=en-hi", *OPTIONS)
    assert "22 read, 22 accepted" in said and "with 1 of them masked" in said
    contribute("loose.tsv", numbered(5, 100))
    built = build()

    run("git", "add", "--all")
    staged = run("git", "diff", "--cached").stdout
    assert "[phone]" in staged and not any(n in staged for n in ("98765", "9123456", "9812345"))
    assert (
        '"\'=SUM(A1) adds."' in staged and ("=SUM(A1) adds.", "=SUM(A1) जोड़ता है।") in built.pairs()
    )
    card = Path("corpora/en-hi/README.md").read_text()
    assert "| 22 | CC BY 4.0 | Reading Group |" in card
    assert "loose.tsv" in card and "list" not in card.partition("## Columns")[0]


def test_a_file_is_stored_once_and_never_over_another():
    add("A Group", numbered(10))
    assert "has these rows already" in add("a  group", numbered(10))
    add("A Group", numbered(10, 10))
    add("A Group", numbered(10, 20), licence="CC BY-NC 4.0")
    stored = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/*.csv"))
    assert stored == ["a-group-2/pairs.csv", "a-group/pairs-2.csv", "a-group/pairs.csv"]
    assert build().manifest.licence.most_restrictive == "CC BY-NC 4.0"


def test_the_copy_gives_the_corpus_that_the_file_gives():
    rows = "".join(f"{english},{hindi}\n" for english, hindi in numbered(20))
    odd = 'Come here, my friend.,यहाँ आओ।\nAlone\n"He said ""go"".","उसने ""जाओ"" कहा।"\n'
    Path("x.en.hi.csv").write_text(f"English,Hindi\n{rows}{odd}")
    assert_same_corpus(Path("x.en.hi.csv"), "en-hi")


@pytest.mark.shared
def test_the_copy_of_a_real_file_gives_the_same_corpus():
    Path("params.yaml").write_text("pairs: {en-hinglish: {}}")
    assert_same_corpus(SHARED / "files/phinc.csv", "en-hinglish")


def assert_same_corpus(file, pair):
    jodi("add", file, "--pair", pair, *OPTIONS)
    build_from_files([file], pair, Path("direct"))
    direct, added = Built.read(Path("direct")), build(pair)
    assert set(added.pairs()) == set(direct.pairs())
    assert added.manifest.rejected.get("extra_cell") == direct.manifest.rejected.get("extra_cell")


@pytest.mark.parametrize(
    ("name", "pairs", "message"),
    [
        ("a@example.org", numbered(5), "would be published"),
        ("../..", numbered(5), "needs a name"),
        ("A", [("Same.", "Same.")] * 20, "Nothing was added"),
    ],
)
def test_a_refusal_stores_nothing(name, pairs, message):
    with pytest.raises(JodiError, match=message):
        add(name, pairs)
    assert not list(FOLDER.glob("*"))


def test_a_file_among_the_contributions_is_not_copied_beside_itself():
    with pytest.raises(JodiError, match="Move the files"):
        jodi("add", contribute("a.tsv", numbered(5)), "--pair=en-hi", *OPTIONS)
