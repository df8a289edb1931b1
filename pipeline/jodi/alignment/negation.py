"""Find the pairs in which only one side says no.

Only English's negations are listed. The other language's are learned from the pairs: they are the
words and endings that foretell an English negation, as नहीं and -లేదు do.
"""

import numpy as np
import polars as pl

from jodi.alignment.arrays import Floats, Indices, Mask, indices, list_distinct

_ENGLISH_NEGATION = (
    r"(?i)(?-u:\b)(?:no|not|never|cannot|none|nothing|nobody|nowhere|neither|nor"
    r"|(?:do|does|did|is|are|was|ca|wo|could|would|should|have|has)nt)(?-u:\b)|n ?['’] ?t(?-u:\b)"
)
_ENDING_LETTERS = (3, 5)
_ROUNDS = 6
_UNSEEN_ROWS = 2.0  # how far a rare word is drawn towards "it is no negation"
_UNEXPLAINED = 0.004  # the chance of a negation that no word foretells


def negation_odds(english: pl.Series, other: pl.Series) -> Floats:
    """Return the log odds that a translation would say no, or not, as each row's sides do."""
    english_denies = english.str.contains(_ENGLISH_NEGATION).to_numpy()
    expected_in_english = _foretell(english_denies, other)
    # "Unable" and "without" are no negations in English, yet their translations are.
    expected_in_other = _foretell(expected_in_english > 0.5, english)
    chance = np.where(
        english_denies, expected_in_english, np.maximum(1 - expected_in_english, expected_in_other)
    )
    chance = chance.clip(_UNEXPLAINED, 1 - _UNEXPLAINED)
    return np.log(chance / (1 - chance))


def _foretell(denies: Mask, texts: pl.Series) -> Floats:
    """Return the chance of `denies` for each row, from its words and what the other rows show.

    Any one word can be the cause (a noisy OR). The causes share the credit for each row, so a word
    that only tends to stand beside a negation gets none.
    """
    row, cue = _cues(texts)  # each (cues,)
    if not len(row):
        return np.zeros(len(texts))
    others = np.bincount(cue)[cue] - 1 + _UNSEEN_ROWS
    credit = denies[row].astype(np.float64)
    for _ in range(_ROUNDS):
        strength = (np.bincount(cue, credit)[cue] - credit) / others  # (cues,)
        silent = np.bincount(row, np.log1p(-strength), len(texts))  # (rows,)
        chance = 1 - (1 - _UNEXPLAINED) * np.exp(silent)
        credit = denies[row] * strength / chance[row]
    return chance


def _cues(texts: pl.Series) -> tuple[Indices, Indices]:
    """List the distinct words and endings of each text, as a row and a number for each."""
    words = (
        texts.str.to_lowercase()
        .str.extract_all(r"\w+")
        .to_frame("word")
        .lazy()
        .with_row_index("row")
        .explode("word")
        .drop_nulls()
    )
    word = pl.col("word")
    endings = [
        words.filter(word.str.len_chars() > letters).with_columns(word="-" + word.str.tail(letters))
        for letters in _ENDING_LETTERS
    ]
    cues = pl.concat([words, *endings]).unique(maintain_order=True).collect()
    return indices(cues["row"]), list_distinct(cues["word"])[1]
