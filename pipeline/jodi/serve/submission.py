"""Decide which lines of a submitted correction become rows, and tell the sender about the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

import polars as pl

from jodi.curate.corrections import Corrections
from jodi.models.translate.translator import Translator
from jodi.serve.turns import Pause
from jodi.text.keys import loose_key
from jodi.text.languages import Language
from jodi.text.normalise import normalise
from jodi.text.personal import mask
from jodi_formats.errors import JodiError

LONGEST_LINE = 1000  # characters
_MOST_LINES_NAMED = 10


class Fault(Enum):
    """Why a line is not stored."""

    UNCHANGED = "the model's translation is unchanged, except perhaps for spaces"
    TOO_LONG = f"a line can have at most {LONGEST_LINE:,} characters"
    NO_WORDS = "the text or its translation has no words"
    COPY = "the translation is a copy of the text"
    SOURCE_SCRIPT = "the text is not in {source.name} ({source.script} letters)"
    TARGET_SCRIPT = "the translation is not in {target.name} ({target.script} letters)"


@dataclass
class _Line:
    """One line of the text, with its correction."""

    number: int  # blank lines are not counted
    source: str
    correction: str
    machine_keys: set[str] = field(default_factory=set)  # of what the model wrote for it
    fault: Fault | None = None


@dataclass(frozen=True)
class Receipt:
    """What the sender of a correction is told."""

    message: str
    complete: bool  # whether every line that the sender changed is now in the file


def submit(
    text: str,
    correction: str,
    shown: str,
    translator: Translator,
    corrections: Corrections,
    pause: Pause,
) -> Receipt:
    """Store a row for each corrected line, or raise a `JodiError` with the reasons if none is fit.

    `shown` is the translation that the sender started from, if known. Lines that differ from it
    are translated again here, so a sender's word is never all that keeps the model's output out.
    """
    source, target = translator.source, translator.target
    lines = _pair_lines(text, correction)
    shown_lines = _split_lines(shown)
    if len(shown_lines) == len(lines):
        _mark_unchanged(lines, shown_lines, target)
    pause()
    _mark_faults(_without_fault(lines), source, target)
    pause()
    edited = _without_fault(lines)
    _mark_unchanged(edited, translator.translate([line.source for line in edited]), target)
    _check_order(lines, target)

    fit = _without_fault(lines)
    pairs = []
    for sides in zip(*_normalised_sides(fit, source, target), strict=True):
        pause()
        masked_source, masked_correction = mask(*sides)
        pairs.append((masked_source, masked_correction))
    reasons = _reasons(lines, source, target)
    if not pairs:
        raise JodiError(" ".join(reasons))
    are_new = corrections.add(source, target, pairs)
    complete = all(line.fault in (None, Fault.UNCHANGED) for line in lines)
    return Receipt(" ".join([_thanks(are_new, len(lines)), *reasons]), complete)


def _split_lines(text: str) -> list[str]:
    return [line.strip() for line in re.split("[\r\n]", text) if line.strip()]


def _pair_lines(text: str, correction: str) -> list[_Line]:
    """Give each line of the text its line of the correction."""
    sources, corrections = _split_lines(text), _split_lines(correction)
    if not sources or not corrections:
        raise JodiError("Give both the sentence and its right translation.")
    if len(sources) == 1:
        corrections = [" ".join(corrections)]
    if len(sources) != len(corrections):
        raise JodiError(
            f"Nothing was saved. The text has {len(sources)} lines, and the correction has "
            f"{len(corrections)}. Give one line for each line of the text, in the same order."
        )
    pairs = zip(sources, corrections, strict=True)
    return [_Line(number, *pair) for number, pair in enumerate(pairs, start=1)]


def _without_fault(lines: Sequence[_Line]) -> list[_Line]:
    return [line for line in lines if not line.fault]


def _normalised_sides(
    lines: Sequence[_Line], source: Language, target: Language
) -> tuple[list[str], list[str]]:
    return (
        normalise([line.source for line in lines], source),
        normalise([line.correction for line in lines], target),
    )


def _edit_keys(texts: Sequence[str], language: Language) -> list[str]:
    """Return keys that ignore spaces alone. Case and punctuation are worth correcting."""
    return [text.replace(" ", "") for text in normalise(texts, language)]


def _mark_unchanged(lines: Sequence[_Line], machine: Sequence[str], target: Language) -> None:
    """Mark the lines whose correction is the `machine` translation beside it."""
    typed_keys = _edit_keys([line.correction for line in lines], target)
    for line, typed, written in zip(lines, typed_keys, _edit_keys(machine, target), strict=True):
        line.machine_keys.add(written)
        if typed == written:
            line.fault = Fault.UNCHANGED


def _mark_faults(lines: Sequence[_Line], source: Language, target: Language) -> None:
    """Mark each line with the first fault that it has, if any."""
    sides = pl.DataFrame(
        _normalised_sides(lines, source, target),
        schema={"text": pl.String, "correction": pl.String},
        orient="col",
    )
    text, correction = pl.col("text"), pl.col("correction")
    other = target if source.code == "en" else source
    tests = {
        Fault.TOO_LONG: pl.any_horizontal(pl.all().str.len_chars() > LONGEST_LINE),
        Fault.NO_WORDS: pl.any_horizontal(~pl.all().str.contains(r"\p{L}")),
        Fault.COPY: loose_key(text, other) == loose_key(correction, other),
        Fault.SOURCE_SCRIPT: _in_another_script(text, source),
        Fault.TARGET_SCRIPT: _in_another_script(correction, target),
    }
    results = sides.select(**{fault.name: test for fault, test in tests.items()})
    for line, failed in zip(lines, results.iter_rows(named=True), strict=True):
        line.fault = next((fault for fault in tests if failed[fault.name]), None)


def _in_another_script(text: pl.Expr, language: Language) -> pl.Expr:
    """Mark texts that are not in the script. Outside Latin, one letter of it is enough."""
    in_script = text.str.count_matches(language.script_class)
    if language.script == "Latin":
        return 2 * in_script <= text.str.count_matches(r"\p{L}")
    return in_script == 0


def _check_order(lines: Sequence[_Line], target: Language) -> None:
    """Refuse lines that have slipped: one now holds what the model wrote for another."""
    changed = [line for line in lines if line.fault is not Fault.UNCHANGED]
    written_for = {key: line.number for line in changed for key in line.machine_keys}
    typed_keys = _edit_keys([line.correction for line in changed], target)
    for line, typed in zip(changed, typed_keys, strict=True):
        if typed in written_for:
            raise JodiError(
                f"Nothing was saved. Line {line.number} holds the model's translation of line "
                f"{written_for[typed]}. Keep the lines in the order of the text."
            )


def _thanks(are_new: Sequence[bool], line_count: int) -> str:
    if not any(are_new):
        return "Thank you. This correction was already saved for review."
    if line_count == 1:
        return "Thank you. Your correction was saved for review."
    verb = "was" if len(are_new) == 1 else "were"
    return f"Thank you. {len(are_new)} of the {line_count} lines {verb} saved for review."


def _reasons(lines: Sequence[_Line], source: Language, target: Language) -> list[str]:
    """Return a sentence for each kind of fault, which names its lines."""
    reasons = []
    for fault in Fault:
        numbers = [line.number for line in lines if line.fault is fault]
        if numbers:
            subject = "Nothing was" if len(numbers) == len(lines) else _name_lines(numbers)
            reasons.append(f"{subject} saved: {fault.value.format(source=source, target=target)}.")
    return reasons


def _name_lines(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return f"Line {numbers[0]} was not"
    named = [str(number) for number in numbers[:_MOST_LINES_NAMED]]
    if len(numbers) > _MOST_LINES_NAMED:
        named.append(f"{len(numbers) - _MOST_LINES_NAMED:,} more")
    return f"Lines {', '.join(named[:-1])} and {named[-1]} were not"
