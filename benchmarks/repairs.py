"""What the repairs, and the rules for damaged text, do to real text.

    python benchmarks/repairs.py changes SHARED [--samples 20]
    python benchmarks/repairs.py round-trip SHARED    (needs `pip install sacremoses`)

SHARED holds `mirror`, `prose` and `splits`. `changes` counts the rows that each kind of repair
alters and each rule rejects, and shows a seeded sample to read. `round-trip` tokenises ordinary
text, and counts how often Jodi gives the original back.
"""

import argparse
import importlib
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl
from indicnlp.tokenize.indic_tokenize import trivial_tokenize

from jodi.corpus.rows import sides_of
from jodi.corpus.rules.debris import Garbled, LegacyFont
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.text.characters import (
    COMMON_REPAIRS,
    DEBRIS_GUESSES,
    LIGATURE_REPAIRS,
    NFC,
    ODD_CHARACTER_REPAIRS,
)
from jodi.text.detokenise import HYPHEN_GUESS, JOINING_REPAIRS, MARK_REPAIRS, PUNCTUATION_REPAIR
from jodi.text.indic import indic_repairs
from jodi.text.languages import ENGLISH, OTHER, SIDES, Language, Pair, find_pair
from jodi.text.normalise import restore_column, restore_rows
from jodi.text.quotes import LOOSE_QUOTE_GUESSES, without_csv_quotes
from jodi.text.repair import Repair, group, until_stable

_OPUS = "mirror/object.pouta.csc.fi/OPUS-[!W]*/*[!b]/moses"  # not the test set, nor pmindia v1b
_HUB = "mirror/huggingface.co/datasets"
SETS = {
    "hi": [f"{_OPUS}/en-hi.*", "prose/en-hi/*", f"{_HUB}/cfilt/**/train*", "mirror/**/hin-eng.zip"],
    "te": [f"{_OPUS}/en-te.*", "prose/en-te/*"],
    "kha": [f"{_OPUS}/en-kha.*", "mirror/**/en_kha.tsv"],
    "hinglish": [
        f"{_HUB}/festvox/**/*.parquet",
        f"{_HUB}/**/PHINC.csv",
        "splits/en-hinglish/train*",
    ],
}
ROUND_TRIPS = {
    "hi": "prose/en-hi/pud.tsv.xz",
    "te": "prose/en-te/storyweaver-pages.tsv.xz",
    "kha": "splits/en-kha/train.tsv",
}


def read_rows(path: Path, pair: Pair) -> pl.DataFrame:
    parts = read_parts(find_files([path]), pair)
    rows = pl.concat(frame for part in parts for frame in part.frames())
    return rows.select(pl.col(SIDES).fill_null(""))


def kinds_of_repair(language: Language) -> dict[str, list[Repair]]:
    return {
        "controls and bullets": [DEBRIS_GUESSES],
        "ligatures": [LIGATURE_REPAIRS],
        "tokenisers' marks": [MARK_REPAIRS],
        "Indic signs": indic_repairs(language)[:1],
        "spaces in words, numbers and brackets": [JOINING_REPAIRS],
        "spaces before punctuation": [PUNCTUATION_REPAIR],
        "loose quotes": [LOOSE_QUOTE_GUESSES],
        "hyphens": [HYPHEN_GUESS],
    }


def findings(rows: pl.DataFrame, pair: Pair) -> Iterator[pl.DataFrame]:
    """Yield the sides that each kind of repair alters, and the rows that each rule rejects."""

    def changed(kind: str, before: pl.Series, after: pl.Series) -> pl.DataFrame:
        sides = pl.DataFrame({"before": before, "after": after}).with_row_index("row")
        return sides.filter(before != after).with_columns(kind=pl.lit(kind))

    tidy = until_stable(group(ODD_CHARACTER_REPAIRS, *COMMON_REPAIRS, NFC))
    for side, language in pair.sides.items():
        texts = tidy.apply(rows[side])
        for kind, repairs in kinds_of_repair(language).items():
            for repair in repairs:
                repaired = until_stable(group(repair)).apply(texts)
                yield changed(kind, texts, repaired)
                texts = repaired
        unquoted = rows.select(without_csv_quotes(side, OTHER if side == ENGLISH else ENGLISH))
        yield changed("CSV quotes", rows[side], unquoted[side])
    stored = restore_rows(rows, pair).with_row_index("row")
    for rule in (LegacyFont(), Garbled()):
        rejected = stored.filter(rule.score(*sides_of(pair)))
        yield rejected.select("row", before=OTHER, after=pl.lit(""), kind=pl.lit(rule.reason))


def show_difference(before: str, after: str) -> None:
    """Print both texts around their first difference, or a rejected text whole."""
    if not after:
        print(f"    {before}")
        return
    differences = (place for place, c in enumerate(before) if after[place : place + 1] != c)
    start = max(next(differences, 0) - 25, 0)
    print(f"    {before[start : start + 50]}  ->  {after[start : start + 50]}")


def show_changes(shared: Path, samples: int) -> None:
    found, total = [], 0
    for code, patterns in SETS.items():
        pair = find_pair(f"en-{code}")
        paths = [path for pattern in patterns for path in sorted(shared.glob(pattern))]
        rows = pl.concat(read_rows(path, pair) for path in paths)
        found += [frame.with_columns(pl.col("row") + total) for frame in findings(rows, pair)]
        total += rows.height
    print(f"{total:,} rows")
    for (kind,), sides in (
        pl.concat(found).sort("kind", "row").group_by("kind", maintain_order=True)
    ):
        count = sides["row"].n_unique()
        print(f"{kind}: {count:,} rows, {count / total:.3%}")
        sample = sides.sample(min(samples, sides.height), seed=1)
        for before, after in sample.select("before", "after").rows():
            show_difference(before, after)


def tokenisers(language: Language) -> dict[str, Callable[[str], str]]:
    moses = importlib.import_module("sacremoses").MosesTokenizer("en")
    if language.indic_nlp:
        return {"indic-nlp": lambda text: " ".join(trivial_tokenize(text, language.indic_nlp))}
    return {
        "Moses": lambda text: moses.tokenize(text, return_str=True),
        "Moses -a": lambda text: moses.tokenize(text, aggressive_dash_splits=True, return_str=True),
        "indic-nlp": lambda text: " ".join(trivial_tokenize(text)),
    }


def show_round_trips(shared: Path, samples: int) -> None:
    for code, name in ROUND_TRIPS.items():
        pair = find_pair(f"en-{code}")
        rows = read_rows(shared / name, pair)
        for side, language in pair.sides.items():
            originals = restore_column(rows[side], language)
            for tokeniser, tokenise in tokenisers(language).items():
                back = restore_column(pl.Series([tokenise(text) for text in originals]), language)
                misses = pl.DataFrame({"original": originals, "back": back}).filter(
                    originals != back
                )
                same = 1 - misses.height / rows.height
                print(f"{name}, {language.name}, {tokeniser}: {same:.1%} of {rows.height:,}")
                for original, text in misses.head(samples).rows():
                    show_difference(original, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["changes", "round-trip"])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--samples", type=int, default=0)
    options = parser.parse_args()
    show = show_changes if options.measure == "changes" else show_round_trips
    show(options.shared, options.samples)


if __name__ == "__main__":
    main()
