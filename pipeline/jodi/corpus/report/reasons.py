"""Each reason for rejecting a row in plain words, with what to do about it.

A rule carries its own words. Listed here are the reasons that readers and other steps give.
"""

from typing import NamedTuple

from jodi.corpus.rules import ROW_RULES, SCORING_RULES
from jodi.corpus.settings import MISALIGNED
from jodi.corpus.steps.deciding import DROPPED

# The steps of the report's funnel, each named for the rows that are left after it.
STEPS = ("Readable", "Pass the rules", "Aligned", "Distinct", "Leak nothing")
_READING, _RULES, _ALIGNMENT, _DUPLICATES, _LEAKS = STEPS


class Reason(NamedTuple):
    """What a reason means, and the step of the funnel at which it is given."""

    step: str
    meaning: str
    remedy: str


_NOTHING = "Nothing: the row is not at fault."

# `jodi check` lists problems in this order.
REASONS = {
    "header": Reason(
        _READING,
        "A header among the rows, or a row above the header.",
        "Keep one header, above all the sentences.",
    ),
    "missing_cell": Reason(
        _READING,
        "The row has no second side.",
        "Put the sentence and its translation on one line, with the same separator as the rest.",
    ),
    "extra_cell": Reason(
        _READING,
        "The row has too many cells.",
        "Take the separator out of the sentence, or save the file from a spreadsheet.",
    ),
    "other_pair": Reason(_READING, "The file says that it is in another language.", _NOTHING),
    "missing_sentence": Reason(_READING, "A link to a sentence that is not exported.", _NOTHING),
    **{rule.reason: Reason(_RULES, rule.meaning, rule.remedy) for rule in ROW_RULES},
    DROPPED: Reason(
        _RULES, "A reviewer dropped it.", "If that was a mistake, undo it in `jodi review`."
    ),
    MISALIGNED: Reason(
        _ALIGNMENT,
        "In a stretch where the two sides do not belong together.",
        "Look near the first line for a row that one side has lost or gained.",
    ),
    **{rule.reason: Reason(_ALIGNMENT, rule.meaning, rule.remedy) for rule in SCORING_RULES},
    "duplicate": Reason(_DUPLICATES, "Another row has the same pair.", "Keep one of them."),
    "already_in_corpus": Reason(_DUPLICATES, "The pair is already in the corpus.", "Leave it out."),
    "benchmark_overlap": Reason(_LEAKS, "It shares a side with a benchmark.", _NOTHING),
    "leak": Reason(_LEAKS, "It would be tested on, but shares a side with training.", _NOTHING),
    "held_out_share": Reason(
        _LEAKS, "It could only train, but has a sentence of a held-out share.", _NOTHING
    ),
    "personal_data": Reason(
        _RULES,
        "A phone number, e-mail address or user handle, which the corpus masks.",
        "Take it out, since the file itself is shared too.",
    ),
}
