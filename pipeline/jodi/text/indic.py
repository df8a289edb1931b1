"""Repairs for Indic scripts: signs cut off by a space, look-alike vowels and typed full stops."""

import re

from indicnlp.normalize.indic_normalize import IndicNormalizerFactory

from jodi.text.languages import Language
from jodi.text.letters import INDIC_BLOCKS, JOINERS
from jodi.text.repairs import VIRAMAS, Repair, replace_literals, row_by_row, substitute

# Vowels typed as two characters that only look like one. Unicode normalisation leaves them.
_LOOK_ALIKES = {
    "Devanagari": {
        "अा": "आ", "अो": "ओ", "अौ": "औ", "अॉ": "ऑ", "आे": "ओ", "आै": "औ", "आॅ": "ऑ",
        "एे": "ऐ", "एॅ": "ऍ", "उु": "ऊ", "र्इ": "ई", "ाे": "ो", "ाै": "ौ", "ाॅ": "ॉ",
    },
    "Telugu": {"ఒౕ": "ఓ", "ఒౌ": "ఔ", "ిౕ": "ీ", "ెౕ": "ే", "ొౕ": "ో"},
}  # fmt: skip

# Only after these word beginnings is a colon surely a visarga, as in दु:ख.
_VISARGA = "(?:दु|नि|अत|पुन|प्रात|स्वत|क्रमश|मुख्यत|सामान्यत|संभवत|पूर्णत|अंतत|దు):"

# For these scripts, all that the library gets right beyond NFC. Other scripts send every row.
_NEEDS_LIBRARY = {"Devanagari": _VISARGA, "Telugu": rf"{_VISARGA}|[\x{{C64}}\x{{C65}}]"}

# The library deletes joiners and rewrites colons, bars, quotes and U+0972, so it is shown
# nothing but runs of Indic letters.
_SAFE_LETTER = "[\u0900-\u0971\u0973-\u0dff]"
_SAFE_RUN = re.compile(rf"(?<![{INDIC_BLOCKS}{JOINERS}]){_VISARGA}|{_SAFE_LETTER}+")

# Within a line, a bar set off by spaces may be a separator. After a verb it ends a sentence.
_SENTENCE_END = r"\p{sc=Devanagari}[\"'”’)]?|(?:है|हैं|हूँ|हूं|हो|था|थी|थे|थीं|गा|गी|गे|या|िए) "
_DEVANAGARI_REPAIRS = (
    replace_literals({"ाॅं": "ाँ"}),
    # A bar typed for a full stop: within the line, doubled at its end, or single at its end.
    substitute(rf"({_SENTENCE_END})\|([ \"”’])", "${1}।${2}"),
    substitute(r"(\p{sc=Devanagari}[^|]*)\|\|$", "${1}॥"),
    substitute(r"(\p{sc=Devanagari}[^|]*)\|([\"”’]?)$", "${1}।${2}"),
)


def indic_repairs(language: Language) -> list[Repair]:
    """Return the repairs for a language's script, in order. A Latin script has none."""
    if language.indic_nlp is None:
        return []
    script = language.script_class
    letter = rf"[{script}&&\p{{L}}]"
    sign = rf"[{script}&&\p{{M}}]"
    # Signs cut off by a space. A vowel sign needs a bare letter; a nasal takes any syllable.
    repairs = [
        substitute(rf"({letter}) ([{VIRAMAS}]) ({letter})", "$1$2$3"),
        substitute(rf"({letter}\x{{93C}}?) ({sign})", "$1$2"),
        substitute(rf"({sign}) ([\x{{901}}-\x{{903}}\x{{C01}}-\x{{C03}}])", "$1$2"),
    ]
    if language.script == "Devanagari":
        repairs.extend(_DEVANAGARI_REPAIRS)
    if language.script in _LOOK_ALIKES:
        repairs.append(replace_literals(_LOOK_ALIKES[language.script]))
    library = IndicNormalizerFactory().get_normalizer(language.indic_nlp)

    def apply_library(text: str) -> str:
        return _SAFE_RUN.sub(lambda run: library.normalize(run[0]), text)

    repairs.append(row_by_row(_NEEDS_LIBRARY.get(language.script, script), apply_library))
    return repairs
