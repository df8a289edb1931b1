"""Hinglish made from the training rows of a Hindi corpus."""

import re
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

import polars as pl

from jodi.corpus.combine import Synthetic, combine
from jodi.corpus.store import only_pair, read_rows
from jodi.reading.parts import Part
from jodi.text.devanagari import romanise_word
from jodi.text.languages import OTHER, SIDES
from jodi.text.letters import DEVANAGARI_LETTERS, JOINERS
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest

# Devanagari without its digits and full stops, and with the joiners.
_HINDI_WORD = re.compile(f"[{DEVANAGARI_LETTERS}{JOINERS}]+")
_MARKS = str.maketrans("०१२३४५६७८९।॥", "0123456789..")
# In order, these reduce a word to the consonants that are heard, so that "doctor" and "daktar"
# both become "dktr". A capital stands for a sound that later patterns must leave alone.
_SAME_SOUND = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("tion|sion", "sn"),
        ("ph", "f"),
        ("ch|tu(?=re)", "C"),
        ("c(?=[eiy])|z", "s"),
        ("[cq]", "k"),
        ("x", "ks"),
        ("d?g(?=e)", "j"),
        ("^[aeiou]", "A"),
        (r"gh(?=t)|\Bw|\By|\Bh|[aeiou]", ""),  # silent letters, and vowels
        ("w", "v"),
        (r"(.)\1", r"\1"),  # doubled letters
    )
]


@cache
def _consonants(word: str) -> str:
    for pattern, sound in _SAME_SOUND:
        word = pattern.sub(sound, word)
    return word


def romanise(hindi: str, english: str) -> str:
    """Write a Hindi sentence in Latin letters. Names and loan words are spelt as in its English."""
    spellings = {word: romanise_word(word) for word in _HINDI_WORD.findall(hindi)}
    spellings |= _find_loan_words(spellings, english)
    sentence = _HINDI_WORD.sub(lambda word: spellings[word[0]], hindi).translate(_MARKS)
    return sentence[:1].upper() + sentence[1:]


def _find_loan_words(spellings: dict[str, str], english: str) -> dict[str, str]:
    """Map each Hindi word whose Latin spelling sounds like an English word to that word."""
    loan_words = {}
    for english_word in re.findall("[A-Za-z]{3,}", english):
        lower = english_word.lower()
        consonants = _consonants(lower)
        likeness = {
            hindi_word: SequenceMatcher(None, lower, spelling).ratio()
            for hindi_word, spelling in spellings.items()
            if _consonants(spelling) == consonants
        }
        if not likeness:
            continue
        best = max(likeness, key=likeness.__getitem__)
        # A few consonants match by chance, so then the vowels have to be much alike too.
        if len(consonants) > 3 or likeness[best] >= (0.5 if len(consonants) == 3 else 0.7):
            loan_words[best] = english_word
    return loan_words


def add_romanised(corpus: Path, hindi: Path, out: Path) -> CorpusManifest:
    """Write a Hinglish corpus that also trains on the Hindi corpus's training rows, romanised."""
    for folder, wanted in ((corpus, "en-hinglish"), (hindi, "en-hi")):
        if (name := only_pair(folder).name) != wanted:
            raise JodiError(f"{folder} is an {name} corpus. Name an {wanted} one there.")
    rows = read_rows(hindi, "train", only_pair(hindi))
    typed = [romanise(other, english) for english, other in rows.select(SIDES).iter_rows()]
    rows = rows.with_columns(pl.Series(OTHER, typed), reason=pl.lit(None, pl.String))
    parts = [
        Part(f"romanised/{origin}", of_origin.lazy().cast({"line": pl.UInt32}))
        for (origin,), of_origin in rows.group_by("origin", maintain_order=True)
    ]
    manifest = CorpusManifest.read(hindi)
    added = Synthetic(
        parts=parts,
        made_from={"romanised": manifest.version},
        terms=manifest.terms_of_rows(),
        sample=manifest.sample,
    )
    return combine([corpus], out, added)
