"""Repairs to the characters of text in any script: encodings, escapes, spaces and ligatures."""

import re
import unicodedata

import polars as pl

from jodi.text.repair import Repair, group, replace_literals, row_by_row, substitute


def _fix_mojibake(text: str) -> str:
    from ftfy import fix_encoding  # slow to import, and most files never need it

    # Read as Latin-1, the last bytes of both अ and ठ are spaces, and ftfy would always guess ठ.
    if re.search(r"[\x82-\x8c\x91-\x9c]", text):
        text = re.sub("à[¤°] ", "\ufffd", text)
    return fix_encoding(text)


def _unescape(text: str) -> str:
    from ftfy.fixes import unescape_html

    return unescape_html(text)


# UTF-8 read as Windows-1252. Khasi's ï and Ñ are lead bytes too, so they don't count alone.
_MOJIBAKE = r"[ÂÃÄÅàâð][\x{80}-\x{BF}€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|ï»¿|ï¿½"

# U+2581 is SentencePiece's own space: left in, it could not survive the tokenizer.
_ODD_SPACE = r"[[\s\x1C-\x1F\x{2581}]--[ ]]"

# Kept: joiners (see below), the tags that spell flag emoji, and Arabic's visible number signs.
_INVISIBLE = (
    r"[[\p{Cc}\p{Cf}\x{34F}\x{115F}\x{1160}\x{3164}\x{FFA0}\x{FFFC}\x{FFFE}\x{FFFF}]"
    r"--[\x{200C}\x{200D}\x{E0020}-\x{E007F}\x{600}-\x{605}\x{6DD}]]"
)
# Tag characters that do not follow the black flag, and so spell no flag emoji.
_STRAY_TAGS = r"(^|[^🏴\x{E0020}-\x{E007F}])[\x{E0020}-\x{E007F}]+"

# A joiner shapes text only beside a virama, within an emoji, or in Arabic script.
_JOINER = r"[\x{200C}\x{200D}]"
VIRAMAS = r"\x{94D}\x{9CD}\x{A4D}\x{ACD}\x{B4D}\x{BCD}\x{C4D}\x{CCD}\x{D4D}\x{DCA}"
_JOINABLE = VIRAMAS + r"\p{Extended_Pictographic}\p{Emoji_Modifier}\x{FE0F}\p{sc=Arabic}"

# Characters that NFC never changes or composes. Rows made only of them skip it.
_STABLE = (
    r"\x00-\x{2FF}\x{200C}-\x{205E}₹\x{900}-\x{950}\x{960}-\x{97F}\x{C00}-\x{C3B}\x{C3D}-\x{C54}"
)
# Any other character, or a nukta that NFC would compose with its letter or move past a virama.
_MAYBE_NOT_NFC = rf"[^{_STABLE}]|[नरळ\x{{94D}}\x{{C4D}}]\x{{93C}}"
_WITH_NUKTA = [chr(code) for code in range(0x958, 0x960)]  # NFC writes each as two characters

_BARE_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"'}

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
# A PDF in the font Calibri gives these for its ligatures, as in informaƟon.
_CALIBRI_LIGATURES = {"Ɵ": "ti", "ƫ": "tti", "Ʃ": "tt", "Ō": "ft", "ƞ": "tf"}


def _join_sentence_pieces(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(" ", "", literal=True).str.replace_all("▁", " ", literal=True)


_ESCAPES = group(
    substitute(r"& ?amp ?;(?: ?amp ?;)+", "&amp;"),  # or each layer would take a round of its own
    row_by_row(r"&#?[0-9A-Za-z]{1,24};", _unescape),  # HTML entities
    # Without its semicolon, or with it cut off by a tokeniser.
    *(
        substitute(rf"&{name}(?: ;|( |$))", f"{sign}${{1}}")
        for name, sign in _BARE_ENTITIES.items()
    ),
    substitute(r'^="([^"]*)"$', "${1}"),  # a formula, written to keep a cell as text
    substitute(r"^'([=+@-][^']*)$", "${1}"),  # and an apostrophe, for the same
    substitute(r"_x000[9Aa]_", " "),  # Excel's escapes for a tab and a line break
    substitute(r"_x00[01][0-9A-Fa-f]_", ""),  # and for other control characters
    substitute(r"\x1B\[[0-9;]*m", ""),  # terminal colours
)
# Joiners that shape nothing: repeated ones, those far from a virama, and those that end a word.
_IDLE_JOINERS = group(
    substitute(rf"({_JOINER}){_JOINER}+", "${1}"),
    substitute(rf"(^|[^{_JOINABLE}]){_JOINER}($|[^{VIRAMAS}])", "${1}${2}"),
    substitute(r"\x{200C}($|[^\p{L}\p{M}])", "${1}"),
)

# Mojibake comes first: it is made of the very spaces and controls that the others remove.
ODD_CHARACTER_REPAIRS = group(
    row_by_row(_MOJIBAKE, _fix_mojibake),
    _ESCAPES,
    # SentencePiece's ▁bro ther. Its mark is then the only true space.
    Repair("^▁", _join_sentence_pieces, unless="[^ ▁]▁"),
    substitute(_ODD_SPACE, " "),
    substitute(_INVISIBLE, ""),
    substitute(_STRAY_TAGS, "${1}"),
)
# These follow them. They are no group, since real text needs them too often to gain by one.
COMMON_REPAIRS = (
    _IDLE_JOINERS,
    substitute("  +", " "),
    substitute("^ | $", ""),
    # A dotless i with two dots, which NFC leaves, and the loose accents of a PDF made by TeX.
    replace_literals({"\u0131\u0308": "ï", "¨\u0131": "ï", "˜n": "ñ"}),
)
LIGATURE_REPAIRS = group(
    # A PDF may have a gap after a ligature. Only words such as Sufi and Wi-Fi really end in one.
    substitute(r"((?:^|[ efnos]|[clnrst]i)ﬁ|[ﬂﬃﬄ]) ([a-z])", "${1}${2}"),
    replace_literals(_LIGATURES),
    substitute("Ɵ([a-z])", "ti${1}"),
    *(
        substitute(f"([a-z]){sign}", f"${{1}}{letters}")
        for sign, letters in _CALIBRI_LIGATURES.items()
    ),
    when="|".join(_LIGATURES | _CALIBRI_LIGATURES),
)

# A PDF reader gives a control character for a shape that it cannot name. Merely removed, it would
# leave a word that lacks a letter, so it becomes Unicode's sign for a lost character.
_CONTROL = r"[\x00-\x08\x0E-\x1A]"
_INDIC = r"[\x{900}-\x{DFF}--[।॥]]"
_WORD_BULLETS = r"[\x{F020}-\x{F0FF}]"  # the private characters of the fonts Symbol and Wingdings
DEBRIS_GUESSES = group(
    substitute(rf"({_INDIC}){_CONTROL}", "${1}\ufffd"),
    substitute(rf"{_CONTROL}({_INDIC})", "\ufffd${1}"),
    substitute(rf"([a-z]){_CONTROL}([a-z])", "${1}\ufffd${2}"),
    # A list's bullet. Two such characters together are a legacy font's text.
    substitute(rf"(?:^|\s){_WORD_BULLETS}\s", " ", unless=_WORD_BULLETS * 2),
    when=f"{_CONTROL}|{_WORD_BULLETS}",
)
NFC = group(
    # Most Hindi needs only this part of NFC, which is several times as quick alone.
    replace_literals({letter: unicodedata.normalize("NFC", letter) for letter in _WITH_NUKTA}),
    Repair(_MAYBE_NOT_NFC, lambda texts: texts.str.normalize("NFC")),
    when=_MAYBE_NOT_NFC,
)
