"""Learn the word list with which a build cuts long rows and mends slipped ones."""

import polars as pl

from jodi.alignment.lexicon import WordList, learn_word_list
from jodi.corpus.steps.spill import Spill
from jodi.text.languages import SIDES

# Learning is slow, so it takes more rows only where there are more to align.
_FEWEST_ROWS, _MOST_ROWS = 4000, 6000
MOST_LONG_ROWS = 6000
_LONGEST = 1000  # characters; a longer row says little about any one word


def learn_words(corpus: Spill, long_rows: pl.DataFrame | None = None) -> WordList:
    """Learn from a fair sample of the corpus's usable rows, and from the rows that are to be cut.

    The sample goes by the hash, so the order of the files does not change it.
    """
    wanted = _MOST_ROWS
    samples = []
    if long_rows is not None:
        wanted = min(max(long_rows.height, _FEWEST_ROWS), _MOST_ROWS)
        long_rows = long_rows.filter(pl.max_horizontal(pl.col(SIDES).str.len_chars()) <= _LONGEST)
        samples.append(long_rows.head(MOST_LONG_ROWS))
    for rows in corpus.scan():
        usable = rows.filter("usable").select("split_hash", *SIDES).unique()
        samples.append(usable.sort(pl.all()).head(wanted).select(SIDES))
        wanted -= samples[-1].height
        if not wanted:
            break
    return learn_word_list(
        pl.concat([pl.DataFrame(schema=dict.fromkeys(SIDES, pl.String)), *samples])
    )
