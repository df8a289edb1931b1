"""Text with one side on each line, after a label: `English: ...`, then `Hinglish: ...`."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import polars as pl

from jodi.reading.columns.headings import is_about_text, names
from jodi.reading.formats.quoting import QUOTED, unquote
from jodi.reading.table import ROWS, Table
from jodi.text.languages import Pair, known_languages
from jodi_formats.errors import JodiError

_LABELLED = (
    r"^\s*(?:\d+[.)]\s*|[-*•]\s+)?[*_\[(]*"  # a number or a bullet, and Markdown's bold
    r"(?<label>\p{L}[\p{L}\p{M}_ ()]{0,30}?) ?\d*[*_)]*"
    r"\s*(?::-?|=>?|\]:?|[-–—]>?\s)(?:\*\*|__)?\s*(?<rest>.*)$"
)
_ENDED = re.compile(r"[.?!।॥|][\"'”’)]?$")
_SAMPLE_LINES = 500


# Its number, its text, and its label in lower case with what follows that, if it has one.
_Line = tuple[int, str, str | None, str | None]


@dataclass
class _Record:
    line: int
    texts: dict[str, str] = field(default_factory=dict)  # by label


def find_labels(lines: pl.DataFrame, pair: Pair) -> list[str]:
    """The labels of the sides, if they start about half of the first lines or more."""
    worded = lines.lazy().filter(pl.col("text").str.contains(r"\p{L}")).head(_SAMPLE_LINES)
    sample = _cut(worded.collect())
    counts = Counter(sample.filter(~pl.col("rest").str.contains("\t"))["label"].drop_nulls())
    # A header such as `English - Hindi` and the greeting `Hi - नमस्ते` are no labels.
    if counts.total() < sample.height or ("hi" in counts and "en" not in counts):
        counts = Counter({label: count for label, count in counts.items() if count > 1})
    if len(counts) < 2 or 3 * sum(count for _, count in counts.most_common(5)) < sample.height:
        return []
    languages = known_languages()
    initials = {language.name[0].lower() for language in pair.sides.values()}

    def is_side(label: str) -> bool:
        is_language = label in initials or any(names(label, language) for language in languages)
        return is_language or (is_about_text(label, pair) and label not in ("question", "answer"))

    labels = [label for label, _ in counts.most_common(5) if is_side(label)]
    # `English: Go. | Hinglish: Jao.` has both sides on its line.
    has_both = sample["rest"].str.contains(rf"(?i)[|,;] *(?:{'|'.join(map(re.escape, labels))}) ?:")
    is_usual = 3 * sum(counts[label] for label in labels) >= sample.height
    return labels if len(labels) > 1 and is_usual and 2 * has_both.sum() < sample.height else []


def read_labelled(name: str, lines: pl.DataFrame, labels: list[str]) -> Table:
    """The labels become headings. A line that is part of no pair is a row of one cell."""
    records: list[_Record] = []
    for paragraph in _paragraphs(_cut(lines).rows(), labels):
        records += _records(name, paragraph, labels)
    rows = [
        (record.line, [record.texts.get(label, "") for label in labels])
        if len(record.texts) > 1
        else (record.line, list(record.texts.values()))
        for record in records
    ]
    # Whatever stands before the first label is a title.
    first = next(at for at, record in enumerate(records) if "" not in record.texts)
    sides = sum(label in labels for record in records for label in record.texts)
    if sides > 4 * sum(len(record.texts) > 1 for record in records) * (len(labels) - 1):
        raise JodiError(
            f"{name}: most of its labelled lines have no translation beside them. Put each "
            "translation on the line after its sentence."
        )
    return Table(name, pl.DataFrame(rows[first:], ROWS, orient="row"), labels)


def _cut(lines: pl.DataFrame) -> pl.DataFrame:
    text = unquote(pl.col("text").str.strip_chars(), QUOTED)  # as from a spreadsheet's one column
    cut = lines.select("line", text=text).with_columns(
        pl.col("text").str.extract_groups(_LABELLED).struct.unnest()
    )
    return cut.with_columns(pl.col("label").str.strip_chars().str.to_lowercase())


def _paragraphs(lines: list[_Line], labels: list[str]) -> list[list[_Line]]:
    """A blank line or a rule parts the pairs, unless one follows nearly every line."""
    runs = groupby(lines, key=lambda line: any(map(str.isalpha, line[1])))
    paragraphs = [list(run) for is_worded, run in runs if is_worded]
    sizes = [sum(line[2] in labels for line in paragraph) for paragraph in paragraphs]
    if sizes.count(1) > sum(size for size in sizes if size > 1):
        return [[line for paragraph in paragraphs for line in paragraph]]
    return paragraphs


def _records(name: str, paragraph: list[_Line], labels: list[str]) -> list[_Record]:
    """The paragraph's first label starts each of its records."""
    order = [(line[0], line[2]) for line in paragraph if line[2] in labels]
    _check_whole(name, order)
    records: list[_Record] = []
    record, last_label, last_line = None, "", 0
    for line, text, label, rest in paragraph:
        if label is not None and label in labels:
            if record is None or label == order[0][1] or label in record.texts:
                record = _Record(line)
                records.append(record)
            record.texts[label], last_label, last_line = rest or "", label, line
        elif (
            record
            and line == last_line + 1
            and (label is None or not record.texts[last_label])
            and _is_wrapped(record.texts[last_label], text, is_last=len(record.texts) > 1)
        ):
            record.texts[last_label], last_line = f"{record.texts[last_label]} {text}".strip(), line
        else:
            records.append(_Record(line, {"": text}))
    _check_one_order(name, records, labels)
    return records


def _is_wrapped(sentence: str, following: str, is_last: bool) -> bool:
    """After a pair's last side, a line with no label may also be a heading or a note."""
    if "\t" in following or re.search(r"\w.*\|.*\w", following):  # a pair of its own
        return False
    if not is_last or not sentence:
        return True
    is_heading = following[0].isupper() and not _ENDED.search(following)
    return not is_heading and not _ENDED.search(sentence)


def _check_one_order(name: str, records: list[_Record], labels: list[str]) -> None:
    """Where the sides change places, one side is left over there, and the other further down."""
    sides = [(r.line, next(iter(r.texts)), len(r.texts)) for r in records if "" not in r.texts]
    left_over = [(line, label == sides[0][1]) for line, label, count in sides if count == 1]
    for (line, is_first), (later, is_later_first) in pairwise(left_over):
        if len(labels) == 2 and is_later_first and not is_first:
            raise _ambiguous(name, f"lines {line} and {later} have no translation")


def _ambiguous(name: str, fault: str) -> JodiError:
    return JodiError(
        f"{name}: {fault}, so the lines between them could be paired in two ways. Put a blank "
        "line after each pair."
    )


def _check_whole(name: str, order: list[tuple[int, str]]) -> None:
    """Where two labels take turns and one has a line more, either end could be the odd one."""
    labels = [label for _, label in order]
    take_turns = len(set(labels)) == 2 and all(a != b for a, b in pairwise(labels))
    if take_turns and labels[0] == labels[-1]:
        raise _ambiguous(name, f"line {order[0][0]} or line {order[-1][0]} has no translation")
