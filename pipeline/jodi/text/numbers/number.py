"""A number in a sentence, and the terms that it is made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

ONE = Decimal(1)
MOST_DIGITS = 18  # of a value; more are no quantity, and would overflow a Decimal's arithmetic

# In "half past two", "half past" is an offset and "two" a value. "Lakh" is a scale. A hint, such as
# a month, may stand for a value, and joins no other term.
Role = Literal["value", "offset", "scale", "hint"]


@dataclass(frozen=True)
class Number:
    """A stretch of a sentence that says a number."""

    start: int
    end: int
    values: tuple[Decimal, ...]  # each way to read it as a whole, the plainest first
    in_digits: bool = True
    is_sure: bool = True  # false for "may", दो and the 2 of "2moro", which may be no number
    is_required: bool = True  # a right translation has to say it
    scale: Decimal = ONE  # of its scale words
    parts: tuple["Number", ...] = ()  # 10:30 can also be said as a 10 and a 30

    def overlaps(self, other: "Number") -> bool:
        """Tell whether the two numbers share a character of the sentence."""
        return self.start < other.end and other.start < self.end

    def with_parts(self) -> Iterator["Number"]:
        """Yield this number, its parts, and their parts."""
        yield self
        for part in self.parts:
            yield from part.with_parts()


@dataclass(frozen=True)
class Term:
    """One figure or word of a number."""

    number: Number
    role: Role
