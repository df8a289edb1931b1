"""Keys under which a name or a borrowed word is the same in any script.

A key is a word's consonants, with those that spellings confuse made one: Delhi, दिल्ली and ఢిల్లీ
are all `dl`. The Indic blocks of Unicode share one layout, so one table serves them all.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial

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


@cache
def _compiled_steps() -> list[Callable[[str], str]]:
    def compiled(step: KeyStep) -> Callable[[str], str]:
        if isinstance(step, dict):
            return partial(re.compile("|".join(step)).sub, lambda match: step[match[0]])
        pattern, replacement = step
        return partial(re.compile(pattern).sub, re.sub(r"\$\{(\d)\}", r"\\\1", replacement))

    return list(map(compiled, KEY_STEPS))
