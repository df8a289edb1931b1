"""Find the clauses of long rows, and the rows that have a place where they could be cut."""

import polars as pl

from jodi.text.clauses import split_clauses
from jodi.text.languages import OTHER, SIDES

# Gaps in length are in standard deviations. The variance grows with the number of characters.
_VARIANCE = 1.8
LARGEST_GAP = 2.7  # the most for any piece
_LEAST_SURPLUS = 1.0  # of a side, from which it may hold a sentence that the other lacks
_TRUST_IN_RATIO = 1000  # characters' worth of trust that the two sides are equally long

_STRONG_MARK = r"[;:][^\w]*$"
_OPENS_A_QUOTE = r"""^["'“‘]"""
_ENDING = r"(\w{1,3})\W*$"  # the last letters of a clause, which show a verb's tense and person
_UNSEEN = 2.0  # sightings added to each ending, so that a rare one counts for less
_UNSEEN_FOR_EACH_CLAUSE = 0.0002  # so that rare means the same in a large batch
_LEAST_SHARE_ENDING_SENTENCES = 0.12

ENDS_ROW = pl.col("document").ne_missing(pl.col("document").shift(-1))


def find_clauses(rows: pl.DataFrame) -> list[pl.DataFrame]:
    """Return each side's clauses, for the rows that are worth aligning.

    A clause has its `text`, its row as `document`, and its `sentence` and that one's `number`.
    It says whether it `starts_sentence`, `ends_sentence`, `is_marked` and `can_end` a piece.
    """
    clauses = [_clauses(rows, side) for side in SIDES]
    is_chosen = pl.col("document").is_in(_rows_to_align(clauses).implode())
    return [each.filter(is_chosen).with_columns(pl.col("number").rle_id()) for each in clauses]


def surplus(length: pl.Expr, expected: pl.Expr) -> pl.Expr:
    """Say by how many standard deviations a text is longer than its translation would have it."""
    return (length - expected) / (_VARIANCE * (length + expected) / 2).sqrt()


def _clauses(rows: pl.DataFrame, side: str) -> pl.DataFrame:
    sentences = rows.select(document="row", sentence=side).explode("sentence")
    sentences = sentences.with_row_index("number")
    clauses = sentences.with_columns(text=split_clauses(sentences["sentence"])).explode("text")
    text, number, ends_sentence = pl.col("text"), pl.col("number"), pl.col("ends_sentence")
    is_marked = text.str.contains(_STRONG_MARK) | text.shift(-1).str.contains(_OPENS_A_QUOTE)
    clauses = clauses.with_columns(
        starts_sentence=number.ne_missing(number.shift(1)),
        ends_sentence=number.ne_missing(number.shift(-1)),
    ).with_columns(is_marked=ends_sentence | is_marked)
    # English shows by its punctuation alone whether a clause's end would do for a cut.
    can_end = pl.lit(True)
    if side == OTHER:
        ends_like_a_sentence = _share_ending_sentences(clauses) >= _LEAST_SHARE_ENDING_SENTENCES
        can_end = pl.col("is_marked") | ends_like_a_sentence
    return clauses.with_columns(can_end=can_end)


def _share_ending_sentences(clauses: pl.DataFrame) -> pl.Series:
    """For each clause, say how often its last letters end a sentence rather than a clause.

    That is high for a verb, which comes last in Hindi and Telugu, and low for an item of a list.
    """
    unseen = max(_UNSEEN, _UNSEEN_FOR_EACH_CLAUSE * clauses.height)
    share = pl.col("ends_sentence").sum() / (pl.len() + unseen)
    endings = clauses.select(
        "ends_sentence", ending=pl.col("text").str.tail(9).str.extract(_ENDING)
    )
    return endings.select(share.over("ending")).to_series()


def _rows_to_align(clauses: list[pl.DataFrame]) -> pl.Series:
    """List the rows whose two sides pause at about the same place, or have a sentence too many."""
    length = pl.col("text").str.len_chars().cast(pl.Float64)
    measured = [
        each.with_columns(
            before=length.cum_sum().over("document"), whole=length.sum().over("document")
        )
        for each in clauses
    ]
    english, other = (each.filter(~ENDS_ROW & pl.col("can_end")) for each in measured)
    columns = ["document", "before", "whole"]
    cuts = english.select(columns).join(other.select(columns), on="document")
    before, whole = pl.col("before"), pl.col("whole")
    expected = pl.col("before_right") * whole / pl.col("whole_right")
    gaps = surplus(before, expected).abs(), surplus(whole - before, whole - expected).abs()
    rows = [cuts.filter(pl.min_horizontal(gaps) <= LARGEST_GAP)["document"]]

    # Without such a place, all that a cut can do is to drop a sentence that has no translation.
    ends = [each.filter(ENDS_ROW) for each in measured]
    for ours, theirs, inner in zip(ends, ends[::-1], (english, other), strict=True):
        totals = [float(each["whole"].sum()) + _TRUST_IN_RATIO for each in (ours, theirs)]
        expected = pl.lit(theirs["whole"]) * (totals[0] / totals[1])
        longer = ours.filter(surplus(whole, expected) >= _LEAST_SURPLUS)
        rows.append(
            longer.join(inner.filter("ends_sentence"), on="document", how="semi")["document"]
        )
    return pl.concat(rows)
