"""Find words that a corpus may be spelling in several ways. They are only ever suggestions."""

from string import ascii_lowercase
from typing import TypedDict, cast

import polars as pl

from jodi.text.languages import ENGLISH, OTHER, Language
from jodi_formats.keys import PIECE, plain_letters

MOST_ROWS = 50_000  # the sample of a corpus that is searched
_MOST_GROUPS = 300
_ROWS_PER_WORD = 200  # the rows of each spelling that its meaning is guessed from


class Variant(TypedDict):
    """One spelling of a word."""

    word: str
    rows: int  # how many rows have it
    meaning: str | None  # the English word that it most goes with


def sound_key(word: pl.Expr, language: Language) -> pl.Expr:
    """Reduce a word to a key that is equal for spellings that may be one word."""
    for letter, plain in plain_letters(language.letters.lower()).items():
        word = word.str.replace_all(letter, plain, literal=True)
    if language.sound_alikes:  # then doubled consonants count as single too
        word = word.str.replace_many({c * 2: c for c in ascii_lowercase if c not in "aeiou"})
    for pattern, replacement in language.sound_alikes:
        # Twice, as matches do not overlap.
        word = word.str.replace_all(pattern, replacement).str.replace_all(pattern, replacement)
    return word


def has_variants(language: Language) -> bool:
    """Tell whether the language's row says how its spellings vary."""
    return bool(language.letters or language.sound_alikes)


def find_variants(rows: pl.LazyFrame, language: Language) -> list[list[Variant]]:
    """Return groups of spellings that may each be one word, the most divided group first."""
    if not has_variants(language):
        return []
    sample = rows.sort("split_hash", ENGLISH, OTHER)
    english, other = (_words(sample, side) for side in (ENGLISH, OTHER))
    borrowed = other.join(english, on=["row", "word"], how="semi")
    counts = other.group_by("word").len("rows")
    counts = counts.join(borrowed.group_by("word").len("borrowed"), on="word", how="left")
    # A word that is mostly on the English side too is borrowed, or a name.
    counts = counts.filter(2 * pl.col("borrowed").fill_null(0) <= pl.col("rows"))
    counts = (
        counts.with_columns(key=sound_key(pl.col("word"), language))
        # The rows that do not have the group's commonest spelling.
        .with_columns(minority=(pl.col("rows").sum() - pl.col("rows").max()).over("key"))
        .filter(pl.col("minority") > 0)
        .sort("minority", "key", "rows", "word", descending=[True, False, True, False])
        .filter(pl.col("key").rle_id() < _MOST_GROUPS)
    )
    counts = counts.join(_meanings(counts, english, other), "word", "left", maintain_order="left")
    return [
        cast(list[Variant], group.select("word", "rows", "meaning").to_dicts())
        for group in counts.partition_by("key", maintain_order=True)
    ]


def _words(rows: pl.LazyFrame, side: str) -> pl.DataFrame:
    """Return each distinct `word` of each `row`, in lower case. Links and numbers are left out."""
    pieces = pl.col(side).str.to_lowercase().str.extract_all(PIECE.removesuffix(r"|\W"))
    words = rows.select(word=pieces).with_row_index("row").explode("word")
    return words.filter(pl.col("word").str.contains(r"^\p{L}[\p{L}\p{M}'’]*$")).unique().collect()


def _meanings(counts: pl.DataFrame, english: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """Pair each spelling with the English word that goes with it most, by Dice's coefficient.

    It lets a reviewer see that kam is "less" and kaam is "work".
    """
    seen = other.join(counts.select("word", "rows"), "word").sort("row")
    seen = seen.group_by("word").head(_ROWS_PER_WORD)
    english = english.select("row", meaning="word", total=pl.len().over("word"))
    together = seen.join(english, "row").group_by("word", "meaning", "rows", "total").len()
    # The two were counted together in a sample of the word's rows, so that count is scaled up.
    scale = pl.col("rows") / pl.col("rows").clip(upper_bound=_ROWS_PER_WORD)
    rows_together = pl.col("len") * scale
    dice = rows_together / (pl.col("rows") + pl.col("total"))
    likely = together.filter(pl.col("len") > 1, 4 * rows_together > pl.col("rows"))
    ranked = likely.sort(dice, "meaning", descending=[True, False])
    return ranked.unique("word", keep="first", maintain_order=True).select("word", "meaning")
