"""Turn dataclasses into JSON values and back, by their type annotations.

pydantic would do this, but the trainer has to run where it is not installed.
"""

from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

Record = TypeVar("Record")

_annotations = cache(get_type_hints)


def optional() -> Any:
    """Declare a field that is None by default, and is left out of the JSON while it is None."""
    return field(default=None, metadata={"optional": True})


def to_json(value: object) -> Any:
    """Return a value with each dataclass in it turned into a dictionary, in field order."""
    if is_dataclass(value):
        return {
            each.name: to_json(getattr(value, each.name))
            for each in fields(value)
            if getattr(value, each.name) is not None or "optional" not in each.metadata
        }
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    return value


def from_json(kind: type[Record], value: object) -> Record:
    """Build a dataclass from a JSON value. Raise TypeError if the value has another shape.

    A field that an earlier release did not write takes its default. Unknown keys are ignored.
    """
    return _convert(kind, value)


def _convert(annotation: Any, value: Any) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        others = [argument for argument in arguments if argument is not NoneType]
        return value if value is None or len(others) > 1 else _convert(others[0], value)
    if isinstance(annotation, type) and is_dataclass(annotation):
        _expect(dict, value)
        types = _annotations(annotation)
        given = [each.name for each in fields(annotation) if each.name in value]
        return annotation(**{name: _convert(types[name], value[name]) for name in given})
    if origin is dict:
        _expect(dict, value)
        return {key: _convert(arguments[1], item) for key, item in value.items()}
    if origin in (list, tuple):
        _expect(list, value)
        return origin(_convert(arguments[0], item) for item in value)
    if annotation is str:
        _expect(str, value)
    elif annotation in (int, float, bool):
        _expect(int | float, value)
    return value


def _expect(kind: Any, value: object) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{str(value)[:40]} is of the wrong type")
