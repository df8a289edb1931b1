"""Cut the parts into shards, and do to each whatever needs no other shard."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import polars as pl

from jodi.corpus.rows import IS_CANDIDATE
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.splits import assign_splits
from jodi.corpus.steps.cleaning import clean_rows, labelled, origins_of
from jodi.corpus.steps.misalignment import Slip, reject_stretches
from jodi.reading.frames import in_pieces
from jodi.reading.parts import Part
from jodi.text.languages import Pair

ROWS_IN_A_SHARD = 100_000
_CONTEXT = 500  # rows from either side of a cut, so that a slip across it shows


def cut_into_shards(parts: list[Part]) -> Iterator[pl.DataFrame]:
    """A part is cut by its own rows alone, so other files never change what is found in it."""
    origins = origins_of(parts)
    gathered: list[pl.DataFrame] = []
    height = 0
    for index, part in enumerate(parts):
        for piece in _pieces(part):
            gathered.append(labelled(piece, part, index, origins))
            if (height := height + piece.height) >= ROWS_IN_A_SHARD:
                yield pl.concat(gathered)
                gathered, height = [], 0
    if gathered:
        yield pl.concat(gathered)


def _pieces(part: Part) -> Iterator[pl.DataFrame]:
    pieces = in_pieces(part.frames(), ROWS_IN_A_SHARD)
    before: list[pl.DataFrame] = []
    for number, (own, after) in enumerate(pairwise(chain(pieces, [None]))):
        assert own is not None
        start = number * ROWS_IN_A_SHARD
        rows = pl.concat([*before, own, *([] if after is None else [after.head(_CONTEXT)])])
        rows = rows.with_row_index("position", start - sum(map(len, before)))
        yield rows.with_columns(own=pl.col("position").is_between(start, start + len(own) - 1))
        before = [own.tail(_CONTEXT)]


@dataclass(frozen=True)
class ShardWork:
    parts: list[Part]  # without their rows
    pair: Pair
    settings: CorpusSettings
    replaced: list[str]  # the splits that a benchmark takes the place of

    def __call__(self, shard: pl.DataFrame) -> tuple[pl.DataFrame, list[Slip]]:
        rows = clean_rows(shard.rechunk(), self.parts, self.pair, self.settings.rules())
        rows = assign_splits(rows, self.settings, self.replaced).with_columns(usable=IS_CANDIDATE)
        slips: list[Slip] = []
        if "misaligned" not in self.settings.skip_rules:
            rows, slips = reject_stretches(rows, self.parts)
        return rows.filter("own").drop("own"), slips
