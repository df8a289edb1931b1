from dataclasses import dataclass
from typing import ClassVar

import polars as pl

from jodi.corpus.rules.base import Side, SideRule

# Khasi's ï, ñ, Ï and Ñ are ? in ASCII. From MS-DOS they read as ‹ ¤ Ø ¥, and from an old
# Macintosh as • – ì „. A dash counts only where ñ is usual: after ai or oi, or before i.
_LOST_ACCENTS = (
    r"(?:^| )\?[aeiou]|[•‹¤Ø¥ì„][aeiouAEIOU]|[a-z][•‹¤]|[A-Z][Ø¥ì„]"
    r"|[aeiouAEIOU•]i–|(?:^|[ \"'(])–[aeiou]|[a-z]–i"
)
# The same Macintosh's curly quotes and dots, as in donÕt.
_MACINTOSH_MARKS = r"[a-zI]Õ|[a-z.,?!][ÓÉ](?: |$)|(?:^| )Ò[A-Za-z]"


@dataclass(frozen=True)
class _PatternRule(SideRule):
    pattern: ClassVar[str]

    def score_side(self, side: Side) -> pl.Expr:
        return side.text.str.contains(self.pattern)


@dataclass(frozen=True)
class Garbled(_PatternRule):
    """A spreadsheet's error value, or characters lost in decoding."""

    reason = "garbled"
    pattern = r"#(?:ERROR!|N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)|^Err:5\d\d$|\x{FFFD}"

    def score_side(self, side: Side) -> pl.Expr:
        patterns = [self.pattern]
        if side.language.script == "Latin":
            patterns.append(_MACINTOSH_MARKS)
        if side.language.letters:
            patterns.append(_LOST_ACCENTS)
        return side.text.str.contains("|".join(patterns))


@dataclass(frozen=True)
class Markup(_PatternRule):
    """HTML or XML tags, or wiki brackets. `a < b and c > d` is a sentence."""

    reason = "markup"
    pattern = r"</?[A-Za-z][A-Za-z0-9:_-]*(?: [^<>]*=[^<>]*)? ?/?>|<!--|\[\[.*\]\]"


@dataclass(frozen=True)
class Placeholder(_PatternRule):
    """A software string's %s, %1, {name} or menu key. `20% off` and `20%off` are prose."""

    reason = "placeholder"
    pattern = (
        r"%(?:\([a-z_]+\)|[0-9]\$|\.?[0-9]+|'|l+)?[sdfiuB](?:$|[^A-Za-z])"
        r"|(?:^|[^0-9])%[0-9]"
        r"|\{[A-Za-z0-9_]*\}|\{\{"
        r"|\([_&] ?[A-Za-z]\)|(?:^| )_[A-Za-z]+(?:$|[^A-Za-z_])"
    )

    def score_side(self, side: Side) -> pl.Expr:
        # A search for a few signs is ten times as quick, and clears most rows.
        suspect = pl.when(side.text.str.contains("[%{_&]")).then(side.text).otherwise(pl.lit(""))
        return suspect.str.contains(self.pattern)
