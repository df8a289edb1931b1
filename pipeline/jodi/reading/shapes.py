"""Find the rows of a JSON document, in the shapes that people and their tools write."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from jodi.languages import Pair
from jodi.reading.headings import is_about_something_else, is_heading
from jodi.reading.limits import MOST_COLUMNS
from jodi.reading.sides import share_in
from jodi_trainer.errors import JodiError

# The parser keeps no positions, so each string goes in with its line number and this before it.
MARK = "\x01"
_SAMPLE = 50  # records
_MOST_TRANSLATIONS = 10  # of one sentence

_log = logging.getLogger("jodi")

# An object is a tuple of its members, so that a repeated key loses nothing.
_Object = tuple[tuple[str, Any], ...]
_Cell = tuple[int, str, Any]  # row, field, value


def cells_of(name: str, root: Any, pair: Pair) -> Iterator[_Cell]:
    """Each value of a parsed document, with the row and the field that it belongs to."""
    if not isinstance(root, tuple):
        nested = isinstance(root, list) and any(isinstance(item, list | tuple) for item in root)
        items = root if nested else [root]
        return _records(list(_translations(items)) if _is_glossary(items, pair) else items, pair)
    records = list(_listed_records(root))
    if records and not _is_glossary(records, pair):  # {"data": [{...}, ...]}
        if _is_pair(root, pair):
            return _records([root], pair)
        beside = [(key, value) for key, value in root if not _lists_records(value)]
        if skipped := [_unmarked(key)[:60] for key, value in beside if not _is_pair(value, pair)]:
            _log.warning(f"{name}: beside its records, {', '.join(skipped[:10])} was skipped.")
        return _records(records + [value for _, value in beside if _is_pair(value, pair)], pair)
    columns = tuple((key, value) for key, value in root if _is_column(value))
    if _are_columns(columns, pair):  # {"en": [...], "hi": [...]}, or as pandas writes it
        return _from_columns(name, columns)
    objects = [value for _, value in root if isinstance(value, tuple)]
    if len(objects) == len(root) > 1 and not _is_glossary(objects, pair):  # {"1": {...}, ...}
        return _records(objects, pair)
    is_record = len(root) < 10 and not _is_glossary([root], pair)
    return _records([root] if is_record else list(_translations(root)), pair)


def _names_text(key: str, pair: Pair) -> bool:
    """As `en` and `source` do. `Hi` is a greeting."""
    heading = _unmarked(key)
    return heading != "Hi" and is_heading(heading, pair) and not is_about_something_else(heading)


def _names_side(key: str, pair: Pair) -> bool:
    heading = _unmarked(key).lower()
    is_language = heading in pair.english.labels | pair.other.labels
    return is_language or heading in ("translation", "translations", "target", "tgt")


def _is_pair(value: Any, pair: Pair) -> bool:
    """Whether it is a record with a field for each side."""
    members = value[:MOST_COLUMNS] if isinstance(value, tuple) else ()
    return sum(_names_text(key, pair) for key, _ in members) > 1


def _is_glossary(items: list[Any], pair: Pair) -> bool:
    """Whether they are objects whose keys are sentences, and not the names of fields."""
    sample = items[:_SAMPLE]
    if not all(isinstance(item, tuple) for item in sample):
        return False
    keys = [_unmarked(key) for members in sample for key, _ in members[:MOST_COLUMNS]]
    if len(sample) > 1 and 2 * len(set(keys)) <= len(keys):
        return False
    return "translation" not in keys and not any(_is_pair(item, pair) for item in sample)


def _are_columns(lists: _Object, pair: Pair) -> bool:
    """Or else each holds the few translations of its key."""
    if len(lists) < 2 or _is_pair(lists, pair) or isinstance(lists[0][1], tuple):
        return len(lists) > 1
    shortest = min(len(items) for _, items in lists)
    texts = ([str(item) for item in items[:_SAMPLE]] for _, items in lists[:MOST_COLUMNS])
    is_english = (share_in(cells, pair.english, pair) > 0.5 for cells in texts)
    return shortest > len(lists) and (shortest > _MOST_TRANSLATIONS or any(is_english))


def _translations(value: Any, key: str | None = None) -> Iterator[list[Any]]:
    """The pairs of {"Hello": "Namaste"}, however they are grouped, one for each translation."""
    if isinstance(value, tuple) and value:
        for inner_key, inner in value:
            yield from _translations(inner, inner_key)
    elif isinstance(value, list) and value:
        for item in value:
            yield from _translations(item, key)
    elif key is not None:
        yield [key, value or None]


def _from_columns(name: str, columns: _Object) -> Iterator[_Cell]:
    if len({len(column) for _, column in columns}) > 1:
        counts = ", ".join(
            f"{_unmarked(key)[:60]} has {len(column)}" for key, column in columns[:10]
        )
        raise JodiError(f"{name}: its lists differ in length ({counts}). Find the lost sentence.")
    for key, column in columns:
        for row, item in enumerate(column):
            yield from _fields(row, key, item[1] if isinstance(column, tuple) else item)


def _unmarked(text: str) -> str:
    return text.partition(MARK)[2]


def _is_column(value: Any) -> bool:
    if isinstance(value, tuple):
        return bool(value) and all(_unmarked(key).isdecimal() for key, _ in value)
    return isinstance(value, list)


def _listed_records(node: _Object) -> Iterator[Any]:
    for _, value in node:
        if isinstance(value, tuple):
            yield from _listed_records(value)
        elif isinstance(value, list):
            yield from (item for item in value if isinstance(item, list | tuple))


def _lists_records(value: Any) -> bool:
    return next(_listed_records((("", value),)), None) is not None


def _records(records: list[Any], pair: Pair) -> Iterator[_Cell]:
    for row, record in enumerate(_one_pair_each(records, pair)):
        yield from _fields(row, "", record)


def _one_pair_each(records: Iterable[Any], pair: Pair) -> Iterator[Any]:
    """A record may hold more of its kind, such as a word's examples, or several translations."""
    for record in records:
        if not isinstance(record, tuple) or _is_plain(record):
            yield record
            continue
        choices, inner = [], []
        # Where both sides are lists, they may be one pair's words.
        has_sentence = any(isinstance(v, str) and _names_text(key, pair) for key, v in record)
        for key, value in record:
            items = value if isinstance(value, list) and value else [value]
            may_nest = isinstance(value, list) or _is_pair(record, pair)
            if may_nest and all(_is_pair(item, pair) for item in items):
                inner += items
            elif has_sentence and _names_side(key, pair) and all(isinstance(x, str) for x in items):
                choices.append([(key, item) for item in items])
            else:
                choices.append([(key, value)])
        if not inner or any(_names_text(choice[0][0], pair) for choice in choices):
            for at in range(max(map(len, choices))):
                yield tuple(choice[min(at, len(choice) - 1)] for choice in choices)
        yield from _one_pair_each(inner, pair)


def _is_plain(record: _Object) -> bool:
    """Most have text alone, or text beside one object named `translation`."""
    for key, value in record:
        if isinstance(value, list) or (
            isinstance(value, tuple) and not key.endswith("translation")
        ):
            return False
    return True


def _fields(row: int, field: str, value: Any) -> Iterator[_Cell]:
    if isinstance(value, tuple | list):
        for key, inner in value if isinstance(value, tuple) else enumerate(value, 1):
            name = f"{field}.{key}" if field else str(key)
            if isinstance(inner, str):  # most are, and a call for each would double the time
                yield row, name, inner
            else:
                yield from _fields(row, name, inner)
    else:
        yield row, field, value if isinstance(value, str) else ""
