"""A Hindi word in Latin letters, as people most often type it."""

import re
import unicodedata
from functools import cache


def _table(entries: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in unicodedata.normalize("NFC", entries).split())


_CONSONANTS = _table(
    "क=k ख=kh ग=g घ=gh ङ=n च=ch छ=chh ज=j झ=jh ञ=n ट=t ठ=th ड=d ढ=dh ण=n त=t थ=th द=d ध=dh न=n "
    "प=p फ=f ब=b भ=bh म=m य=y र=r ल=l ळ=l व=v श=sh ष=sh स=s ह=h ज़=z ज्ञ=gy च्छ=cch"
)
# Capitals are long vowels, whose spelling depends on where they stand.
_SIGNS = _table("ा=A ि=i ी=I ु=u ू=U ृ=ri े=e ै=ai ो=o ौ=au ॉ=o ॅ=e ॆ=e ॊ=o ्=")
_VOWELS = _table("अ=a आ=A इ=i ई=I उ=u ऊ=U ऋ=ri ए=e ऐ=ai ओ=o औ=au ऑ=o ऍ=e")
# The commonest words have spellings of their own.
_HABITUAL = _table(
    "में=mein मैं=main नहीं=nahi हूँ=hoon हूं=hoon यह=ye ये=ye वह=wo वो=wo वे=wo यहाँ=yaha यहां=yaha "
    "वहाँ=waha वहां=waha कहाँ=kaha कहां=kaha क्यों=kyu कुछ=kuch फिर=phir हमें=hume हम=hum न=na "
    "हमने=humne तुम्हें=tumhe उन्हें=unhe हुए=hue हुआ=hua पहले=pehle क्योंकि=kyuki वाला=wala "
    "वाले=wale वाली=wali बात=baat तो=to एक=ek हाँ=haan हां=haan"
)
_UNSAID = "@"  # the vowel that a consonant has unless a sign says otherwise
_LETTER = re.compile(f"(ज्ञ|च्छ|[क-ह]\u093c?)([{''.join(_SIGNS)}]?)([ँं]?)|([{''.join(_VOWELS)}])([ँं]?)")
_CLOSED = "[^@aeiouAIU]+"
_LONG = {"A": "aa", "I": "ee", "U": "oo"}
_SPELLING = [
    (re.compile(pattern), typed)
    for pattern, typed in (
        (r"N(?=[pbm])", "m"),
        (r"N", "n"),
        (r"^A", "aa"),
        # A word of one closed syllable shows its vowel's length: kaam, teen, door.
        *((rf"^({_CLOSED}){long}(?={_CLOSED}$)", rf"\1{typed}") for long, typed in _LONG.items()),
        (r"Iy$", "iya"),
        (r"(?<=[iIA@])e", "ye"),
        (r"(?<=[sdtjhf])v", "w"),
    )
]


def _sounds(word: str) -> list[list[str]]:
    """Each letter as [consonant, vowel, nasal]."""
    sounds = []
    for letter in _LETTER.finditer(word):
        consonant, sign, vowel = letter[1], letter[2], letter[4]
        nasal = "N" * bool(letter[3] or letter[5])
        if consonant:
            spelt = _CONSONANTS.get(consonant) or _CONSONANTS.get(consonant[0], "r")
            sounds.append([spelt, _SIGNS.get(sign, _UNSAID), nasal])
        else:
            sounds.append(["", _VOWELS[vowel], nasal])
    return sounds


def _drop_unsaid(sounds: list[list[str]]) -> None:
    """Hindi drops that vowel at a word's end, and between two syllables that have their own."""
    last = len(sounds) - 1
    for at in range(last, 0, -1):
        (_, before, _), (consonant, vowel, nasal) = sounds[at - 1 : at + 1]
        if vowel != _UNSAID or nasal:
            continue
        if at == last:
            silent = before or consonant not in ("y", "r", "v", "gy")  # mitra, rajya
        else:
            silent = before and not sounds[at - 1][2] and all(sounds[at + 1][:2])
        if silent:
            sounds[at][1] = ""


@cache
def romanise_word(word: str) -> str:
    if word in _HABITUAL:
        return _HABITUAL[word]
    sounds = _sounds(word)
    _drop_unsaid(sounds)
    spelt = "".join(map("".join, sounds))
    for pattern, typed in _SPELLING:
        spelt = pattern.sub(typed, spelt)
    return spelt.replace(_UNSAID, "a").lower()
