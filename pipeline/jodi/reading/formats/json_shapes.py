"""Find the rows of a JSON document, in the shapes that people and their tools write.

The document is as `json_records` parses it: a JSON object is a tuple of (key, value), a JSON array
is a list, and every string starts with its line number and `MARK`.
"""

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
    """Yield each value of a parsed document, with the row and the field that it belongs to."""
    for row, record in enumerate(_one_pair_each(name, _records(name, root, pair), pair)):
        yield from _fields(row, "", record)


def _records(name: str, root: Any, pair: Pair) -> Iterable[Any]:
    """Tell the document's shape, and return its records."""
    if not isinstance(root, tuple):  # [{...}, ...], or JSON Lines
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
    """Return the pairs that stand outside the wrapper's lists, and warn of what else does."""
    beside = [(key, value) for key, value in wrapper if not _lists_records(value)]
    skipped = [_unmarked(key)[:60] for key, value in beside if not _is_pair(value, pair)]
    if skipped:
        _log.warning(f"{name}: beside its records, {', '.join(skipped[:10])} was skipped.")
    return [value for _, value in beside if _is_pair(value, pair)]


def _names_text(key: str, pair: Pair) -> bool:
    """Tell whether a key is one that a sentence stands under, such as `en` or `source`."""
    heading = _unmarked(key)
    return heading != "Hi" and is_about_text(heading, pair)  # `Hi` is a greeting


def _names_side(key: str, pair: Pair) -> bool:
    """Tell whether a key is one that several translations may stand under."""
    heading = _unmarked(key).lower()
    is_language = heading in pair.english.labels | pair.other.labels
    return is_language or heading in ("translation", "translations", "target", "tgt")


def _is_pair(value: Any, pair: Pair) -> bool:
    """Tell whether a value is a record with a field for each side."""
    is_record = isinstance(value, tuple) and len(value) <= _USUAL_FIELDS
    return is_record and sum(_names_text(key, pair) for key, _ in value) > 1


def _is_glossary(items: list[Any], pair: Pair) -> bool:
    """Tell whether the items are objects whose keys are sentences, and not the names of fields."""
    sample = items[:_SAMPLE]
    if not all(isinstance(item, tuple) for item in sample):
        return False
    keys = [_unmarked(key) for members in sample for key, _ in members[:MOST_COLUMNS]]
    # The names of fields repeat from one object to the next.
    if len(sample) > 1 and 2 * len(set(keys)) <= len(keys):
        return False
    return "translation" not in keys and not any(_is_pair(item, pair) for item in sample)


def _are_columns(lists: _Object, pair: Pair) -> bool:
    """Tell whether each list is a column, and not the few translations of its key."""
    if len(lists) < 2:
        return False
    if _is_pair(lists, pair) or isinstance(lists[0][1], tuple):
        return True
    shortest = min(len(items) for _, items in lists)
    if shortest <= len(lists):
        return False
    if shortest > _USUAL_TRANSLATIONS:
        return True
    # Translations of English keys would not be in English.
    for _, items in lists[:MOST_COLUMNS]:
        if share_in([str(item) for item in items[:_SAMPLE]], pair.english, pair) > 0.5:
            return True
    return False


def _translations(name: str, value: Any, key: str | None = None) -> Iterator[list[Any]]:
    """Yield the pairs of {"Hello": "Namaste"}, however grouped, one for each translation."""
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
    """Yield a record for each row of columns that are stored one after the other."""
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
    """Tell whether a value is a list, or an object with row numbers for keys."""
    if isinstance(value, tuple):
        return bool(value) and all(_unmarked(key).isdecimal() for key, _ in value)
    return isinstance(value, list)


def _listed_records(node: _Object) -> Iterator[Any]:
    """Yield the objects and lists that stand in a list anywhere within this object."""
    for _, value in node:
        if isinstance(value, tuple):
            yield from _listed_records(value)
        elif isinstance(value, list):
            yield from (item for item in value if isinstance(item, list | tuple))


def _lists_records(value: Any) -> bool:
    return next(_listed_records((("", value),)), None) is not None


def _one_pair_each(name: str, records: Iterable[Any], pair: Pair) -> Iterator[Any]:
    """Yield records that hold one pair each.

    A record may hold several translations, or more records, such as a word's examples.
    """
    for record in records:
        if not isinstance(record, tuple) or _is_plain(record):
            yield record
            continue
        fields, nested = _take_apart(name, record, pair)
        if not nested or any(_names_text(key, pair) for key, _ in fields):
            # A field with fewer values than another repeats its last.
            for index in range(max(len(values) for _, values in fields)):
                yield tuple((key, values[min(index, len(values) - 1)]) for key, values in fields)
        yield from _one_pair_each(name, nested, pair)


def _take_apart(
    name: str, record: _Object, pair: Pair
) -> tuple[list[tuple[str, list[Any]]], list[Any]]:
    """Return a record's fields, each with one value or more, and the records nested in it."""
    fields = []
    nested = []
    # Where both sides are lists, they may be one pair's words.
    has_sentence = any(isinstance(value, str) and _names_text(key, pair) for key, value in record)
    for key, value in record:
        items = value if isinstance(value, list) and value else [value]
        may_nest = isinstance(value, list) or _is_pair(record, pair)
        if may_nest and all(_is_pair(item, pair) for item in items):
            nested += items
        elif has_sentence and _names_side(key, pair) and all(isinstance(x, str) for x in items):
            check_translations(name, len(items))
            fields.append((key, items))
        else:
            fields.append((key, [value]))
    return fields, nested


def _is_plain(record: _Object) -> bool:
    """Tell whether a record nests nothing but an object named `translation`, as most do."""
    for key, value in record:
        is_translation = isinstance(value, tuple) and key.endswith("translation")
        if isinstance(value, list | tuple) and not is_translation:
            return False
    return True


def _fields(row: int, field: str, value: Any) -> Iterator[_Cell]:
    """Yield the values of a record. A nested field gets a name such as `translation.en`."""
    if isinstance(value, tuple | list):
        members = value if isinstance(value, tuple) else enumerate(value, 1)
        for key, inner in members:
            name = f"{field[:_LONGEST_FIELD]}.{key}" if field else str(key)
            if isinstance(inner, str):  # most are, and a call for each would double the time
                yield row, name, inner
            else:
                yield from _fields(row, name, inner)
    elif value is True and _unmarked(field) == "synthetic":  # a mark, as Jodi exports it
        yield row, field, "true"
    else:
        yield row, field, value if isinstance(value, str) else ""
