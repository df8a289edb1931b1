r"""Which characters are letters, for patterns of Python's `re`.

Its `\w` and `\b` leave out the vowel signs and joiners of Indic scripts, and so cut words apart.
The sets below differ on purpose. Changing one changes which text is repaired or masked.
"""

# Ranges, to put inside [...].
JOINERS = "\u200c\u200d"
DEVANAGARI_BLOCK = "\u0900-\u097f"
DEVANAGARI_LETTERS = "\u0900-\u0963\u0970-\u097f"  # the block without its full stops and digits
INDIC_BLOCKS = "\u0900-\u0dff"  # from Devanagari to Sinhala
INDIC_LETTERS_AND_DIGITS = "\u0900-\u0963\u0966-\u0dff"  # those blocks without the full stops

# Patterns for one character.
_ALPHABETIC = r"[^\W\d_]"
# A letter of any script, an Indic vowel sign or a joiner.
LETTER = rf"(?:{_ALPHABETIC}|[\u0900-\u0963\u0981-\u09e3\u0a01-\u0d63{JOINERS}](?<!\d))"
# A letter of any script, or a Hindi or Telugu vowel sign. Hindi's visarga is left out, because
# people type it for a colon, as in फ़ोनः 2345678.
LETTER_BUT_VISARGA = rf"(?:{_ALPHABETIC}|[\u0900-\u0902\u0904-\u0963\u0c00-\u0c63])"
