"""The one way from files to parts of a corpus."""

from jodi.languages import Pair
from jodi.parts import Part, Use
from jodi.reading.aligned import match_aligned, read_aligned
from jodi.reading.columns import Columns, pair_rows
from jodi.reading.files import File
from jodi.reading.tables import read_tables


def read_parts(
    files: list[File], pair: Pair, use: Use = "split", columns: Columns | None = None
) -> list[Part]:
    couples, rest = match_aligned(files, pair)
    parts = [Part(name, read_aligned(*two, pair).lazy(), use) for name, two in couples.items()]
    for file in rest:
        for table in read_tables(file):
            if (rows := pair_rows(table, pair, columns)) is not None:
                parts.append(Part(table.name, rows.lazy(), use))
    return parts
