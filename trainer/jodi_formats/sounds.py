"""Keys under which a name or a borrowed word is the same in any script.

A key is a word's consonants, with those that spellings confuse made one: Delhi, दिल्ली and ఢిల్లీ
are all `dl`. The Indic blocks of Unicode share one layout, so one table serves them all.
"""

import re
import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache, partial

# The least likeness of the keys of two spellings of one name, and of a poor spelling.
SAME_NAME, NEAR_NAME = 0.85, 0.7
INDIC_BLOCKS = range(0x900, 0xD80, 0x80)  # from Devanagari to Malayalam
_DEVANAGARI_CONSONANTS = {
    "k": "कखगघ", "s": "चछजझशषस", "t": "टठतथ", "d": "डढदध", "n": "ङञणनं", "p": "पफ",
    "b": "बभ", "m": "म", "r": "रऋृ", "l": "लळऴ", "v": "व",
}  # fmt: skip
_INDIC_CONSONANTS = {
    chr(block + ord(letter) % 0x80): sound
    for block in INDIC_BLOCKS
    for sound, letters in _DEVANAGARI_CONSONANTS.items()
    for letter in letters
}
_VIRAMAS = "".join(chr(block + 0x4D) for block in INDIC_BLOCKS)

KeyStep = tuple[str, str] | dict[str, str]  # a pattern and its replacement, or plain replacements

# From a decomposed word to its key. They are data, so that polars can apply them to a column too.
KEY_STEPS: tuple[KeyStep, ...] = (
    (r"[\u0300-\u036f]", ""),  # accents
    ("chr", "kr"),
    ("chn", "kn"),
    ("t?ch|[cg]([eiy])|ti([oa][nl])|t(ure)|[jzß]", "s${1}${2}${3}"),
    ("([iu])gh", "${1}"),
    ("([aeo])w([^aeiou]|$)", "${1}${2}"),
    ("x", "ks"),
    ("qu", "kv"),
    ("[cgq]", "k"),
    ("f", "p"),
    ("w", "v"),
    ("ం$", "m"),
    _INDIC_CONSONANTS,
    ("n([pb])", "m${1}"),
    # Doubled letters go before the vowels do, so that `tata` keeps both of its consonants.
    (f"[h{_VIRAMAS}]", ""),
    {sound * 2: sound for sound in _DEVANAGARI_CONSONANTS},
    (f"[^{''.join(_DEVANAGARI_CONSONANTS)}]", ""),
)


def sound_key(word: str) -> str:
    """Reduce a lower-case word to its consonants. Letters of other scripts are dropped."""
    key = unicodedata.normalize("NFD", word)
    for replace_all in _compiled_steps():
        key = replace_all(key)
    return key


def likeness_of_keys(name: str, word: str, whole: bool = False) -> float:
    """Return how nearly a word's key is a name's, from 0 to 1.

    Unless it has to match `whole`, the word may go on with an ending, as Telugu words do.
    """
    if not whole and len(name) > 2 and word.startswith(name):
        return 1
    if len(set(name) - set(word)) > 2:  # most words, which then need no comparing
        return 0
    return SequenceMatcher(None, name, word).ratio()


def spelt_out(name: str) -> str:
    """Write a name with spaces between its letters, which asks a model to spell it."""
    return " ".join(name.lower())


@cache
def _compiled_steps() -> list[Callable[[str], str]]:
    def compiled(step: KeyStep) -> Callable[[str], str]:
        if isinstance(step, dict):
            return partial(re.compile("|".join(step)).sub, lambda match: step[match[0]])
        pattern, replacement = step
        return partial(re.compile(pattern).sub, re.sub(r"\$\{(\d)\}", r"\\\1", replacement))

    return list(map(compiled, KEY_STEPS))
