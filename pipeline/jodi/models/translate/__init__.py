"""The one path from a text to its translation. `translator.py` is the entry point.

1. `preparing/` cuts the text into sentences, and holds back what a model cannot spell.
2. `engines/` search for translations, with torch or with CTranslate2.
3. `finishing/` checks their numbers, chooses the best, and puts back what was held.
"""
