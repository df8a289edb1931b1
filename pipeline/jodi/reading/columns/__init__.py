"""From a table to sentence pairs."""

from jodi.reading.columns.choice import Columns

__all__ = ["Columns"]
