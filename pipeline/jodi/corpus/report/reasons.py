"""Each reason in plain words, with what to do about it."""

from typing import NamedTuple

from jodi_formats.manifests.corpus import MisalignedStretch

STEPS = ("Readable", "Pass the rules", "Aligned", "Distinct", "Leak nothing")
_READING, _RULES, _ALIGNMENT, _DUPLICATES, _LEAKS = STEPS


class Reason(NamedTuple):
    step: str
    meaning: str
    remedy: str


_COMPARE = "Read both sides, and correct or remove the row if they differ in meaning."
_NOTHING = "Nothing: the row is not at fault."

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
    "garbled": Reason(
        _RULES,
        "A spreadsheet error, or letters lost on saving.",
        "Save the original as UTF-8 or .xlsx. If that does not help, type the sentence again in "
        "a cell formatted as text.",
    ),
    "empty": Reason(_RULES, "One side has no words.", "Fill it in, or remove the row."),
    "untranslated": Reason(_RULES, "Both sides are the same.", "Translate it, or remove the row."),
    "markup": Reason(_RULES, "It has HTML or wiki markup.", "Remove the tags."),
    "placeholder": Reason(
        _RULES, "It has a placeholder such as %s or {name}.", "Put real words in its place."
    ),
    "wrong_script": Reason(
        _RULES,
        "A side is in the wrong script.",
        "Check the order of the sides, and write each in its language's own script.",
    ),
    "wrong_language": Reason(
        _RULES,
        "The English side is not English.",
        "Put English on the same side as in the other rows.",
    ),
    "too_long": Reason(
        _RULES,
        "A side has too many words.",
        "Give each sentence its own row, or raise the limit with --max-words (max_words in "
        "params.yaml).",
    ),
    "length_ratio": Reason(
        _RULES,
        "One side is far longer than the other.",
        "Translate the whole sentence, and no more.",
    ),
    "misaligned": Reason(
        _ALIGNMENT,
        "In a stretch where the two sides do not belong together.",
        "Look near the first line for a row that one side has lost or gained.",
    ),
    "low_score": Reason(_ALIGNMENT, "Its words seldom translate each other.", _COMPARE),
    "dissimilar": Reason(_ALIGNMENT, "A pretrained model finds the sides unlike.", _COMPARE),
    "duplicate": Reason(_DUPLICATES, "Another row has the same pair.", "Keep one of them."),
    "already_in_corpus": Reason(_DUPLICATES, "The pair is already in the corpus.", "Leave it out."),
    "benchmark_overlap": Reason(_LEAKS, "It shares a side with a benchmark.", _NOTHING),
    "leak": Reason(_LEAKS, "It would be tested on, but shares a side with training.", _NOTHING),
    "personal_data": Reason(
        _RULES,
        "A phone number, e-mail address or user handle, which the corpus masks.",
        "Take it out, since the file itself is shared too.",
    ),
}


def describe_stretch(stretch: MisalignedStretch) -> str:
    shift = stretch.shift
    if shift is None:
        fault = "the sides are unrelated"
    else:
        rows = "1 row" if abs(shift) == 1 else f"{abs(shift)} rows"
        fault = f"each translation is {rows} {'below' if shift > 0 else 'above'} its English"
    kept = "" if stretch.rejected else " (kept, since a benchmark is never filtered: mend it)"
    return f"lines {stretch.first_line} to {stretch.last_line} are misaligned: {fault}{kept}"
