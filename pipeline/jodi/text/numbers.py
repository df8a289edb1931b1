"""A number in a translation must be the source's."""

import re
import unicodedata
from difflib import SequenceMatcher

_NUMBER = re.compile(r"\d+")


def _value(number: str) -> str:
    """The same in any script's digits."""
    return "".join(str(unicodedata.decimal(digit)) for digit in number)


def _most_alike(value: str, others: list[str]) -> int:
    likeness = [SequenceMatcher(None, value, other).ratio() for other in others]
    return likeness.index(max(likeness))


def mend_numbers(source: str, translation: str) -> str:
    """If as many numbers were made up as were lost, put the lost ones in their places."""
    lost, made_up = list(map(_value, _NUMBER.findall(source))), []
    for number in _NUMBER.finditer(translation):
        if (value := _value(number[0])) in lost:
            lost.remove(value)
        else:
            made_up.append(number)
    if len(lost) == len(made_up):
        # Word order differs between languages, so each goes by likeness and only then by place.
        values = [lost.pop(_most_alike(_value(number[0]), lost)) for number in made_up]
        for number, value in zip(made_up[::-1], values[::-1], strict=True):
            translation = translation[: number.start()] + value + translation[number.end() :]
    return translation
