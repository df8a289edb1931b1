"""Turn columns of text into the bytes of a file, without making a Python string of them."""

import io
from collections.abc import Callable

import polars as pl


def written(write: Callable[[io.BytesIO], object]) -> memoryview:
    """Return the bytes that one of polars' writers puts into a file."""
    write(content := io.BytesIO())
    return content.getbuffer()


def as_lines(rows: pl.DataFrame, line: pl.Expr) -> memoryview:
    """Return each row's `line` in UTF-8, with a line feed after it."""
    lines = rows.lazy().select(line).collect()
    return written(lambda file: lines.write_csv(file, include_header=False, quote_style="never"))


def escape_xml(text: pl.Expr) -> pl.Expr:
    """Make text fit to stand between two tags."""
    return text.str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
