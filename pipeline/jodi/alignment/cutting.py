"""Cut long pairs into aligned sentences, and sentences that are still too long into clauses.

Both functions take the columns `row`, `english` and `other`, and return the pieces in order:

row, english, other   the row that a piece is from, and its text
unit                  whether its English is a "sentence", several "sentences" or a "clause"
english_around,       the sentences that a side overlaps; null if it is exactly one sentence
other_around
is_matched            false if the two sides are unlikely to translate each other

Together a row's pieces hold all of its words. A row that cannot be cut has no pieces.
"""

import polars as pl

from jodi.alignment.arrays import slice_texts
from jodi.alignment.cut_evidence import link_clauses
from jodi.alignment.cut_places import ENDS_ROW, LARGEST_GAP, find_clauses, surplus
from jodi.alignment.lexicon import WordList
from jodi.text.clauses import count_words, pair_quotes
from jodi.text.languages import ENGLISH, OTHER, SIDES, Pair
from jodi.text.sentences import split_column

# Gaps in length are in standard deviations.
_EVEN_GAP = 1.3  # the most for any sentence of a row that is cut by lengths alone

# What a cut needs, by how many sides have a stop, a semicolon or a quotation there, not a comma.
_LEAST_END_SCORE = {0: 0.985, 1: 0.95, 2: 0.85}
_MOST_PARTED = {0: 0.75, 1: 0.9, 2: 1.1}
_LEAST_MATCHED_BESIDE_A_CLAUSE = 0.2

_LEAST_MATCHED = 0.35  # of what is expected of a piece's words
_SLACK = 0.5  # what a short piece may lack of that

_SURE_GAP = 0.6  # the score from which a clause is taken to have no translation in its place
_MOST_STRAY_WORDS = 4  # a piece must have fewer in such clauses

_IS_GAP = pl.any_horizontal(pl.col(f"{side}_start") == pl.col(f"{side}_stop") for side in SIDES)
_IS_UNCUT = pl.col("is_safe") & ~pl.col("is_cut")
_MARKS = pl.sum_horizontal("english_is_marked", "other_is_marked")
_ANY_PAUSE = r"[,;:…–—]|[-?!.] "


def split_rows(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Turn each side into the list of its sentences, as the two ways of cutting take it."""
    return rows.with_columns(split_column(rows[side], lang) for side, lang in pair.sides.items())


def cut_evenly(rows: pl.DataFrame, max_words: int) -> pl.DataFrame:
    """Cut the rows whose sentences plainly match one for one, in number and in length.

    That is far quicker than aligning them.
    """
    count = pl.col(ENGLISH).list.len()
    pieces = rows.filter(count > 1, count == pl.col(OTHER).list.len()).explode(SIDES)
    english, other = (pl.col(side).str.len_chars() for side in SIDES)
    pieces = pieces.filter((_gap_in_length(english, other, "row") <= _EVEN_GAP).all().over("row"))
    # The aligner has something to add only if a sentence is too long and may have clauses.
    long = pieces.filter(pl.col(side).str.contains(_ANY_PAUSE) for side in SIDES)
    long = long.filter(pl.max_horizontal(count_words(pl.col(SIDES))) > max_words)
    pieces = pieces.join(long, on="row", how="anti", maintain_order="left").with_columns(
        unit=pl.lit("sentence"),
        english_around=pl.lit(None, pl.List(pl.String)),
        other_around=pl.lit(None, pl.List(pl.String)),
        is_matched=~_lost_its_speaker(),
    )
    return pieces.with_columns(pair_quotes(pieces[side]) for side in SIDES)


def cut_by_evidence(rows: pl.DataFrame, max_words: int, word_list: WordList) -> pl.DataFrame:
    """Align the clauses of each row, and cut it wherever that is both needed and safe."""
    clauses = find_clauses(rows)
    if clauses[0].is_empty():
        return cut_evenly(rows.clear(), max_words)  # no pieces
    english, other = (each.select("document", "text") for each in clauses)
    links = _describe_ends(link_clauses(english, other, word_list), clauses)
    links = _choose_cuts(links, max_words)
    return _join_pieces(links.with_columns(piece=_piece_numbers()), clauses)


def _gap_in_length(english: pl.Expr, other: pl.Expr, row: str) -> pl.Expr:
    """Say how far apart two lengths are, given the ratio of the whole row's."""
    scaled = other * (english.sum() / other.sum()).over(row)
    return surplus(english, scaled).abs()


def _lost_its_speaker() -> pl.Expr:
    """Find the two ends of a cut quotation whose "he said" comes last on one side only.

    Telugu puts that verb after the quotation, so it lands in another piece than the English one.
    """
    ends_quotation = r"^(?:[^“]*”|[^‘]*’) "
    has_moved = pl.col(OTHER).str.contains(rf"{ends_quotation}\w\S*(?: \S+){{0,4}}$")
    has_moved &= ~pl.col(ENGLISH).str.contains(r"[,.?!][”’] \(?\w")
    begins = pl.col(OTHER).str.contains(r"\w.*(?:“[^”]*|‘[^’]*)$")
    return has_moved | (begins & has_moved.any().over("row"))


def _describe_ends(links: pl.DataFrame, clauses: list[pl.DataFrame]) -> pl.DataFrame:
    """Say on each side what stands where a link ends."""
    for side, each in zip(SIDES, clauses, strict=True):
        ends = each.select("ends_sentence", "is_marked", "can_end")
        last = links.select(pl.when(pl.col(f"{side}_stop") > 0).then(pl.col(f"{side}_stop") - 1))
        ends = ends.select(pl.all().gather(last.to_series()).fill_null(strategy="zero"))
        links = links.hstack(ends.select(pl.all().name.prefix(f"{side}_")))
    return links


def _piece_numbers() -> pl.Expr:
    return pl.col("is_cut").shift(fill_value=False).cum_sum()


def _choose_cuts(links: pl.DataFrame, max_words: int) -> pl.DataFrame:
    """Add `is_cut`, for the links that end a piece.

    Every safe end of an English sentence is cut. A clause is cut off only a piece that is too long.
    """
    ends_sentences = pl.col("english_ends_sentence") & pl.col("other_ends_sentence")
    least_score, most_parted = map(_MARKS.replace_strict, (_LEAST_END_SCORE, _MOST_PARTED))
    is_sure = (pl.col("end_score") >= least_score) & (pl.col("parted") <= most_parted)
    # Lengths may be enough between sentences. Within one, words must speak for both neighbours.
    is_supported = ~_IS_GAP & (pl.col("matched") >= _LEAST_MATCHED_BESIDE_A_CLAUSE)
    ends_clauses = is_supported & is_supported.shift(-1, fill_value=False) & pl.col("other_can_end")
    links = links.with_columns(is_safe=is_sure & (ends_sentences | ends_clauses)).with_columns(
        is_cut=ENDS_ROW | (pl.col("is_safe") & pl.col("english_ends_sentence"))
    )

    # Each round cuts the pieces that are still too long once more.
    long = links.with_row_index("link")
    while (long := _long_pieces(long, max_words)).height:
        candidates = long.filter(_IS_UNCUT).sort(-_merit(max_words), "link")
        best = candidates.unique("piece", keep="first")["link"]
        links = links.with_columns(links["is_cut"].scatter(best, True))
        long = long.with_columns(links["is_cut"].gather(long["link"]))
    return links


def _long_pieces(links: pl.DataFrame, max_words: int) -> pl.DataFrame:
    """Keep the links of the pieces that are too long and have a safe cut left.

    Add the longer side's words `before` and `after` each link's end, and in the `whole` piece.
    """
    links = links.with_columns(piece=_piece_numbers()).filter(_IS_UNCUT.any().over("piece"))
    words = pl.col("english_words", "other_words")
    so_far, whole = words.cum_sum().over("piece"), words.sum().over("piece")
    return links.with_columns(
        before=pl.max_horizontal(so_far),
        after=pl.max_horizontal(whole - so_far),
        whole=pl.max_horizontal(whole),
    ).filter(pl.col("whole") > max_words)


def _merit(max_words: int) -> pl.Expr:
    """Rate a cut. The best leaves two parts that fit, at strong marks, near the middle."""
    before, after = pl.col("before"), pl.col("after")
    return (
        2 * ((before <= max_words) & (after <= max_words))
        + _MARKS
        - (before - after).abs() / pl.col("whole")
        - 2 * pl.col("parted")
    )


def _join_pieces(links: pl.DataFrame, clauses: list[pl.DataFrame]) -> pl.DataFrame:
    """Put each piece's clauses together, and judge whether its sides match."""
    is_stray = _IS_GAP & (pl.col("score") >= _SURE_GAP)
    stray_words = pl.sum_horizontal("english_words", "other_words") * is_stray
    pieces = links.group_by("piece", maintain_order=True).agg(
        pl.sum("matched", "expected"),
        pl.first("english_start", "other_start"),
        pl.last("english_stop", "other_stop"),
        stray_words=stray_words.sum(),
        row=pl.first("document"),
    )
    pieces = pieces.filter(pl.col("row").is_duplicated())
    for side, each in zip(SIDES, clauses, strict=True):
        pieces = pieces.hstack(_join_side(pieces, each, side))
    pieces = pieces.rename({"english_unit": "unit"})
    english, other = (pl.col(side).str.len_chars() for side in SIDES)
    has_both = (english > 0) & (other > 0)
    is_matched = (
        has_both
        & (_gap_in_length(english * has_both, other * has_both, "row") <= LARGEST_GAP)
        & (pl.col("matched") >= _LEAST_MATCHED * pl.col("expected") - _SLACK)
        & (pl.col("stray_words") < _MOST_STRAY_WORDS)
        & ~_lost_its_speaker()
    )
    return pieces.select(
        "row",
        *(pair_quotes(pieces[side]) for side in SIDES),
        "unit",
        "english_around",
        "other_around",
        is_matched=is_matched,
    )


def _join_side(pieces: pl.DataFrame, clauses: pl.DataFrame, side: str) -> pl.DataFrame:
    """Return one side of each piece, its `unit` and the sentences `around` it."""
    start, stop = pieces[f"{side}_start"], pieces[f"{side}_stop"]
    # Both are null where the side is empty.
    first, last = (clauses[row.set(start == stop, None)] for row in (start, stop - 1))
    is_whole = first["starts_sentence"] & last["ends_sentence"]
    is_one_sentence = is_whole & (first["number"] == last["number"])
    unit = (
        pl.when(is_one_sentence)
        .then(pl.lit("sentence"))
        .when(is_whole)
        .then(pl.lit("sentences"))
        .otherwise(pl.lit("clause"))
    )
    sentences = clauses["sentence"].filter(clauses["starts_sentence"])
    around = slice_texts(sentences, first["number"], last["number"] + 1)
    return pl.select(
        slice_texts(clauses["text"], start, stop).list.join(" ").alias(side),
        unit.alias(f"{side}_unit"),
        pl.when(~is_one_sentence).then(around).alias(f"{side}_around"),
    )
