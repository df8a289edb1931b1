"""A local source as it is stored: its rows with personal data masked, and nothing else of it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import cast

import polars as pl

from jodi.corpus.steps.privacy import MaskedPart, mask_origins, mask_rows
from jodi.corpus.store import write_table
from jodi.reading.frames import first_and_later
from jodi.reading.parts import Part, Use
from jodi.text.languages import SIDES, Pair
from jodi.text.normalise import restore_rows
from jodi_formats.manifests.download import MaskedFile

_ROWS_AT_ONCE = 100_000


def write_masked(parts: list[Part], pair: Pair, folder: Path) -> list[MaskedFile]:
    """Write a Parquet file for each part, and return what the manifest has to say of them."""
    entries = []
    for number, part in enumerate(mask_origins(parts), 1):
        path = folder / f"rows-{number}.parquet"
        write_table((with_masks(rows, pair) for rows in part.frames()), path)
        entries.append(
            MaskedFile(
                file=path.name,
                origin=part.origin,
                use=part.use,
                in_order=part.in_order,
                masked=len(_masked_positions(path)),
                documents=part.documents,
            )
        )
    return entries


def read_masked(folder: Path, entries: list[MaskedFile]) -> list[Part]:
    """Return the parts that `write_masked` stored in a folder."""
    parts: list[Part] = []
    for entry in entries:
        path = folder / entry.file
        rows, later = first_and_later(partial(_frames, path))
        parts.append(
            MaskedPart(
                entry.origin,
                rows.lazy(),
                cast(Use, entry.use),
                in_order=entry.in_order,
                later=later,
                documents=entry.documents,
                masked_positions=_masked_positions(path),
            )
        )
    return parts


def with_masks(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Mask the rows that have personal data, and leave the others exactly as they were read."""
    # Repairs can uncover a number, so they come first.
    repaired = restore_rows(rows, pair).select(SIDES)
    masked = mask_rows(repaired, pl.lit(True))
    sides = (masked[side].zip_with(masked["masked"], rows[side]) for side in SIDES)
    return rows.with_columns(*sides, masked["masked"])


def _frames(path: Path) -> Iterator[pl.DataFrame]:
    stored = pl.scan_parquet(path, glob=False)
    height = stored.select(pl.len()).collect().item()
    # An empty file still gives one frame, which has the columns.
    for start in range(0, max(height, 1), _ROWS_AT_ONCE):
        yield stored.slice(start, _ROWS_AT_ONCE).collect()


def _masked_positions(path: Path) -> tuple[int, ...]:
    return tuple(pl.read_parquet(path, columns=["masked"], glob=False)["masked"].arg_true())
