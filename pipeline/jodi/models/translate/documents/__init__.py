"""Translate a file's text, and keep the rest of the file as it is.

Each format's module cuts a file into `Passage`s and the strings between them, and `translating.py`
puts the translations in their places.
"""
