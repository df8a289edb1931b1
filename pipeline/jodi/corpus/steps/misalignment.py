"""Reject the stretches of a file whose sides have slipped apart."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from jodi.alignment.slips import find_stretches
from jodi.corpus.rows import IS_CANDIDATE
from jodi.reading.parts import Part
from jodi.text.languages import SIDES
from jodi_formats.manifests.corpus import MisalignedStretch

_SAYS_NOTHING = ["header", "missing_cell", "extra_cell", "missing_sentence", "garbled", "empty"]


@dataclass(frozen=True)
class Slip:
    """The share of a stretch that lies in one shard."""

    part: int
    first_position: int
    last_position: int
    first_line: int
    last_line: int
    shift: int | None


def reject_stretches(rows: pl.DataFrame, parts: list[Part]) -> tuple[pl.DataFrame, list[Slip]]:
    """A benchmark's stretch is reported, and stays."""
    bad, slips, start = np.zeros(rows.height, bool), [], 0
    for height, index in rows["part"].rle().struct.unnest().iter_rows():
        piece, offset, start = rows[start : start + height], start, start + height
        if not parts[index].in_order:
            continue
        unusable = pl.col("reason").is_in(_SAYS_NOTHING).fill_null(False)
        texts = piece.select(pl.when(~unusable).then(side).alias(side) for side in SIDES)
        for stretch in find_stretches(texts.fill_null("")):
            bad[offset + stretch.start : offset + stretch.stop] = True
            if len(own := piece[stretch.start : stretch.stop].filter("own")):
                at, line = own["position"], own["line"]
                slips.append(Slip(index, at[0], at[-1], line[0], line[-1], stretch.shift))
    if slips:
        # In a slipped stretch, unequal lengths are a symptom and not the cause.
        blamed = IS_CANDIDATE | (pl.col("reason") == "length_ratio")
        marked = pl.when(pl.lit(bad) & blamed).then(pl.lit("misaligned"))
        rows = rows.with_columns(reason=marked.otherwise("reason"))
    return rows, slips


def join_slips(slips: list[Slip], parts: list[Part]) -> list[MisalignedStretch]:
    """Each whole stretch, by its lines. `slips` are in the order of the rows."""
    joined: list[Slip] = []
    for slip in slips:
        last = joined[-1] if joined else None
        if last and (last.part, last.last_position + 1) == (slip.part, slip.first_position):
            joined[-1] = replace(last, last_position=slip.last_position, last_line=slip.last_line)
        else:
            joined.append(slip)
    return [
        MisalignedStretch(
            origin=parts[slip.part].origin,
            first_line=slip.first_line,
            last_line=slip.last_line,
            shift=slip.shift,
            rejected=parts[slip.part].use not in ("validation", "test"),
        )
        for slip in sorted(joined, key=lambda slip: (parts[slip.part].origin, slip.first_line))
    ]
