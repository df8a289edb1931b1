"""Read the numbers in a sentence as values, whether they are in digits, in words or on a scale."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from jodi.text.numbers.words import NumberWords, fold

# \w alone would leave out vowel signs and joiners.
LETTER = r"(?:[^\W\d_]|[\u0900-\u0963\u0981-\u09e3\u0a01-\u0d63\u200c\u200d](?<!\d))"
FIGURE = r"(?:\d{1,3}(?:,\d{2,3})*,\d{3}(?!\d)|\d+)(?:\.\d+)?"  # 2,50,000.75 is one

# Beside a letter, these zeros are typed for the Telugu nasal sign and Hindi's abbreviation mark.
_FALSE_ZERO = rf"(?<={LETTER})[०౦](?!\d)|(?<!\d)౦(?={LETTER})"
_NATIVE_DIGIT = re.compile(rf"(?=[^\D0-9])(?!{_FALSE_ZERO})\d")
# Tokenised text, and a model that learned from it, puts spaces round a colon or a point.
_TOKEN = re.compile(
    rf"(?:{LETTER}|{_FALSE_ZERO})+|(?P<time>(?<![\d:])\d\d?(?::| : )\d\d(?![\d:]))"
    r"|(?P<dotted>\d+(?:\.\d+){2,})"  # a date or a version, and no decimal fraction
    rf"|(?P<figure>\d{{1,2}} \. \d{{1,2}}(?!\d)|{FIGURE})"
)
_JOINERS = {"-", "–", "/", ".", ":", ","}  # of a range, a date or a list
_NUMBER_ENDING = re.compile(r"(?i)(?:st|nd|rd|th|s|[ap]m|k|x|rs|baje|bje|mins?|hrs?)?(?![a-z])")
_SHORT_GAP = re.compile(r" ?[-–,] ?| \S{1,6} ")
_ONE = Decimal(1)
_MOST_DIGITS = 18  # of a value; more are no quantity, and would overflow a Decimal's arithmetic


@dataclass(frozen=True)
class Number:
    """A stretch of a sentence that says a number."""

    start: int
    end: int
    values: tuple[Decimal, ...]  # each way to read it as a whole, the plainest first
    in_digits: bool = True
    is_sure: bool = True  # false for "may", दो and the 2 of "2moro", which may be no number
    is_required: bool = True  # a right translation has to say it
    scale: Decimal = _ONE  # of its scale words
    parts: tuple["Number", ...] = ()  # 10:30 can also be said as a 10 and a 30

    def overlaps(self, other: "Number") -> bool:
        return self.start < other.end and other.start < self.end

    def with_parts(self) -> Iterator["Number"]:
        """Yield it, its parts, and theirs."""
        yield self
        for part in self.parts:
            yield from part.with_parts()


@dataclass(frozen=True)
class _Term:
    """One figure or word of a number."""

    number: Number
    role: str  # value, offset, scale, or a hint that stands alone


def ascii_digits(text: str) -> str:
    """Write the digits of any script as 0 to 9."""
    if text.isascii():
        return text
    return _NATIVE_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text)


def read_numbers(text: str, words: NumberWords) -> list[Number]:
    """Return the numbers of a sentence, in order. None overlaps another."""
    terms = list(_terms(text, words))
    if not terms:
        return []
    numbers = _add_up(text, list(_multiply_out(text, terms)))
    return _group_joined(text, _share_scales(text, numbers))


def _terms(text: str, words: NumberWords) -> Iterator[_Term]:
    tokens, done = list(_TOKEN.finditer(text)), 0
    for index, token in enumerate(tokens):
        if token.start() < done:
            continue
        if token["time"]:
            yield _Term(_time(token), "value")
        elif token["dotted"]:
            for run in re.compile(r"\d+").finditer(text, *token.span()):
                yield _Term(Number(*run.span(), (_value(run[0]),)), "value")
        elif token["figure"]:
            yield _Term(_figure(token, words), "value")
        else:
            # The longest phrase wins, as "half past" does over "half".
            most = 3 if fold(token[0]) in words.phrase_openers else 1
            for last in reversed(tokens[index : index + most]):
                if words.knows(phrase := text[token.start() : last.end()]) and not last["figure"]:
                    yield _word(phrase, token.start(), words)
                    done = last.end()
                    break


def _value(figure: str) -> Decimal:
    return Decimal(re.sub("[, ]", "", figure)[:_MOST_DIGITS])


def _time(token: re.Match[str]) -> Number:
    (start, end), (hour, minute) = token.span(), map(Decimal, token[0].split(":"))
    hours = _on_either_clock(hour)
    parts = (
        Number(start, start + len(token[0].partition(":")[0].strip()), hours),
        Number(end - 2, end, (minute,), is_required=minute != 0),
    )
    if not minute:
        return Number(start, end, (*hours, hour * 100), parts=parts)
    values = (*(each + minute / 60 for each in hours), *(each + minute / 100 for each in hours))
    return Number(start, end, (*values, hour * 100 + minute), parts=parts)


def _on_either_clock(hour: Decimal) -> tuple[Decimal, ...]:
    return (hour, hour - 12) if 12 < hour <= 24 else (hour,)


def _figure(token: re.Match[str], words: NumberWords) -> Number:
    text, (start, end) = token.string, token.span()
    value, after = _value(token[0]), text[end : end + 12]
    values = [value]
    if re.match(r"[kK]\b", after):
        values.insert(0, value * 1000)
    elif re.match(r"['’]?s\b", after):  # the 1990s are the 90s
        values += [value % 100] if 1000 < value < 2100 else [value + 1900]
    elif re.match(r"(?i) ?p\.?m\b", after):
        values.append(value + 12)
    if clock := re.fullmatch(r"(\d\d?)\.([0-5]\d)", token[0]):  # many write 10:30 as 10.30
        values += [hour + Decimal(clock[2]) / 60 for hour in _on_either_clock(Decimal(clock[1]))]
    glued_word = re.match(f"{LETTER}+", after)
    ends_a_word = bool(re.fullmatch("[A-Za-z]", text[start - 1 : start]))
    starts_a_word = not (
        _NUMBER_ENDING.match(after) or (glued_word and words.scales.meanings(glued_word[0]))
    )
    # One digit may spell a sound, as in gr8 and 2moro. Two in a row hardly ever do.
    is_sure = len(token[0]) > 1 or not (ends_a_word or starts_a_word)
    is_required = is_sure and not ends_a_word and not words.hints.meanings(token[0])
    parts: tuple[Number, ...] = ()
    if hundredths := re.fullmatch(r"(\d+)\.(\d\d)", token[0]):  # 4.80 m is 4 metres and 80 cm
        whole, fraction = map(_value, hundredths.groups())
        parts = (
            Number(start, end - 3, (whole,)),
            Number(end - 2, end, (fraction,), is_required=fraction != 0),
        )
    return Number(start, end, tuple(values), True, is_sure, is_required, parts=parts)


def _word(phrase: str, start: int, words: NumberWords) -> _Term:
    cardinals, hints = words.cardinals.meanings(phrase), words.hints.meanings(phrase)
    role, values = "value", [*cardinals, *hints]
    if scales := words.scales.meanings(phrase):
        role, values = "scale", scales
    elif offsets := words.offsets.meanings(phrase):
        role, values = "offset", offsets
    elif not cardinals and values[0] >= 1:  # "half" can still multiply a scale
        role = "hint"
    is_sure = role == "value" and bool(cardinals) and not words.hints.lists(phrase)
    number = Number(start, start + len(phrase), tuple(values), False, is_sure, is_required=False)
    return _Term(number, role)


def _multiply_out(text: str, terms: list[_Term]) -> Iterator[_Term]:
    """Join each value with the offset before it, and the units and scales after it."""
    index = 0

    def take(role: str) -> Number | None:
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
            yield _Term(number, role)
            continue
        if role == "offset":  # with no value of its own it goes with one, as in सवा लाख
            base = take("value") or replace(number, values=(_ONE,))
            total = base.values[0] + number.values[0]
            number = replace(base, start=number.start, values=(total,), parts=())
        elif role == "scale":
            number = replace(number, scale=number.values[0])
        elif units := take("value"):
            number = _with_units(number, units)
            if not number.overlaps(units):
                index -= 1
        is_a_time = ":" in text[number.start : number.end]
        while not is_a_time and (scale := take("scale")):
            number = _scaled(number, scale)
        yield _Term(number, "value")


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
    factor = scale.values[0]
    values = (number.values[0] * factor,)
    if factor < 100:  # dozens and decades are also counted as things
        return replace(number, values=(number.values[0], *values))
    if values[0].adjusted() >= _MOST_DIGITS:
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


def _add_up(text: str, terms: list[_Term]) -> list[Number]:
    """Join "1 लाख 20 हज़ार" and "two hundred and fifty thousand". Each term stays as a part."""
    joined = [terms[0].number]
    for earlier, term in pairwise(terms):
        so_far, last, number = joined[-1], earlier.number, term.number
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
            joined[-1:] = replace(so_far, values=(*so_far.values, total)), number
            continue
        total = (larger + smaller) * number.scale + number.values[0]
        parts = (*(so_far.parts or (so_far,)), number)
        joined[-1] = replace(so_far, end=number.end, values=(total,), parts=parts)
    return joined


def _share_scales(text: str, numbers: list[Number]) -> list[Number]:
    """In "2 to 3 million", the 2 may be millions too."""
    shared = []
    for number, following in pairwise(numbers):
        is_near = _SHORT_GAP.fullmatch(text, number.end, following.start)
        if is_near and number.scale == 1 < following.scale:
            number = replace(number, values=(*number.values, number.values[0] * following.scale))
        shared.append(number)
    return [*shared, numbers[-1]]


def _group_joined(text: str, numbers: list[Number]) -> list[Number]:
    """Make one number, with parts, of each date, range or fraction."""
    runs = [[numbers[0]]]
    for last, number in pairwise(numbers):
        if last.in_digits and number.in_digits and text[last.end : number.start] in _JOINERS:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [run[0] if len(run) == 1 else _joined(text, run) for run in runs]


def _joined(text: str, parts: list[Number]) -> Number:
    first, last = parts[0], parts[-1]
    values: tuple[Decimal, ...] = ()
    start, stop = first.values[0], last.values[0]
    if len(parts) == 2 and text[first.end] == "/" and 0 < start < stop < 10:
        values = (start / stop,)
    if last.end - last.start == 2 and (len(parts) == 3 or 1000 < start < 2100):
        # A year without its century, as in 12/03/01 and 2019-20.
        parts[-1] = replace(
            last, values=(*last.values, stop + 1900, stop + 2000, stop + start // 100 * 100)
        )
    is_required = any(part.is_required for part in parts)
    return Number(first.start, last.end, values, is_required=is_required, parts=tuple(parts))
