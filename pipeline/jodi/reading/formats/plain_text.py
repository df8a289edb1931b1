"""Plain text: a pair on each line (`delimited`), or a labelled side on each line (`labelled`)."""

from functools import partial
from itertools import chain

import polars as pl

from jodi.reading.files.file import File
from jodi.reading.formats.delimited import read_delimited
from jodi.reading.formats.labelled import find_labels, read_labelled, with_label_column_read
from jodi.reading.frames import Frames, first_and_later
from jodi.reading.table import Table
from jodi.text.languages import Pair


def read_plain_text(file: File, pair: Pair) -> list[Table]:
    """Read a CSV, TSV or other text file as one table."""
    first, later = first_and_later(partial(file.blocks, limited=False))
    return [lines_as_table(file.name, lambda: chain([first], later()), pair)]


def lines_as_table(name: str, blocks: Frames, pair: Pair) -> Table:
    """Cut frames of `line` and `text` into cells, in the way that the first lines show."""
    labels = find_labels(next(blocks()), pair)
    if labels:
        return read_labelled(name, pl.concat(blocks()), labels)
    return with_label_column_read(read_delimited(name, blocks), pair)
