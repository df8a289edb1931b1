"""Find the numbers whose sign, currency, unit or grouping a model would lose."""

import re
from dataclasses import dataclass

from jodi.models.translate.preparing.carried import PLACEHOLDERS, Carried, Kind
from jodi.text.letters import LETTER
from jodi.text.numbers import FIGURE, Number, NumberWords, read_numbers

CURRENCY_SIGNS = "$¢£¥\u20a0-\u20c0"

# Any long run of digits is carried, so this need not tell phone numbers as masking does.
_PHONE = re.compile(
    r"(?<![\w.,:/+-])"
    r"(?!\d\d?-\d\d?-\d{2,4}\b(?!-)|\d{4}-\d\d-\d\d\b)"  # not a date,
    r"(?!\d+000\b(?![ -]\d))"  # or a round number, which may become lakhs,
    r"(?![1-9]\d{0,3} \d{1,4}\b(?![ -]\d))"  # or two numbers, as in "the 2008 400"
    r"(?=(?:[ ()+-]{0,3}\d){7})"  # seven digits or more
    r"\+?(?:\(\+?\d{1,5}\)|\d++)"  # the first group
    r"(?:[ -]?\(\d{1,5}\)|[ -]?\d++(?![.,:/]\d))*+(?![.,:/]\d)"  # the others
)
_FRACTION = "¼-¾⅐-⅞"
_OPERAND = rf"{FIGURE}[{_FRACTION}]?"
_FORMULA = re.compile(
    rf"(?<![\w.,]){_OPERAND}(?:(?: ?[×÷=+^*<>≤≥±≈] ?| x |[xX⁄])[-−]?{_OPERAND})++"  # 3 × 4
    rf"|(?<![\w.,])(?:[-−]?\d+ ?)?[{_FRACTION}]"  # 1½
    r"|(?<![\w.,])\d+⁻?[⁰¹²³⁴-⁹]+"  # 10²
)
# A dash is a minus only at the start of a word, and not after another number.
_SIGN = rf"(?<![^\s(\[\"“=:{PLACEHOLDERS}])(?<!\d )(?:[-−–+#]|[±~≈<>≤≥§№©] ?)"
_CURRENCY = rf"(?:\b[A-Z]{{1,3}})?[{CURRENCY_SIGNS}] ?[-−]?"  # $, US$
_LEADING_POINT = r"(?<![^\s(\[−$₹€£-])\."  # as in .5
_BEFORE = re.compile(rf"(?:{_SIGN})?(?:{_CURRENCY})?(?:{_LEADING_POINT})?$")
_WORD_BEFORE = re.compile(rf"(?<!{LETTER})({LETTER}{{1,3}})\.? ?$")  # Rs.
_UNITS = (
    "km/h|km/hr|kmph|mph|m/s|kbps|[MG]bps|kWh|mAh|kcal|[kMG]?Hz|[kKMG]W|kV|[KMGT]B|dB"
    "|(?:[kcm]?m|ft)[²³]|[kK][gm]|K[GM]|[mµμ]g|m[lL]|[cmnµμ]m|lbs?|oz|ft"
)
_AFTER = re.compile(
    rf"(?:(?:[kKmMbBlLgVWx]|[mb]n|[cC]r|[rR]s|CR|MN|BN| ?(?:{_UNITS}))(?![\w²³]))?"  # 5k, 10 km
    rf"(?: ?(?:[%‰℃℉]|[°º] ?[CFNSEW]\b|[°º]|/-|[{CURRENCY_SIGNS}](?! ?\d))|\+(?![\w+]))?"  # 5%
)
_SHARED_SCALE_GAP = re.compile(r" ?[-–] ?| \S{1,6} ")


@dataclass(frozen=True)
class NumberTables:
    """The number words of the language that is read, and of the one that is written."""

    source: NumberWords
    target: NumberWords

    def rewrite(self, number: Number, sentence: str) -> str:
        """Write a number of the source for the translation: "₹2 करोड़" as "₹2 crore"."""
        typed = sentence[number.start : number.end]
        words = re.findall(f"{LETTER}+", typed)
        scales = [self.source.scales.meanings(word) for word in words]
        translated = [scale and self.target.scales.word_for(scale[0]) for scale in scales]
        if number.in_digits and all(translated):
            in_order = map(str, translated)
            return re.sub(f"{LETTER}+", lambda _: next(in_order), typed)
        if not number.values:
            return typed
        # The target lacks one of its words, so the value is written out.
        value = number.values[0]
        around = re.findall(f"{LETTER}+", sentence[number.start : number.end + 8])
        if value % 1 and value < 24 and any(":" in self.source.units.meanings(w) for w in around):
            return f"{int(value)}:{int(value % 1 * 60):02}"  # साढ़े 10 बजे
        if number.scale > 1000 and (scale := self.target.scales.word_for(number.scale)):
            return f"{(value / number.scale).normalize():f} {scale}"
        return f"{value.normalize():,f}" if value >= 10_000 else f"{value.normalize():f}"


def hold_amounts(line: str, carried: Carried, tables: NumberTables) -> str:
    """Return the line with a placeholder for each amount, phone number and formula."""
    if not re.search(rf"[\d{_FRACTION}]", line):
        return line

    def hold(found: re.Match[str]) -> str:
        return carried.hold(Kind.AMOUNT, found[0])

    line = _FORMULA.sub(hold, line)
    pieces, done = [], 0
    for start, end, output in _amounts(line, tables):
        pieces += [_PHONE.sub(hold, line[done:start])]
        pieces += [carried.hold(Kind.AMOUNT, line[start:end], output)]
        done = end
    return "".join([*pieces, _PHONE.sub(hold, line[done:])])


def _amounts(line: str, tables: NumberTables) -> list[tuple[int, int, str]]:
    """Return where each amount starts and ends, and how it is to be written."""
    amounts: list[tuple[int, int, str]] = []
    done = 0
    phones = {found.start() for found in _PHONE.finditer(line) if found[0].startswith("+")}
    for number in read_numbers(line, tables.source):
        if not number.in_digits or number.start < done or number.start - 1 in phones:
            continue
        start, before = _what_goes_before(line, number, done, tables.source)
        after = _AFTER.match(line, number.end)
        assert after  # it matches nothing, too
        # In "$2 to 3 million" the scale serves both, so the model must not change it.
        shares_scale = (
            amounts and number.scale > 1 and _SHARED_SCALE_GAP.fullmatch(line, done, number.start)
        )
        if before or after[0] or shares_scale or "–" in line[number.start : number.end]:
            done = after.end()
            amounts.append((start, done, before + tables.rewrite(number, line) + after[0]))
    return amounts


def _what_goes_before(line: str, number: Number, done: int, words: NumberWords) -> tuple[int, str]:
    """Return where the number's sign or currency starts, and how it is to be written."""
    nearby = max(done, number.start - 8)
    word = _WORD_BEFORE.search(line, nearby, number.start)
    if word and (signs := words.units.meanings(word[1])) and signs[0] not in "%-:":
        return word.start(), word[0] if word[0].isascii() else signs[0]  # Rs. 499, or रु. 499
    signs_before = _BEFORE.search(line, nearby, number.start)
    assert signs_before  # it matches nothing, too
    return signs_before.start(), signs_before[0]
