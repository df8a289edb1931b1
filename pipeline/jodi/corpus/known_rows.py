"""The rows of a built corpus that matter to new files."""

from pathlib import Path

import polars as pl

from jodi.corpus.splits import SPLITS
from jodi.corpus.steps.cleaning import clean
from jodi.corpus.store import read_rows
from jodi.reading.parts import Part, Use
from jodi.text.keys import loose_key
from jodi.text.languages import ENGLISH, OTHER, Pair
from jodi_formats.manifests.corpus import CorpusManifest

_ROWS_TO_LEARN_FROM = 8000


def corpus_parts(corpus: Path, new: list[Part], skip: list[str], pair: Pair) -> list[Part]:
    """Those that share a side with a new row, and a sample for the score to learn from."""
    rows = clean(new, pair, [])
    shares_a_side = loose_key(pl.col(ENGLISH), pair.english).is_in(
        rows["english_key"].implode()
    ) | pl.col(OTHER).is_in(rows[OTHER].implode())
    origins = CorpusManifest.read(corpus).origins
    given = [name for name, about in origins.items() if about.use in SPLITS[1:]]
    parts = []
    for split in SPLITS:
        # A split is stored shuffled, so its head is a fair sample.
        sampled = pl.col("index") < (_ROWS_TO_LEARN_FROM - rows.height) * (split == "train")
        whole = read_rows(corpus, split, pair).lazy().with_row_index()
        stored = whole.filter(~pl.col("origin").is_in(skip), shares_a_side | sampled).collect()
        stored = stored.with_columns(pl.col("line").cast(pl.UInt32), reason=pl.lit(None, pl.String))
        is_given = pl.col("origin").is_in(given)
        uses: dict[Use, pl.Expr] = {
            "training-only" if split == "train" else "split": ~is_given,
            "test": is_given,
        }
        parts += [
            Part(f"/{split}/{use}", stored.lazy().filter(chosen), use, in_order=False)
            for use, chosen in uses.items()
        ]
    return parts
