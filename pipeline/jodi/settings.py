"""Typed settings that refuse unknown keys, and the params.yaml that holds them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from jodi_trainer.errors import JodiError

PARAMS = Path("params.yaml")


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @classmethod
    def parse(cls, values: object, where: str) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problems = "; ".join(cls._describe(problem) for problem in error.errors())
            raise JodiError(f"{where}: {problems}.") from None

    @classmethod
    def _describe(cls, problem: Mapping[str, Any]) -> str:
        key = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            return f"there is no setting {key} (choose from {', '.join(cls.model_fields)})"
        return f"{key}: {problem['msg']}".removeprefix(": ")


@cache
def _parse_yaml(data: bytes) -> object:
    return YAML(typ="safe").load(data)


def read_yaml(path: Path) -> dict[str, Any]:
    """Read with DVC's own parser, so that both see the same values."""
    try:
        content = _parse_yaml(path.read_bytes())
    except YAMLError as error:
        raise JodiError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(content, dict):
        raise JodiError(f"{path} must hold named sections.")
    return dict(content)


def read_section(name: str) -> dict[str, Any]:
    """A section of the current folder's params.yaml; empty if there is none."""
    section = (read_yaml(PARAMS).get(name) if PARAMS.exists() else None) or {}
    if not isinstance(section, dict):
        raise JodiError(f"{PARAMS}: {name} must hold `name: value` entries.")
    return section


def read_entry(section: str, name: str) -> dict[str, Any]:
    entries = read_section(section)
    if name not in entries or not isinstance(entries[name] or {}, dict):
        raise JodiError(f"{PARAMS} needs an entry `{name}: {{...}}` under `{section}`.")
    return dict(entries[name] or {})
