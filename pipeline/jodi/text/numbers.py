"""A number in a translation must be the source's."""

import re
import unicodedata
from difflib import SequenceMatcher

_DIGITS = re.compile(r"\d+")
NUMBER = re.compile(r"\d+(?:[.,:/-]\d+)*")  # 2,50,000 and 10:30 are one each
_ENDING = re.compile(r"[^\w\u0900-\u0963\u0966-\u0dff]*$")


def _value(number: str) -> str:
    """The same in any script's digits."""
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in number)


def _likeness(value: str, others: list[str]) -> list[float]:
    return [SequenceMatcher(None, value, other).ratio() for other in others]


def _most_alike(value: str, others: list[str]) -> int:
    likeness = _likeness(value, others)
    return likeness.index(max(likeness))


def _compare(
    source: str, translation: str, pattern: re.Pattern[str]
) -> tuple[list[str], list[re.Match[str]]]:
    """The numbers that were lost, and those that were made up."""
    lost, made_up = list(map(_value, pattern.findall(source))), []
    for number in pattern.finditer(translation):
        if (value := _value(number[0])) in lost:
            lost.remove(value)
        else:
            made_up.append(number)
    return lost, made_up


def _replace(translation: str, made_up: list[re.Match[str]], lost: list[str]) -> str:
    """Takes from `lost`. Word order differs, so each goes by likeness and only then by place."""
    values = [lost.pop(_most_alike(_value(number[0]), lost)) for number in made_up]
    for number, value in zip(made_up[::-1], values[::-1], strict=True):
        translation = translation[: number.start()] + value + translation[number.end() :]
    return translation


def mend_numbers(source: str, translation: str) -> str:
    """If as many numbers were made up as were lost, put the lost ones in their places."""
    lost, made_up = _compare(source, translation, _DIGITS)
    return _replace(translation, made_up, lost) if len(lost) == len(made_up) else translation


def carry_numbers(source: str, translation: str) -> str:
    """Every number of the source, whole: in place of a made-up one, or else at the end."""
    lost, made_up = _compare(source, translation, NUMBER)
    while lost and len(made_up) > len(lost):  # the rest may stand for numbers in words
        made_up.remove(min(made_up, key=lambda n: max(_likeness(_value(n[0]), lost))))
    if not lost:
        return translation
    translation = _replace(translation, made_up, lost)
    ending = _ENDING.search(translation)
    assert ending  # it matches an empty one too
    return " ".join([translation[: ending.start()], *lost]).lstrip() + ending[0]
