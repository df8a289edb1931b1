"""How closely a slip of one line over 800 of 8,000 lines is found.

    python benchmarks/slips.py FILE... --pair en-hi

The files' first 8,000 rows are tried as they are, and then with the slip at each of 50 places.
"""

import argparse
import random
import statistics
from pathlib import Path

import polars as pl

from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps.verdicts import judge
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part
from jodi.text.languages import OTHER, Pair, find_pair
from jodi_formats.manifests.corpus import MisalignedStretch

ROWS, SLIPPED, TRIALS = 8000, 800, 50


def find_stretches(rows: pl.DataFrame, pair: Pair) -> list[MisalignedStretch]:
    return judge([Part("trial", rows.lazy())], pair, CorpusSettings()).stretches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--pair", required=True)
    options = parser.parse_args()
    pair = find_pair(options.pair)
    for part in read_parts(find_files(options.files), pair):
        rows = part.rows.head(ROWS).drop("line").with_row_index("line").collect()
        draw, errors = random.Random(1), []
        for _ in range(TRIALS):
            start, other = draw.randrange(rows.height - SLIPPED), rows[OTHER].to_list()
            other.insert(start + SLIPPED - 1, other.pop(start))
            found = find_stretches(rows.with_columns(pl.Series(OTHER, other)), pair)
            ends = [float("inf")]
            if found:
                ends = [found[0].first_line, found[-1].last_line + 1 - SLIPPED]
            errors.append(max(abs(end - start) for end in ends))
        alarms = len(find_stretches(rows, pair))
        print(
            f"{part.origin}, {rows.height:,} rows: {alarms} alarms when clean; "
            f"the worse end is out by a median of {statistics.median(errors):g} lines, "
            f"at most {max(errors)}"
        )


if __name__ == "__main__":
    main()
