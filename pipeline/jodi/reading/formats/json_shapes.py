"""Find the rows of a JSON document, in the shapes that people and their tools write."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from jodi.reading.columns.headings import is_about_text
from jodi.reading.columns.sides import share_in
from jodi.reading.limits import MOST_COLUMNS, check_translations
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

# The parser keeps no positions, so each string goes in with its line number and this before it.
MARK = "\x01"
_SAMPLE = 50  # records
_USUAL_TRANSLATIONS = 10  # of one sentence, at most
_USUAL_FIELDS = 40  # of one record, at most. A long glossary may well have `source` and `text`
_LONGEST_FIELD = 500  # characters of its name, which each of its values repeats

_log = logging.getLogger("jodi")

# An object is a tuple of its members, so that a repeated key loses nothing.
_Object = tuple[tuple[str, Any], ...]
_Cell = tuple[int, str, Any]  # row, field, value


def cells_of(name: str, root: Any, pair: Pair) -> Iterator[_Cell]:
    """Each value of a parsed document, with the row and the field that it belongs to."""
    for row, record in enumerate(_one_pair_each(name, _records(name, root, pair), pair)):
        yield from _fields(row, "", record)


def _records(name: str, root: Any, pair: Pair) -> Iterable[Any]:
    if not isinstance(root, tuple):
        nested = isinstance(root, list) and any(isinstance(item, list | tuple) for item in root)
        items = root if nested else [root]
        return _translations(name, items) if _is_glossary(items, pair) else items
    listed = list(_listed_records(root))
    if listed and not _is_glossary(listed, pair):  # {"data": [{...}, ...]}
        return [root] if _is_pair(root, pair) else listed + _beside_records(name, root, pair)
    columns = tuple((key, value) for key, value in root if _is_column(value))
    if _are_columns(columns, pair):  # {"en": [...], "hi": [...]}, or as pandas writes it
        return _from_columns(name, columns)
    objects = [value for _, value in root if isinstance(value, tuple)]
    if len(objects) == len(root) > 1 and not _is_glossary(objects, pair):  # {"1": {...}, ...}
        return objects
    pairs = sum(_is_pair(value, pair) for value in objects)
    if pairs > 1 and 2 * pairs > len(root):  # the same, with a title
        return _beside_records(name, root, pair)
    is_record = len(root) < 10 and not _is_glossary([root], pair)
    return [root] if is_record else _translations(name, root)


def _beside_records(name: str, wrapper: _Object, pair: Pair) -> list[Any]:
    """The pairs that stand outside the wrapper's lists. What else does is named."""
    beside = [(key, value) for key, value in wrapper if not _lists_records(value)]
    if skipped := [_unmarked(key)[:60] for key, value in beside if not _is_pair(value, pair)]:
        _log.warning(f"{name}: beside its records, {', '.join(skipped[:10])} was skipped.")
    return [value for _, value in beside if _is_pair(value, pair)]


def _names_text(key: str, pair: Pair) -> bool:
    heading = _unmarked(key)
    return heading != "Hi" and is_about_text(heading, pair)  # `Hi` is a greeting


def _names_side(key: str, pair: Pair) -> bool:
    heading = _unmarked(key).lower()
    is_language = heading in pair.english.labels | pair.other.labels
    return is_language or heading in ("translation", "translations", "target", "tgt")


def _is_pair(value: Any, pair: Pair) -> bool:
    """Whether it is a record with a field for each side."""
    is_record = isinstance(value, tuple) and len(value) <= _USUAL_FIELDS
    return is_record and sum(_names_text(key, pair) for key, _ in value) > 1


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
    return shortest > len(lists) and (shortest > _USUAL_TRANSLATIONS or any(is_english))


def _translations(name: str, value: Any, key: str | None = None) -> Iterator[list[Any]]:
    """The pairs of {"Hello": "Namaste"}, however they are grouped, one for each translation."""
    if isinstance(value, tuple) and value:
        for inner_key, inner in value:
            yield from _translations(name, inner, inner_key)
    elif isinstance(value, list) and value:
        check_translations(name, sum(not isinstance(item, tuple) for item in value))
        for item in value:
            yield from _translations(name, item, key)
    elif key is not None:
        yield [key, value or None]


def _from_columns(name: str, columns: _Object) -> Iterator[_Object]:
    if len({len(column) for _, column in columns}) > 1:
        counts = (f"{_unmarked(key)[:60]} has {len(column)}" for key, column in columns[:10])
        raise JodiError(
            f"{name}: its lists differ in length ({', '.join(counts)}). Find the lost sentence."
        )
    for row in range(len(columns[0][1])):
        yield tuple(
            (key, column[row][1] if isinstance(column, tuple) else column[row])
            for key, column in columns
        )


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


def _one_pair_each(name: str, records: Iterable[Any], pair: Pair) -> Iterator[Any]:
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
                check_translations(name, len(items))
                choices.append([(key, item) for item in items])
            else:
                choices.append([(key, value)])
        if not inner or any(_names_text(choice[0][0], pair) for choice in choices):
            for at in range(max(map(len, choices))):
                yield tuple(choice[min(at, len(choice) - 1)] for choice in choices)
        yield from _one_pair_each(name, inner, pair)


def _is_plain(record: _Object) -> bool:
    """Most have text alone, or text beside one object named `translation`."""
    for key, value in record:
        is_translation = isinstance(value, tuple) and key.endswith("translation")
        if isinstance(value, list | tuple) and not is_translation:
            return False
    return True


def _fields(row: int, field: str, value: Any) -> Iterator[_Cell]:
    if isinstance(value, tuple | list):
        for key, inner in value if isinstance(value, tuple) else enumerate(value, 1):
            name = f"{field[:_LONGEST_FIELD]}.{key}" if field else str(key)
            if isinstance(inner, str):  # most are, and a call for each would double the time
                yield row, name, inner
            else:
                yield from _fields(row, name, inner)
    else:
        yield row, field, value if isinstance(value, str) else ""
