"""The hash by which a decision names its row.

It is made of what duplicates share, so it names every copy of a pair, in any file and at any line.
Its first half is the row's `split_hash`, by which a build finds the few rows that it has to name.
People store these hashes, so they are the same in every release.
"""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2s
from itertools import islice, product

import numpy as np
import polars as pl

from jodi.corpus.splits import hash_keys
from jodi.text.keys import FIGURE_SIGN, figures, loose_key
from jodi.text.languages import ENGLISH, OTHER, SIDES, Pair
from jodi.text.spelling import respell
from jodi_formats.keys import split_pieces

ROW_NAME = "[0-9a-f]{32}"
_MOST_SPELLINGS = 256  # tried for one row


def name_rows(rows: pl.DataFrame, pair: Pair) -> pl.Series:
    """Return the name of each row, whose text is normalised and masked."""
    asks = pl.any_horizontal(pl.col(SIDES).str.contains("?", literal=True))
    numbers = (_figures(rows[side]) for side in SIDES)
    rest = pl.concat_str(loose_key(pl.col(OTHER), pair.other), *numbers, asks, separator="|")
    keys = rows.lazy().select(english=loose_key(pl.col(ENGLISH), pair.english), rest=rest).collect()
    halves = np.column_stack([hash_keys(column) for column in keys]).astype(">u8")
    return pl.Series("row", halves.tobytes().hex(" ", 16).split(), pl.String)


def _figures(texts: pl.Series) -> pl.Series:
    """Listing figures is slow, and most texts have none."""
    chosen = texts.str.contains(FIGURE_SIGN).arg_true()
    listed = texts.gather(chosen).to_frame().select(figures(pl.first())).to_series()
    return pl.repeat("", len(texts), eager=True).scatter(chosen, listed)


def name_suggestion(texts: Iterable[str]) -> str:
    """Name what is suggested to a reviewer and is no row: a correction, or some spellings."""
    return blake2s("\n".join(texts).encode(), digest_size=16).hexdigest()


def split_hashes_in(names: pl.Series) -> pl.Series:
    """Return the `split_hash` of the rows that have these names."""
    return names.str.head(16).str.to_integer(base=16, dtype=pl.UInt64)


def possible_names(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Return each row's `index` with each name, in `row`, that a decision may have given it.

    A row has several if a word of it is in the spelling map, which may have grown since then.
    """
    texts = rows.select("index", ENGLISH, respell(pl.col(OTHER), pair.other))
    if pair.other.spellings:
        variants = defaultdict(list)
        for variant, standard in pair.other.spellings.items():
            variants[standard].append(variant)

        def spellings(text: str) -> list[str]:
            choices = ([piece, *variants.get(piece.lower(), ())] for piece in split_pieces(text))
            return list(map("".join, islice(product(*choices), _MOST_SPELLINGS)))

        spelt = pl.Series(OTHER, list(map(spellings, texts[OTHER])), pl.List(pl.String))
        texts = texts.with_columns(spelt).explode(OTHER)
    return texts.select("index", name_rows(texts, pair))
