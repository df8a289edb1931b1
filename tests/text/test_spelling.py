import shutil
from pathlib import Path

import polars as pl
import pytest

from jodi import JodiError, Translator
from jodi.corpus.combine import combine
from jodi.corpus.from_files import build_from_files
from jodi.corpus.report.variants import find_variants
from jodi.models.train import train_model
from jodi.text.languages import find_pair
from jodi.text.spelling import respell, with_spelling_file
from jodi_formats.recipe import Recipe
from support import SAMPLE, Built, lines


def mapped(text, pair="en-hinglish"):
    Path("spelling.yaml").write_text(text)
    return with_spelling_file(find_pair(pair), Path("spelling.yaml")).other


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nhi, nahin... NHI!", "Nahi, nahi... NAHI!"),
        ("nhim #nhi @nhi https://example.org/nhi nhi's", None),
        ("kam kaam", None),
        ("on no", "on nau"),
        ("", None),
    ],
)
def test_whole_words_keep_their_case(text, expected):
    language = mapped("# reviewed\nnahi: [nahin, NHI]\nnau: no\n")
    assert pl.select(respell(pl.lit(text), language)).item() == (expected or text)


def test_khasi_gets_its_diacritics():
    language = mapped("i\u0308a: [ia]", "en-kha")
    assert pl.select(respell(pl.lit("Ia phi, ia nga"), language)).item() == "Ïa phi, ïa nga"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nahi: [nhi]\nnahin: [nhi]", "nhi is a spelling of both"),
        ("nahi: [nahin]\nnahin: [nhi]", "Put its variants under nahi"),
        ("nahi: [na hi]", "'na hi' is not one word"),
        ("nahi nhi", "not a spelling map"),
        ("nahi: [nhi", "not valid YAML"),
    ],
)
def test_mistakes_in_the_map(text, message):
    with pytest.raises(JodiError, match=message):
        mapped(text)


ROWS = [
    ("I do not know.", "Mujhe nahi pata."),
    ("I do not know.", "Mujhe nhi pata."),
    ("This is not less work.", "Yeh kam kaam nahin hai."),
    ("Say nhi to it", "Say nhi to it"),
]


def test_nothing_is_merged_without_a_map_and_variants_become_duplicates_with_one():
    Path("in").mkdir()
    Path("in/x.tsv").write_text(lines(ROWS))
    Path("test.tsv").write_text(lines([("You are not here.", "Tum yahan nhi ho.")]))
    shutil.copy(SAMPLE / "en-hinglish/jodi-sample-home.txt", "in")

    def own_rows(out):
        build_from_files([Path("in")], "en-hinglish", Path(out), test=[Path("test.tsv")])
        built = Built.read(Path(out))
        assert built.pairs("test") == [("You are not here.", "Tum yahan nhi ho.")]
        kept = pl.concat([built.tables["train"], built.tables["validation"]])
        return sorted(kept.filter(origin="x.tsv")["hinglish"]), sorted(
            built.reasons("x.tsv").values()
        )

    assert own_rows("plain") == (sorted(other for _, other in ROWS[:3]), ["untranslated"])
    Path("in/spelling.yaml").write_text("nahi: [nahin, nhi]")
    assert own_rows("mapped") == (
        ["Mujhe nahi pata.", "Yeh kam kaam nahi hai."],
        ["duplicate", "untranslated"],
    )
    folders = [Path("plain"), Path("mapped")]
    combine(folders, Path("both"))
    assert not [o for _, o in Built.read(Path("both")).pairs("train") if "nahin" in o or "nhi" in o]


def test_a_model_carries_the_map_and_applies_it_to_what_it_translates():
    Path("map.yaml").write_text("nahi: [zzqx]")
    build_from_files([SAMPLE / "en-hinglish"], "en-hinglish", Path("c"), spelling=Path("map.yaml"))
    recipe = Recipe(width=32, feed_forward=32, steps=150, batch_tokens=512, validations=1)
    train_model([Path("c")], "hinglish-en", Path("model"), recipe)
    Path("map.yaml").unlink()
    translate = Translator("model").translate
    sentences = ["Main {} jaunga.", "{} {} {}", "Yeh {} hai"]
    standard, variant, unmapped = (
        translate([s.replace("{}", word) for s in sentences]) for word in ("nahi", "zzqx", "zzqy")
    )
    assert standard == variant != unmapped


def variants(pairs, pair):
    rows = pl.LazyFrame(pairs, ["english", "other"], orient="row").with_row_index("split_hash")
    return find_variants(rows, find_pair(pair).other)


def test_hinglish_variants_are_found_and_english_words_are_not():
    words = ["nahi", "nahin", "nhi", "kaanoonee", "kanuni", "ghar"]
    pairs = [("Something", word) for word in words] + [("A bat, a bt", "Ek bat, ek bt")]
    groups = [{variant["word"] for variant in group} for group in variants(pairs, "en-hinglish")]
    assert groups == [{"nahi", "nahin", "nhi"}, {"kaanoonee", "kanuni"}]


def test_a_variant_comes_with_its_meaning():
    pairs = [
        (f"{en} {n}", f"{other} {n}")
        for n in range(3)
        for en, other in (("work", "kaam"), ("less", "kam"))
    ]
    (group,) = variants(pairs, "en-hinglish")
    assert {(v["word"], v["rows"], v["meaning"]) for v in group} == {
        ("kaam", 3, "work"),
        ("kam", 3, "less"),
    }


def test_khasi_words_with_and_without_diacritics():
    (group,) = variants([("Love you", "Ieid ïa phi"), ("See me", "Peit ia nga, ïa u")], "en-kha")
    assert [(variant["word"], variant["rows"]) for variant in group] == [("ïa", 2), ("ia", 1)]
