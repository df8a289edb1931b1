"""Cut sentences into words, and number the words by their stems."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from jodi.alignment.arrays import Indices, Mask, expand_ranges, indices, list_distinct
from jodi.alignment.sounds import western_digits
from jodi.text.clauses import count_words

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
    size: Indices  # (places,) each sentence's words as the word limit counts them
    spellings: pl.DataFrame  # word, is_capital, stem
    stems: pl.Series  # the text of each stem
    times: Indices  # (stems,) how often each occurs

    def __len__(self) -> int:
        return len(self.place)

    @cached_property
    def is_number(self) -> Mask:
        """Whether each stem is a number."""
        return self.stems.str.contains(r"^\d").to_numpy()

    def within(self, first: Indices, last: Indices) -> tuple[Indices, Indices]:
        """List the words of some runs of sentences. Return each one's run, and the word."""
        return expand_ranges(self.before[first], self.before[last + 1] - self.before[first])


def find_words(texts: pl.Series) -> Words:
    """Find the words, numbers and telling marks of each text."""
    # No word holds a space, so each distinct run between spaces is searched only once.
    runs = texts.fill_null("").str.split(" ")
    distinct_runs, run = list_distinct(runs.explode())
    runs_in_text = indices(runs.list.len())
    first_run = np.cumsum(runs_in_text) - runs_in_text
    is_counted = indices(pl.select(count_words(pl.lit(distinct_runs))).to_series())
    distinct, spelling, counts = _number_words(distinct_runs, run, first_run)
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
        size=np.add.reduceat(is_counted[run], first_run),
        spellings=spellings,
        stems=stems,
        times=np.bincount(stem, minlength=len(stems)),
    )


def _number_words(
    distinct_runs: pl.Series, run: Indices, first_run: Indices
) -> tuple[pl.Series, Indices, Indices]:
    """Return the distinct words as written, the number of each word, and each text's count."""
    found = distinct_runs.str.extract_all(_WORD)
    distinct, spelling = list_distinct(found.explode().drop_nulls())
    sizes = indices(found.list.len())
    words_in_run = sizes[run]
    spelling = spelling[expand_ranges((np.cumsum(sizes) - sizes)[run], words_in_run)[1]]
    counts = np.add.reduceat(words_in_run, first_run)
    if counts.max(initial=0) > _MOST_WORDS:
        starts, counts = np.cumsum(counts) - counts, counts.clip(max=_MOST_WORDS)
        used, spelling = list_distinct(pl.Series(spelling[expand_ranges(starts, counts)[1]]))
        distinct = distinct.gather(used)
    return distinct, spelling, counts
