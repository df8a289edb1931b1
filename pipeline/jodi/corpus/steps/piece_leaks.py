"""Keep the pieces of cut rows from leaking what the comparison of whole sides would miss.

A piece is compared by its own sides, by the sentences that it overlaps and by the row that it was
cut from. The other rows are compared by their sides and by each of their sentences.
"""

from collections.abc import Iterable, Iterator
from functools import partial

import polars as pl

from jodi.corpus.rows import HELD_OUT, IS_BENCHMARK, ROW_ID, TRAINS, reject
from jodi.corpus.steps.workers import open_workers
from jodi.reading.frames import Frames, in_pieces
from jodi.text.clauses import split_clauses
from jodi.text.keys import loose_key
from jodi.text.languages import ENGLISH, SIDES, Language, Pair
from jodi.text.sentences import has_inner_stop, split_column
from jodi.text.spelling import respell
from jodi.text.stops import split_at_stops

_PIECE_ID = pl.struct(ROW_ID, "piece").hash().alias("piece_id")
_MOST_CLAUSES_IN_A_RUN = 10
_ROWS_AT_ONCE = 100_000

_Ids = list[pl.Series]


def _ids_of(texts: pl.Series, language: Language) -> pl.Series:
    """Hash texts as `english_id` and `other_id` are hashed."""
    text = respell(pl.first(), language) if language.spellings else pl.first()
    return texts.to_frame().select(id=loose_key(text, language).hash()).to_series()


def reject_leaking_pieces(
    pieces: Frames, whole_rows: Iterable[pl.DataFrame], pair: Pair
) -> Iterator[pl.DataFrame]:
    """Reject the pieces that share a text with a benchmark, or with the other side of the split."""
    with open_workers() as threads:
        compared = pl.concat(threads.map(partial(_ids_to_compare, pair=pair), pieces()))
    if compared.is_empty():  # no piece is usable, so the whole corpus need not be read again
        yield from pieces()
        return
    to_train, to_hold_out = compared.filter(~pl.col("is_held_out")), compared.filter("is_held_out")
    benchmark: _Ids = []
    trained: _Ids = []
    held_out = [to_hold_out.filter("is_own")["id"]]

    def find_ids(rows: pl.DataFrame) -> tuple[_Ids, _Ids, _Ids]:
        of_held_out = _ids_within(rows, HELD_OUT, pair) if to_train.height else []
        of_training = _ids_of_training(rows) if to_hold_out.height else []
        return _ids_within(rows, IS_BENCHMARK, pair), of_held_out, of_training

    with open_workers() as threads:  # on this machine, which has the rows
        for found in threads.map(find_ids, in_pieces(whole_rows, _ROWS_AT_ONCE)):
            for gathered, ids in zip((benchmark, held_out, trained), found, strict=True):
                gathered += ids

    overlapping = _sharing(compared, benchmark)
    leaking = pl.concat([_sharing(to_train, held_out), _sharing(to_hold_out, trained)])
    for frame in pieces():
        frame = reject(frame, _PIECE_ID.is_in(overlapping.implode()), "benchmark_overlap")
        yield reject(frame, _PIECE_ID.is_in(leaking.implode()), "leak")


def _ids_to_compare(pieces: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """List each usable piece with the id of each text that it is compared by."""
    pieces = pieces.filter("usable")
    named = pieces.select(_PIECE_ID, is_held_out=HELD_OUT, is_own=False)
    stretches = _between_stops(pieces[ENGLISH].filter(named["is_held_out"]))
    longest = stretches.list.get(stretches.list.eval(pl.element().str.len_bytes()).list.arg_max())
    listed = [named.filter("is_held_out").with_columns(id=_plain_ids(longest))]
    for side, language in pair.sides.items():
        around = named.with_columns(id=pieces[f"{side}_around"]).drop_nulls().explode("id")
        listed += [
            named.with_columns(is_own=True, id=pieces[f"{side}_id"]),
            named.with_columns(id=pieces[f"{side}_row_id"]),
            around.with_columns(_ids_of(around["id"], language)),
        ]
    return pl.concat(listed)


def _ids_within(rows: pl.DataFrame, chosen: pl.Expr, pair: Pair) -> _Ids:
    """Return the ids of the chosen rows' sides, and of each of their sentences."""
    rows = rows.lazy().filter(chosen).select(*SIDES, "english_id", "other_id").collect()
    ids = [rows[f"{side}_id"] for side in SIDES]
    for side, language in pair.sides.items():
        several = rows[side].filter(has_inner_stop(rows[side]))
        if len(several):
            ids.append(_ids_of(split_column(several, language).explode(), language))
    return ids


def _ids_of_training(rows: pl.DataFrame) -> _Ids:
    """Return the ids of the training rows' sides, and a plain id for each English sentence.

    Most rows train, so their sentences are found by the stops alone, which is five times as fast.
    """
    rows = rows.lazy().filter(TRAINS).select(ENGLISH, "english_id", "other_id").collect()
    stretches = _between_stops(rows[ENGLISH].filter(has_inner_stop(rows[ENGLISH])))
    return [rows["english_id"], rows["other_id"], _plain_ids(stretches.explode().drop_nulls())]


def _between_stops(english: pl.Series) -> pl.Series:
    return split_at_stops(english, [".", "?", "!", ".”", '."'], keep_stops=False)


def _plain_ids(english: pl.Series) -> pl.Series:
    return english.str.strip_chars(' .?!"“”‘’').str.to_lowercase().hash().alias("id")


def _sharing(compared: pl.DataFrame, ids: _Ids) -> pl.Series:
    """Return the pieces that are compared by any of these ids."""
    wanted = pl.concat([compared["id"].clear(), *ids])
    if len(wanted) > compared.height:  # `is_in` indexes its argument
        wanted = wanted.filter(wanted.is_in(compared["id"].implode()))
    return compared.filter(pl.col("id").is_in(wanted.implode()))["piece_id"]


def find_overlapping(pieces: pl.Series, held_out: pl.Series, language: Language) -> pl.Series:
    """Tell for each stored piece whether a sentence of it is a part of any held-out text.

    A stored piece has lost its row. So the held-out texts are cut in every way that a row can be.
    """
    by_sentence = split_clauses(split_column(held_out, language).explode().drop_nulls())
    runs = by_sentence.to_frame("text").with_row_index("sentence").explode("text")
    runs = runs.with_columns(run="text")
    parts = [runs["run"]]
    for ahead in range(1, _MOST_CLAUSES_IN_A_RUN):
        is_same_sentence = pl.col("sentence").shift(-ahead) == pl.col("sentence")
        following = pl.when(is_same_sentence).then(pl.col("text").shift(-ahead))
        runs = runs.with_columns(run=pl.col("run") + " " + following)
        parts.append(runs["run"].drop_nulls())
    sentences = split_column(pieces, language).to_frame("text").with_row_index().explode("text")
    sentences = sentences.drop_nulls()
    part_ids = _ids_of(pl.concat(parts), language).implode()
    found = sentences["index"].filter(_ids_of(sentences["text"], language).is_in(part_ids))
    return pl.int_range(len(pieces), eager=True, dtype=pl.UInt32).is_in(found.implode())
