"""Rules for what other programs leave in text: old fonts, lost letters, markup, placeholders."""

from dataclasses import dataclass

import polars as pl

from jodi.corpus.rules.base import Side, SideRule
from jodi.text.damage import damage_pattern
from jodi.text.languages import Language
from jodi.text.legacy_fonts import LEGACY_FONT_REMEDY, are_legacy_font

_ERROR_VALUES = (
    r"#(?:ERROR!|N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)"  # Excel's and Google's
    r"|^Err:5\d\d$"  # LibreOffice's
)
# Khasi's ï, ñ, Ï and Ñ are ? in ASCII. From MS-DOS they read as ‹ ¤ Ø ¥, and from an old
# Macintosh as • – ì „.
_LOST_ACCENTS = (
    r"(?:^| )\?[aeiou]"  # ?a for ïa
    r"|[•‹¤Ø¥ì„][aeiouAEIOU]|[a-z][•‹¤]|[A-Z][Ø¥ì„]"  # one of those signs within a word
    # A dash counts only where ñ is usual: after ai or oi, starting a word, or before i.
    r"|[aeiouAEIOU•]i–|(?:^|[ \"'(])–[aeiou]|[a-z]–i"
)
# The same Macintosh's curly quotes and dots, as in donÕt and ÒHelloÓ.
_MACINTOSH_MARKS = r"[a-zI]Õ|[a-z.,?!][ÓÉ](?: |$)|(?:^| )Ò[A-Za-z]"

_MARKUP = (
    r"</?[A-Za-z][A-Za-z0-9:_-]*(?: [^<>]*=[^<>]*)? ?/?>"  # <b>, </b>, <br/> or <a href="x">
    r"|<!--"
    r"|\[\[.*\]\]"  # a wiki's link
)
_PLACEHOLDERS = (
    r"%(?:\([a-z_]+\)|[0-9]\$|\.?[0-9]+|'|l+)?[sdfiuB](?:$|[^A-Za-z])"  # %s, %(name)s, %1$s, %.2f
    r"|(?:^|[^0-9])%[0-9]"  # %1
    r"|\{[A-Za-z0-9_]*\}|\{\{"  # {name} or {{name}}
    r"|\([_&] ?[A-Za-z]\)|(?:^| )_[A-Za-z]+(?:$|[^A-Za-z_])"  # a menu's key: (_S) or _Save
)


@dataclass(frozen=True)
class LegacyFont(SideRule):
    """Rejects a side that was typed in a font such as Kruti Dev, and so is stored as Latin text."""

    reason = "legacy_font"
    meaning = "It is in a legacy font, such as Kruti Dev or Anu, and not in Unicode."
    remedy = LEGACY_FONT_REMEDY
    can_be_skipped = False

    def score_side(self, side: Side) -> pl.Expr:
        """Look only at a side with nothing in its own script, which is lost in any case."""
        if side.language.script == "Latin":
            return pl.repeat(False, pl.len())
        suspect = pl.when(~side.text.str.contains(side.language.script_class)).then(side.text)
        return suspect.map_batches(are_legacy_font, pl.Boolean, is_elementwise=True)


@dataclass(frozen=True)
class Garbled(SideRule):
    """Rejects a spreadsheet's error value, or letters lost in decoding or in a PDF."""

    reason = "garbled"
    meaning = "A spreadsheet error, or letters lost on saving or in copying from a PDF."
    remedy = (
        "Save the original as UTF-8 or .xlsx. If it is a PDF, use the document that it was made "
        "from. If that does not help, type the sentence again in a cell formatted as text."
    )

    def screen(self, language: Language) -> str:
        """Return the pattern of all the faults that this language can have."""
        patterns = [_ERROR_VALUES, damage_pattern(language)]
        if language.script == "Latin":
            patterns.append(_MACINTOSH_MARKS)
        if language.letters:
            patterns.append(_LOST_ACCENTS)
        return "|".join(patterns)

    def score_side(self, side: Side) -> pl.Expr:
        """Look for those faults."""
        return side.suspect.str.contains(self.screen(side.language))


@dataclass(frozen=True)
class Markup(SideRule):
    """Rejects HTML or XML tags, and wiki brackets. `a < b and c > d` is a sentence."""

    reason = "markup"
    meaning = "It has HTML or wiki markup."
    remedy = "Remove the tags."

    def screen(self, language: Language) -> str:
        """Return the signs with which markup starts."""
        return r"<|\[\["

    def score_side(self, side: Side) -> pl.Expr:
        """Look for markup."""
        return side.suspect.str.contains(_MARKUP)


@dataclass(frozen=True)
class Placeholder(SideRule):
    """Rejects a software string's %s, %1, {name} or menu key. `20% off` and `20%off` are prose."""

    reason = "placeholder"
    meaning = "It has a placeholder such as %s or {name}."
    remedy = "Put real words in its place."

    def screen(self, language: Language) -> str:
        """Return the signs of which each placeholder has one."""
        return r"[%{_]|\(&"

    def score_side(self, side: Side) -> pl.Expr:
        """Look for a placeholder."""
        return side.suspect.str.contains(_PLACEHOLDERS)
