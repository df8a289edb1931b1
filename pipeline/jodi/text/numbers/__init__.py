"""The numbers in a sentence."""

from jodi.text.numbers.reader import FIGURE, LETTER, Number, ascii_digits, read_numbers
from jodi.text.numbers.words import NumberWords

__all__ = ["FIGURE", "LETTER", "Number", "NumberWords", "ascii_digits", "read_numbers"]
