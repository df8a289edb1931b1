"""Reject the stretches of a file whose sides have slipped apart."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from jodi.alignment.slips import find_stretches
from jodi.corpus.rows import IS_CANDIDATE
from jodi.corpus.rules import ROW_RULES
from jodi.corpus.rules.length import TooLong
from jodi.corpus.settings import MISALIGNED
from jodi.reading.parts import Part
from jodi.text.languages import SIDES
from jodi_formats.manifests.corpus import MisalignedStretch

# Rows with these reasons are no evidence for or against a slip.
_SAYS_NOTHING = ["header", "missing_cell", "extra_cell", "missing_sentence", "garbled", "empty"]


@dataclass(frozen=True)
class Slip:
    """The piece of a misaligned stretch that lies in one shard."""

    part: int
    first_position: int
    last_position: int
    first_line: int
    last_line: int
    shift: int | None  # see `MisalignedStretch`
    mended: int = 0  # rows

    @property
    def has_row(self) -> pl.Expr:
        """Whether a row lies in it."""
        is_within = pl.col("position").is_between(self.first_position, self.last_position)
        return (pl.col("part") == self.part) & is_within


def texts_to_compare(rows: pl.DataFrame, ignored: list[str]) -> pl.DataFrame:
    """Return the two sides, which are empty in a row that has one of the `ignored` reasons."""
    emptied = rows["reason"].is_in(ignored).arg_true()
    return pl.DataFrame([rows[side].scatter(emptied, "") for side in SIDES])


def reject_stretches(rows: pl.DataFrame, parts: list[Part]) -> tuple[pl.DataFrame, list[Slip]]:
    """Reject a shard's misaligned rows, and say where they are. A benchmark's rows stay."""
    is_misaligned = np.zeros(rows.height, bool)
    slips = []
    end = 0
    # A shard holds one run of rows after another, each from one part.
    for height, index in rows["part"].rle().struct.unnest().iter_rows():
        start, end = end, end + height
        if not parts[index].in_order:
            continue
        run = rows[start:end]
        for stretch in find_stretches(texts_to_compare(run, _SAYS_NOTHING)):
            is_misaligned[start + stretch.start : start + stretch.stop] = True
            slipped = run[stretch.start : stretch.stop].filter(~pl.col("is_context"))
            if slipped.height:
                slips.append(
                    Slip(
                        part=index,
                        first_position=slipped["position"][0],
                        last_position=slipped["position"][-1],
                        first_line=slipped["line"][0],
                        last_line=slipped["line"][-1],
                        shift=stretch.shift,
                    )
                )
    if slips:
        symptoms = [rule.reason for rule in ROW_RULES if rule.is_symptom_of_a_slip]
        symptoms.append(TooLong.reason)  # or such a row would be cut into wrong pairs
        blamed = IS_CANDIDATE | pl.col("reason").is_in(symptoms)
        marked = pl.when(pl.lit(is_misaligned) & blamed).then(pl.lit(MISALIGNED))
        rows = rows.with_columns(reason=marked.otherwise("reason"))
    return rows, slips


def join_slips(slips: list[Slip], parts: list[Part]) -> list[MisalignedStretch]:
    """Join the slips that touch into whole stretches. `slips` are in the order of the rows."""
    joined: list[Slip] = []
    for slip in slips:
        last = joined[-1] if joined else None
        if last and (last.part, last.last_position + 1) == (slip.part, slip.first_position):
            joined[-1] = replace(
                last,
                last_position=slip.last_position,
                last_line=slip.last_line,
                shift=last.shift or slip.shift,
                mended=last.mended + slip.mended,
            )
        else:
            joined.append(slip)
    return [
        MisalignedStretch(
            origin=parts[slip.part].origin,
            first_line=slip.first_line,
            last_line=slip.last_line,
            shift=slip.shift,
            rejected=parts[slip.part].use not in ("validation", "test"),
            mended=slip.mended,
        )
        for slip in sorted(joined, key=lambda slip: (parts[slip.part].origin, slip.first_line))
    ]
