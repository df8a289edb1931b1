"""Cut the rows that are over the word limit into pieces, which are then judged as rows are."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import polars as pl

from jodi.alignment.cutting import cut_by_evidence, cut_evenly, split_rows
from jodi.alignment.lexicon import WordList
from jodi.corpus.rows import UNITS, in_parts, reject
from jodi.corpus.rules.length import TooLong
from jodi.corpus.steps.known_words import MOST_LONG_ROWS
from jodi.corpus.steps.workers import Workers
from jodi.reading.frames import in_pieces
from jodi.reading.parts import Part
from jodi.text.clauses import count_words
from jodi.text.languages import ENGLISH, SIDES, Pair
from jodi.text.sentences import split_column

UNMATCHED = "unmatched"
HELD_OUT_SHARE = "held_out_share"
IS_TOO_LONG = pl.col("reason").eq_missing(TooLong.reason)

_LIKE_A_SENTENCE = r"^\W*\p{Lu}.*[.?!]\W*$"
_CHARACTERS = pl.max_horizontal(pl.col(SIDES).str.len_chars())
_LONGEST_ALIGNED = 20_000  # characters; a longer row is a document, and would fill the memory
_SPLIT_AT_ONCE = 10_000  # rows
_ALIGNED_AT_ONCE = 2_000_000  # characters of English: about ten thousand rows


def cut_rows(
    rows: pl.DataFrame,
    pair: Pair,
    max_words: int,
    learn_words: Callable[[pl.DataFrame], WordList],
    workers: Workers,
) -> pl.DataFrame:
    """Return the pieces of long rows, with their rows' other columns and a number, `piece`.

    `learn_words` is given the first of the rows that need the aligner, if there are any.
    """
    # Copies of a row are cut alike, and the order of the files decides nothing.
    rows = rows.with_columns(text_id=pl.struct(SIDES).hash())
    distinct = rows.unique("text_id").sort("split_hash", *SIDES).with_row_index("row")
    first_try = partial(_cut_plain_rows, pair=pair, max_words=max_words)
    chunks = in_pieces([distinct.select("row", *SIDES)], _SPLIT_AT_ONCE)
    pieces: list[pl.DataFrame] = []
    uncut: list[pl.DataFrame] = []
    learning = None
    # Learning takes one core, so it begins while the others still split rows.
    with ThreadPoolExecutor(1) as thread:
        for even, rest in workers.map(first_try, chunks):
            pieces.append(even)
            uncut.append(rest)
            if not learning and sum(map(len, uncut)) >= MOST_LONG_ROWS:
                learning = thread.submit(learn_words, distinct[pl.concat(uncut)["row"], SIDES])
    rest = pl.concat(uncut)
    if rest.height:
        texts = distinct[rest["row"], SIDES]
        word_list = learning.result() if learning else learn_words(texts)
        cut = partial(cut_by_evidence, max_words=max_words, word_list=word_list)
        pieces += workers.map(cut, in_pieces([rest], rest.height // _count_batches(texts) + 1))
    numbered = pl.concat(pieces).with_columns(
        pl.col("unit").cast(UNITS),
        piece=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("row"),
        text_id=pl.lit(distinct["text_id"]).gather("row"),
        reason=pl.when(~pl.col("is_matched")).then(pl.lit(UNMATCHED)),
    )
    numbered = numbered.drop("row", "is_matched")
    inherited = rows.select("text_id", pl.exclude(numbered.columns))
    return inherited.join(numbered, on="text_id", maintain_order="left_right").drop("text_id")


def _count_batches(rows: pl.DataFrame) -> int:
    """Say in how many batches to align rows. It changes the pieces, so no machine may decide it."""
    batches = int(rows[ENGLISH].str.len_chars().sum()) // _ALIGNED_AT_ONCE + 1
    return batches + batches % 2 if batches > 1 else 1  # so that two cores finish together


def _cut_plain_rows(
    rows: pl.DataFrame, pair: Pair, max_words: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the pieces that lengths alone give, and the sentences of the rows to be aligned."""
    sentences = split_rows(rows, pair)
    pieces = cut_evenly(sentences, max_words)
    alignable = sentences.filter(rows.select(_CHARACTERS <= _LONGEST_ALIGNED).to_series())
    return pieces, alignable.join(pieces, on="row", how="anti", maintain_order="left")


def mark_merged_sentences(rows: pl.DataFrame, parts: list[Part], pair: Pair) -> pl.DataFrame:
    """Give `unit` and `english_around` to the aligned documents' pairs of several sentences.

    More evidence may link them otherwise, so they are treated as such pieces of a cut row are.
    """
    is_aligned = in_parts([part.is_aligned for part in parts])
    english = rows.select(pl.when(is_aligned).then(ENGLISH)).to_series()
    sentences = pl.lit(split_column(english, pair.english))
    is_merged = sentences.list.len() > 1
    return rows.with_columns(
        unit=pl.when(is_merged).then(pl.lit("sentences", UNITS)).otherwise("unit"),
        english_around=pl.when(is_merged).then(sentences),
    )


def as_pieces(merged: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Give such pairs the columns by which pieces are checked for leaks."""
    for side, language in pair.sides.items():
        around = split_column(merged[side], language).alias(f"{side}_around")
        merged = merged.with_columns(around, pl.col(f"{side}_id").alias(f"{side}_row_id"))
    return merged


def reject_held_out_sentences(
    rows: pl.DataFrame, max_words: int, split_of: Callable[[pl.DataFrame], pl.Series]
) -> pl.DataFrame:
    """Reject the clauses and merged sentences that would train on a sentence of a held-out share.

    Such a sentence may be tested on in another pair, or in a later version that cuts it otherwise.
    One that is itself over the word limit never can be. `split_of` takes `english` and `use`.
    """
    fragments = rows.with_row_index().filter(pl.col("english_around").is_not_null())
    around = fragments.select("index", "use", english="english_around").explode(ENGLISH)
    # A quotation may be cut off as a clause, and yet be a whole sentence.
    quoted = fragments.filter(pl.col(ENGLISH).str.contains(_LIKE_A_SENTENCE), unit="clause")
    around = pl.concat([around, quoted.select("index", "use", ENGLISH)])
    around = around.filter(count_words(pl.col(ENGLISH)) <= max_words)
    held_out = around.filter(split_of(around) != "train")["index"]
    is_held_out = pl.int_range(pl.len(), dtype=pl.UInt32).is_in(held_out.implode())
    return reject(rows, is_held_out, HELD_OUT_SHARE)
