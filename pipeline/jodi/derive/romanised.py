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
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest

_HINDI_WORD = re.compile("[\u0900-\u0963\u0970-\u097f\u200c\u200d]+")
_MARKS = str.maketrans("०१२३४५६७८९।॥", "0123456789..")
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
        (r"gh(?=t)|\Bw|\By|\Bh|[aeiou]", ""),
        ("w", "v"),
        (r"(.)\1", r"\1"),
    )
]


@cache
def _consonants(word: str) -> str:
    for pattern, sound in _SAME_SOUND:
        word = pattern.sub(sound, word)
    return word


def romanise(hindi: str, english: str) -> str:
    """A name or a loan word takes the spelling that it has in the English."""
    spelt = {word: romanise_word(word) for word in _HINDI_WORD.findall(hindi)}
    borrowed = {}
    for word in re.findall("[A-Za-z]{3,}", english):
        key = _consonants(lower := word.lower())
        likeness = {
            own: SequenceMatcher(None, lower, typed).ratio()
            for own, typed in spelt.items()
            if _consonants(typed) == key
        }
        if likeness:
            best = max(likeness, key=likeness.__getitem__)
            # A few consonants match by chance, so then the vowels have to be much alike too.
            if len(key) > 3 or likeness[best] >= (0.5 if len(key) == 3 else 0.7):
                borrowed[best] = word
    spelt |= borrowed
    sentence = _HINDI_WORD.sub(lambda word: spelt[word[0]], hindi).translate(_MARKS)
    return sentence[:1].upper() + sentence[1:]


def add_romanised(corpus: Path, hindi: Path, out: Path) -> CorpusManifest:
    for folder, wanted in ((corpus, "en-hinglish"), (hindi, "en-hi")):
        if (name := only_pair(folder).name) != wanted:
            raise JodiError(f"{folder} is an {name} corpus. Name an {wanted} one there.")
    rows, about = read_rows(hindi, "train", only_pair(hindi)), CorpusManifest.read(hindi)
    typed = [romanise(other, english) for english, other in rows.select(SIDES).iter_rows()]
    rows = rows.with_columns(pl.Series(OTHER, typed), reason=pl.lit(None, pl.String))
    parts = [
        Part(f"romanised/{origin}", own.lazy().cast({"line": pl.UInt32}))
        for (origin,), own in rows.group_by("origin", maintain_order=True)
    ]
    made_from = {"romanised": about.version}
    return combine([corpus], out, Synthetic(parts, made_from, about.terms_of_rows(), about.sample))
