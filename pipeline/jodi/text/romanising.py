"""Write Hindi sentences in Latin letters, with the help of their English."""

import re
from difflib import SequenceMatcher
from functools import cache

from jodi.text.devanagari import romanise_word
from jodi.text.identification import frequent_words
from jodi.text.letters import DEVANAGARI_LETTERS, JOINERS

DEVANAGARI_LETTER = f"[{DEVANAGARI_LETTERS}]"
# A joiner alone is no word: it may belong to an emoji.
_HINDI_WORD = re.compile(f"({DEVANAGARI_LETTER}[{DEVANAGARI_LETTERS}{JOINERS}]*)")
_ENGLISH_WORD = re.compile("[A-Za-z]{3,}")
_MARKS = str.maketrans("०१२३४५६७८९।॥", "0123456789..")
# In order, these reduce a word to the consonants that are heard, so that "doctor" and "daktar"
# both become "dktr". A capital stands for a sound that later patterns must leave alone.
_SAME_SOUND = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("tion|sion", "sn"),
        ("ph", "f"),
        ("sch", "sk"),
        ("ch|tu(?=re)", "C"),
        ("c(?=[eiy])|z", "s"),
        ("[cq]", "k"),
        ("x", "ks"),
        ("d?g(?=e)", "j"),
        ("^[aeiou]", "A"),
        (r"gh(?=t)|\Bw|\By|(?<=[^aeiou])h|h(?=n)|[aeiou]", ""),  # silent letters, and vowels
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
    sentence = romanise_words(hindi, english)
    return sentence[:1].upper() + sentence[1:]


def romanise_words(text: str, english: str) -> str:
    """Put a text's Devanagari into Latin letters, and leave the rest of it as it is."""
    pieces = _HINDI_WORD.split(text)  # every second one is a word
    words = pieces[1::2]
    loan_words = _find_loan_words(words, english)
    pieces[1::2] = map(loan_words.get, words, map(romanise_word, words))
    latin = "".join(pieces).replace("।", ".")
    return latin if latin.isascii() else latin.translate(_MARKS)


def _find_loan_words(words: list[str], english: str) -> dict[str, str]:
    """Map each Hindi word whose Latin spelling sounds like an English word to that word."""
    sounds = list(map(_sound_of_hindi, words))
    loan_words = {}
    for english_word in _ENGLISH_WORD.findall(english):
        consonants = _sound_of_english(english_word)
        if consonants is None or consonants not in sounds:
            continue
        likeness = {
            word: _likeness(english_word.lower(), romanise_word(word))
            for word, sound in zip(words, sounds, strict=True)
            if sound == consonants
        }
        best = max(likeness, key=likeness.__getitem__)
        # A few consonants match by chance, so then the vowels have to be much alike too.
        if len(consonants) > 3 or likeness[best] >= (0.5 if len(consonants) == 3 else 0.7):
            loan_words[best] = english_word
    return loan_words


# Frequent words are not borrowed, and many sound alike by chance, as "tha" and "that" do.
# So these two functions give them no sound.
@cache
def _sound_of_hindi(word: str) -> str | None:
    spelling = romanise_word(word)
    return None if spelling in frequent_words("hinglish") else _consonants(spelling)


@cache
def _sound_of_english(word: str) -> str | None:
    return None if word.lower() in frequent_words("en") else _consonants(word.lower())


@cache
def _likeness(english_word: str, spelling: str) -> float:
    return SequenceMatcher(None, english_word, spelling).ratio()
