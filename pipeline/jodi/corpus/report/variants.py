"""Find words that a corpus may be spelling in several ways. They are only ever suggestions."""

from string import ascii_lowercase
from typing import Any

import polars as pl

from jodi.text.languages import ENGLISH, OTHER, Language
from jodi_formats.keys import PIECE, plain_letters

MOST_ROWS = 50_000
_MOST_GROUPS = 300
_ROWS_PER_WORD = 200


def sound_key(word: pl.Expr, language: Language) -> pl.Expr:
    """Equal for spellings that may be one word."""
    for letter, plain in plain_letters(language.letters.lower()).items():
        word = word.str.replace_all(letter, plain, literal=True)
    if language.sound_alikes:
        word = word.str.replace_many({c * 2: c for c in ascii_lowercase if c not in "aeiou"})
    for pattern, replacement in language.sound_alikes:
        # Twice, as matches do not overlap.
        word = word.str.replace_all(pattern, replacement).str.replace_all(pattern, replacement)
    return word


def has_variants(language: Language) -> bool:
    return bool(language.letters or language.sound_alikes)


def find_variants(rows: pl.LazyFrame, language: Language) -> list[list[dict[str, Any]]]:
    """Groups of spellings, each with its count of rows and the English word most seen beside it."""
    if not has_variants(language):
        return []
    sample = rows.sort("split_hash", ENGLISH, OTHER)
    english, other = (_words(sample, side) for side in (ENGLISH, OTHER))
    # A word that the English side has too is borrowed, or a name.
    borrowed = other.join(english, on=["row", "word"], how="semi")
    counts = (
        other.group_by("word")
        .len("rows")
        .join(borrowed.group_by("word").len(), on="word", how="left")
        .filter(2 * pl.col("len").fill_null(0) <= pl.col("rows"))
        .with_columns(key=sound_key(pl.col("word"), language))
        .with_columns(minority=(pl.col("rows").sum() - pl.col("rows").max()).over("key"))
        .filter(pl.col("minority") > 0)
        .sort("minority", "key", "rows", "word", descending=[True, False, True, False])
        .filter(pl.col("key").rle_id() < _MOST_GROUPS)
    )
    counts = counts.join(_meanings(counts, english, other), "word", "left", maintain_order="left")
    groups = counts.partition_by("key", maintain_order=True)
    return [group.select("word", "rows", "meaning").to_dicts() for group in groups]


def _words(rows: pl.LazyFrame, side: str) -> pl.DataFrame:
    pieces = pl.col(side).str.to_lowercase().str.extract_all(PIECE.removesuffix(r"|\W"))
    words = rows.select(word=pieces).with_row_index("row").explode("word")
    return words.filter(pl.col("word").str.contains(r"^\p{L}[\p{L}\p{M}'’]*$")).unique().collect()


def _meanings(counts: pl.DataFrame, english: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """By Dice's coefficient. It lets a reviewer see that kam is "less" and kaam is "work"."""
    seen = other.join(counts.select("word", "rows"), "word").sort("row")
    seen = seen.group_by("word").head(_ROWS_PER_WORD)
    english = english.select("row", meaning="word", total=pl.len().over("word"))
    together = seen.join(english, "row").group_by("word", "meaning", "rows", "total").len()
    scale = pl.col("rows") / pl.col("rows").clip(upper_bound=_ROWS_PER_WORD)
    dice = pl.col("len") * scale / (pl.col("rows") + pl.col("total"))
    ranked = together.filter(pl.col("len") > 1, 4 * pl.col("len") * scale > pl.col("rows")).sort(
        dice, "meaning", descending=[True, False]
    )
    return ranked.unique("word", keep="first", maintain_order=True).select("word", "meaning")
