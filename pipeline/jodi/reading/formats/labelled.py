"""Text with one side on each line, after a label: `English: ...`, then `Hinglish: ...`."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

import polars as pl

from jodi.reading.columns.headings import is_about_text, names_language
from jodi.reading.formats.quoting import QUOTED, unquote
from jodi.reading.table import ROWS, Table
from jodi.text.languages import Pair, known_languages
from jodi_formats.errors import JodiError

_LABELLED = (
    r"^\s*(?:\d+[.)]\s*|[-*•]\s+)?[*_\[(]*"  # a number or a bullet, and Markdown's bold
    r"(?<label>\p{L}[\p{L}\p{M}_ ()]{0,30}?) ?\d*[*_)]*"  # the label, perhaps with a number
    r"\s*(?::-?|=>?|\]:?|[-–—]>?\s)(?:\*\*|__)?"  # a colon, an equals sign, a bracket or a dash
    r"\s*(?<rest>.*)$"
)
# What stands between a line's first letter and the first of those signs.
_BEFORE_A_SIGN = r"^\P{L}*(\p{L}[^:=\]–—-]*)[:=\]–—-]"
_ENDED = re.compile(r"[.?!।॥|][\"'”’)]?$")
_SAMPLE_LINES = 500
_MOST_LABELS = 5
_NO_LABEL = ""


class _Line(NamedTuple):
    number: int
    text: str
    label: str | None  # in lower case
    rest: str | None  # what follows the label


@dataclass
class _Record:
    """The sides of one pair, or one line that belongs to no pair."""

    line: int
    texts: dict[str, str] = field(default_factory=dict)  # by label


def find_labels(lines: pl.DataFrame, pair: Pair) -> list[str]:
    """Return the labels of the sides, or none if they start under a third of the first lines."""
    worded = lines.lazy().filter(pl.col("text").str.contains(r"\p{L}")).head(_SAMPLE_LINES)
    sample = worded.collect()
    if not _many_start_alike(sample["text"]):
        return []
    sample = _split_off_labels(sample)
    counts = Counter(sample.filter(~pl.col("rest").str.contains("\t"))["label"].drop_nulls())
    # A header such as `English - Hindi` and the greeting `Hi - नमस्ते` are no labels.
    if counts.total() < sample.height or ("hi" in counts and "en" not in counts):
        counts = Counter({label: count for label, count in counts.items() if count > 1})
    labels = [label for label, _ in counts.most_common(_MOST_LABELS) if _names_a_side(label, pair)]
    if len(labels) < 2 or 3 * sum(counts[label] for label in labels) < sample.height:
        return []
    # `English: Go. | Hinglish: Jao.` has both sides on its line, and is delimited text.
    any_label = "|".join(map(re.escape, labels))
    has_both = sample["rest"].str.contains(rf"(?i)[|,;] *(?:{any_label}) ?:")
    return labels if 2 * has_both.sum() < sample.height else []


def read_labelled(name: str, lines: pl.DataFrame, labels: list[str]) -> Table:
    """Make a table with the labels as headings. A line of no pair is a row of one cell."""
    labelled_lines = [_Line(*row) for row in _split_off_labels(lines).rows()]
    records: list[_Record] = []
    for paragraph in _paragraphs(labelled_lines, labels):
        records += _records(name, paragraph, labels)
    # Whatever stands before the first label is a title.
    first = next(index for index, record in enumerate(records) if _NO_LABEL not in record.texts)
    sides = sum(label in labels for record in records for label in record.texts)
    pairs = sum(len(record.texts) > 1 for record in records)
    if sides > 4 * pairs * (len(labels) - 1):
        raise JodiError(
            f"{name}: most of its labelled lines have no translation beside them. Put each "
            "translation on the line after its sentence."
        )
    rows = [(record.line, _cells(record, labels)) for record in records[first:]]
    return Table(name, pl.DataFrame(rows, ROWS, orient="row"), headings=labels)


def with_label_column_read(table: Table, pair: Pair) -> Table:
    """Read a table again as labelled lines, if the first of its two columns holds labels."""

    def as_lines(rows: pl.DataFrame) -> pl.DataFrame:
        label = pl.col("cells").list.first().str.strip_chars(": ")
        text = pl.col("cells").list.slice(1).list.join(table.separator or " ")
        return rows.select("line", text=pl.concat_str(label, text, separator=": "))

    start = table.rows.head(_SAMPLE_LINES)
    is_narrow = 2 * (start["cells"].list.len() == 2).sum() > start.height
    if is_narrow and (labels := find_labels(as_lines(start), pair)):
        return read_labelled(table.name, as_lines(pl.concat([table.rows, *table.later()])), labels)
    return table


def _many_start_alike(texts: pl.Series) -> bool:
    """Tell whether a few beginnings start a third of the lines, as labels would.

    Most files fail this quick test, and are spared `_LABELLED`, which is slow to compile.
    """
    starts = texts.str.extract(_BEFORE_A_SIGN).drop_nulls().str.to_lowercase()
    counts = Counter(starts.str.replace_all(r"\P{L}+", ""))
    return 3 * sum(count for _, count in counts.most_common(_MOST_LABELS)) >= len(texts)


def _names_a_side(label: str, pair: Pair) -> bool:
    """Tell whether a label is a language, its first letter, or a word such as `source`."""
    if any(label == language.name[0].lower() for language in pair.sides.values()):
        return True
    if any(names_language(label, language) for language in known_languages()):
        return True
    return is_about_text(label, pair) and label not in ("question", "answer")


def _split_off_labels(lines: pl.DataFrame) -> pl.DataFrame:
    """Return the lines with the columns of a `_Line`."""
    text = unquote(pl.col("text").str.strip_chars(), QUOTED)  # as from a spreadsheet's one column
    return (
        lines.select("line", text=text)
        .with_columns(pl.col("text").str.extract_groups(_LABELLED).struct.unnest())
        .with_columns(pl.col("label").str.strip_chars().str.to_lowercase())
    )


def _cells(record: _Record, labels: list[str]) -> list[str]:
    if len(record.texts) == 1:
        return list(record.texts.values())
    return [record.texts.get(label, "") for label in labels]


def _paragraphs(lines: list[_Line], labels: list[str]) -> list[list[_Line]]:
    """Cut at blank lines and rules, unless one follows nearly every line."""
    runs = groupby(lines, key=lambda line: any(map(str.isalpha, line.text)))
    paragraphs = [list(run) for is_worded, run in runs if is_worded]
    sizes = [sum(line.label in labels for line in paragraph) for paragraph in paragraphs]
    if sizes.count(1) > sum(size for size in sizes if size > 1):
        return [[line for paragraph in paragraphs for line in paragraph]]
    return paragraphs


def _records(name: str, paragraph: list[_Line], labels: list[str]) -> list[_Record]:
    """Group a paragraph's lines into records. Its first label starts each of them."""
    sides = [line for line in paragraph if line.label in labels]
    _check_whole(name, sides)
    records: list[_Record] = []
    record = None  # the one that is being filled
    last_label = ""
    last_number = 0
    for line in paragraph:
        if line.label is not None and line.label in labels:
            if record is None or line.label == sides[0].label or line.label in record.texts:
                record = _Record(line.number)
                records.append(record)
            record.texts[line.label] = line.rest or ""
            last_label = line.label
            last_number = line.number
        elif record and line.number == last_number + 1 and _goes_on(record, last_label, line):
            record.texts[last_label] = f"{record.texts[last_label]} {line.text}".strip()
            last_number = line.number
        else:
            records.append(_Record(line.number, {_NO_LABEL: line.text}))
    _check_one_order(name, records, labels)
    return records


def _goes_on(record: _Record, label: str, line: _Line) -> bool:
    """Tell whether a line is more of the record's sentence under `label`, which was wrapped."""
    sentence = record.texts[label]
    if line.label is not None and sentence:  # a line such as `Note: checked`
        return False
    if "\t" in line.text or re.search(r"\w.*\|.*\w", line.text):  # a pair of its own
        return False
    if len(record.texts) == 1 or not sentence:
        return True
    # After a pair's last side, a line with no label may also be a heading or a note.
    is_heading = line.text[0].isupper() and not _ENDED.search(line.text)
    return not is_heading and not _ENDED.search(sentence)


def _check_whole(name: str, sides: list[_Line]) -> None:
    """Refuse two labels that take turns if one has a line more. Either end could be the odd one."""
    labels = [line.label for line in sides]
    take_turns = len(set(labels)) == 2 and all(a != b for a, b in pairwise(labels))
    if take_turns and labels[0] == labels[-1]:
        first, last = sides[0].number, sides[-1].number
        raise _ambiguous(name, f"line {first} or line {last} has no translation")


def _check_one_order(name: str, records: list[_Record], labels: list[str]) -> None:
    """Refuse sides that change places. One is left over there, and the other further down."""
    labelled = [record for record in records if _NO_LABEL not in record.texts]
    if len(labels) != 2 or not labelled:
        return
    first_label = next(iter(labelled[0].texts))
    left_over = [record for record in labelled if len(record.texts) == 1]
    for earlier, later in pairwise(left_over):
        if first_label not in earlier.texts and first_label in later.texts:
            raise _ambiguous(name, f"lines {earlier.line} and {later.line} have no translation")


def _ambiguous(name: str, fault: str) -> JodiError:
    return JodiError(
        f"{name}: {fault}, so the lines between them could be paired in two ways. Put a blank "
        "line after each pair."
    )
