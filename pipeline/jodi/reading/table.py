"""Rows of cells: what every format becomes before its columns are chosen."""

from dataclasses import dataclass

import polars as pl

from jodi.reading.frames import Frames, no_frames
from jodi_formats.errors import JodiError

# A row's `line` is the number that the user's editor shows for it. Rows may differ in length.
ROWS = pl.Schema({"line": pl.UInt32(), "cells": pl.List(pl.String)})


class NoPairs(JodiError):
    """The error for a table that holds no pairs. It refuses a file, but skips one sheet of many."""


@dataclass(frozen=True)
class Table:
    """The rows of one file or sheet as cells of text, in any order of columns."""

    name: str  # becomes the origin of its rows
    rows: pl.DataFrame  # with the schema `ROWS`
    headings: list[str] | None = None  # where the format stores them apart from the rows
    later: Frames = no_frames  # of a large file, `rows` is only the start
    separator: str | None = None  # of separated text
    is_verbatim: bool = False  # Jodi exported it, so its text and its sides are right as they are


def as_rows(frame: pl.DataFrame, lines: pl.Series | None = None) -> pl.DataFrame:
    """Turn a frame of any columns into `ROWS`. Without `lines`, they are numbered from 1."""
    if not frame.width:
        return pl.DataFrame(schema=ROWS)
    rows = frame.select(cells=pl.concat_list(pl.all().cast(pl.String).fill_null("")))
    rows = rows.with_row_index("line", offset=1)
    return rows if lines is None else rows.with_columns(line=lines.cast(pl.UInt32))
