"""Join a sentence's terms into numbers, as "2", "lakh", "50" and "thousand" make 250,000."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from jodi.text.numbers.number import MOST_DIGITS, ONE, Number, Role, Term
from jodi.text.numbers.terms import find_terms
from jodi.text.numbers.words import NumberWords

_JOINING_SIGNS = {"-", "–", "/", ".", ":", ","}  # of a range, a date or a list
_SHORT_GAP = re.compile(r" ?[-–,] ?| \S{1,6} ")  # a dash, a comma, or a short word such as "to"


def read_numbers(text: str, words: NumberWords) -> list[Number]:
    """Return the numbers of a sentence, in order. None overlaps another."""
    terms = list(find_terms(text, words))
    if not terms:
        return []
    terms = list(_multiply_out(text, terms))
    numbers = _add_up(text, terms)
    numbers = _share_scales(text, numbers)
    return _group_joined(text, numbers)


def _multiply_out(text: str, terms: list[Term]) -> Iterator[Term]:
    """Join each value with the offset before it, and the units and scales after it."""
    index = 0

    def take(role: Role) -> Number | None:
        """Take the next term if it has this role, and goes on from the last one."""
        nonlocal index
        if index == len(terms) or terms[index].role != role:
            return None
        if text[terms[index - 1].number.end : terms[index].number.start] not in ("", " ", "-"):
            return None
        index += 1
        return terms[index - 1].number

    while index < len(terms):
        number, role = terms[index].number, terms[index].role
        index += 1
        if role == "hint":
            yield Term(number, role)
            continue
        if role == "offset":  # with no value of its own it goes with one, as in सवा लाख
            base = take("value") or replace(number, values=(ONE,))
            total = base.values[0] + number.values[0]
            number = replace(base, start=number.start, values=(total,), parts=())
        elif role == "scale":
            number = replace(number, scale=number.values[0])
        elif units := take("value"):
            number = _with_units(number, units)
            if not number.overlaps(units):
                index -= 1  # they did not join, so the second starts a number of its own
        is_a_time = ":" in text[number.start : number.end]
        while not is_a_time and (scale := take("scale")):
            number = _scaled(number, scale)
        yield Term(number, "value")


def _with_units(number: Number, units: Number) -> Number:
    """Join "twenty five" and "2 and a half". Other neighbours stay apart."""
    if units.in_digits:
        return number
    first, second = number.values[0], units.values[0]
    is_tens = not number.in_digits and number.is_sure and first >= 20 and first % 10 == 0
    if not (is_tens and 0 < second < 10) and not (0 < second < 1 and units.is_sure):
        return number
    return replace(number, end=units.end, values=(first + second,), parts=())


def _scaled(number: Number, scale: Number) -> Number:
    """Multiply a number by the scale word after it, as in "2 lakh"."""
    factor = scale.values[0]
    values = (number.values[0] * factor,)
    if factor < 100:  # dozens and decades are also counted as things
        return replace(number, values=(number.values[0], *values))
    if values[0].adjusted() >= MOST_DIGITS:
        return number
    return replace(
        number,
        end=scale.end,
        values=values,
        is_sure=True,
        is_required=number.in_digits or factor >= 1000,
        scale=number.scale * factor,
        parts=(),
    )


def _add_up(text: str, terms: list[Term]) -> list[Number]:
    """Join "1 लाख 20 हज़ार" and "two hundred and fifty thousand". Each term stays as a part."""
    joined = [terms[0].number]
    for earlier, term in pairwise(terms):
        so_far = joined[-1]
        last = earlier.number
        number = term.number
        gap = text[last.end : number.start]
        follows = last.scale >= 100 and (gap == " " or (gap == " and " and not number.in_digits))
        # A scale also multiplies the hundreds before it.
        larger, smaller = divmod(so_far.values[0], number.scale)
        fits = number.values[0] / number.scale < last.scale and smaller < 1000
        if term.role == "hint" or not follows or not fits:
            joined.append(number)
            continue
        if not number.is_sure or (so_far.in_digits and not number.in_digits and number.scale == 1):
            # "2 लाख दो" is far likelier to say "give 2 lakh".
            total = so_far.values[0] + number.values[0]
            joined[-1] = replace(so_far, values=(*so_far.values, total))
            joined.append(number)
            continue
        total = (larger + smaller) * number.scale + number.values[0]
        parts = (*(so_far.parts or (so_far,)), number)
        joined[-1] = replace(so_far, end=number.end, values=(total,), parts=parts)
    return joined


def _share_scales(text: str, numbers: list[Number]) -> list[Number]:
    """Let a number share the scale of the next: in "2 to 3 million", the 2 may be millions too."""
    shared = []
    for number, following in pairwise(numbers):
        is_near = _SHORT_GAP.fullmatch(text, number.end, following.start)
        if is_near and number.scale == 1 and following.scale > 1:
            number = replace(number, values=(*number.values, number.values[0] * following.scale))
        shared.append(number)
    return [*shared, numbers[-1]]


def _group_joined(text: str, numbers: list[Number]) -> list[Number]:
    """Make one number, with parts, of each date, range or fraction."""
    runs = [[numbers[0]]]
    for last, number in pairwise(numbers):
        if last.in_digits and number.in_digits and text[last.end : number.start] in _JOINING_SIGNS:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [run[0] if len(run) == 1 else _joined(text, run) for run in runs]


def _joined(text: str, parts: list[Number]) -> Number:
    """Make one number of figures that have only a sign between them."""
    first, last = parts[0], parts[-1]
    values: tuple[Decimal, ...] = ()
    start, stop = first.values[0], last.values[0]
    if len(parts) == 2 and text[first.end] == "/" and 0 < start < stop < 10:
        values = (start / stop,)  # a fraction, such as 3/4
    if last.end - last.start == 2 and (len(parts) == 3 or 1000 < start < 2100):
        # A year without its century, as in 12/03/01 and 2019-20.
        parts[-1] = replace(
            last, values=(*last.values, stop + 1900, stop + 2000, stop + start // 100 * 100)
        )
    is_required = any(part.is_required for part in parts)
    return Number(first.start, last.end, values, is_required=is_required, parts=tuple(parts))
