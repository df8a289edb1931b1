"""Cut sentences into words, and number the words by their stems."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from jodi.alignment.arrays import Indices, expand_ranges, indices, list_distinct
from jodi.alignment.sounds import western_digits

STEMS = ["english", "other"]  # the columns of a table of pairs of stems
_WORD = r"\d+(?:,\d{2,3})*|[\p{L}\p{M}\u200c\u200d]+|[?!:(%\"“«]"
_STEM_LETTERS = 4
_LATIN_STEM_LETTERS = 5  # an Indic letter holds its vowel, and so says more
_MOST_WORDS = 200  # of one sentence


@dataclass(frozen=True)
class Words:
    """The words of one side's sentences, in order."""

    place: Indices  # (words,) the sentence that each is in
    spelling: Indices  # (words,) its row in `spellings`
    stem: Indices  # (words,) the number of its stem
    before: Indices  # (places + 1,) how many words come before each sentence
    spellings: pl.DataFrame  # word, is_capital, stem
    stems: pl.Series  # the text of each stem
    times: Indices  # (stems,) how often each occurs

    def __len__(self) -> int:
        return len(self.place)

    def within(self, first: Indices, last: Indices) -> tuple[Indices, Indices]:
        """List the words of some runs of sentences. Return each one's run, and the word."""
        return expand_ranges(self.before[first], self.before[last + 1] - self.before[first])


def find_words(texts: pl.Series) -> Words:
    """Find the words, numbers and telling marks of each text."""
    distinct, spelling, counts = _number_words(texts)
    plain = western_digits(pl.col("written").str.to_lowercase())
    word = pl.col("word")
    spellings = (
        distinct.to_frame("written")
        .select(
            word=plain.str.replace_all("[,\u200c\u200d]|^0+\\B", "").str.replace("[“«]", '"'),
            is_capital=pl.col("written").str.contains(r"^\p{Lu}"),
        )
        .with_columns(
            stem=pl.when(word.str.contains(r"^\d"))
            .then(word)
            .when(word.str.contains(r"^\p{Latin}"))
            .then(word.str.head(_LATIN_STEM_LETTERS))
            .otherwise(word.str.head(_STEM_LETTERS))
        )
    )
    stems, stem_of_spelling = list_distinct(spellings["stem"])
    spellings = spellings.with_columns(stem=stem_of_spelling)
    stem = stem_of_spelling[spelling]
    return Words(
        place=np.repeat(np.arange(len(counts)), counts),
        spelling=spelling,
        stem=stem,
        before=np.append(0, np.cumsum(counts)),
        spellings=spellings,
        stems=stems,
        times=np.bincount(stem, minlength=len(stems)),
    )


def _number_words(texts: pl.Series) -> tuple[pl.Series, Indices, Indices]:
    """Return the distinct words as written, the number of each word, and each text's count.

    No word holds a space, so the pattern needs to search each distinct run between spaces only once.
    """
    runs = texts.fill_null("").str.split(" ")
    distinct_runs, run = list_distinct(runs.explode())
    found = distinct_runs.str.extract_all(_WORD)
    distinct, spelling = list_distinct(found.explode().drop_nulls())
    sizes = indices(found.list.len())
    words_in_run = sizes[run]
    spelling = spelling[expand_ranges((np.cumsum(sizes) - sizes)[run], words_in_run)[1]]
    stops = np.cumsum(words_in_run)[np.cumsum(indices(runs.list.len())) - 1]
    counts = np.diff(stops, prepend=0)
    if counts.max(initial=0) > _MOST_WORDS:
        starts, counts = stops - counts, counts.clip(max=_MOST_WORDS)
        used, spelling = list_distinct(pl.Series(spelling[expand_ranges(starts, counts)[1]]))
        distinct = distinct.gather(used)
    return distinct, spelling, counts
