"""Typed settings that refuse unknown keys, and the params.yaml that holds them."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from jodi.config.layout import find_workspace
from jodi_formats.errors import JodiError

PARAMS = Path("params.yaml")
_SECTIONS = (
    "pairs", "sources", "local_sources", "romanised", "back_translated", "mixes",
    "tokenizers", "models", "languages", "downloads",
)  # fmt: skip


class Settings(BaseModel):
    """The base of every typed entry of params.yaml. It is frozen, and refuses an unknown key."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @classmethod
    def parse(cls, values: object, where: str) -> Self:
        """Check the values. `where` names their file and entry in the message for a mistake."""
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
        if problem["type"] == "literal_error":  # a list's index means nothing to the user
            name = re.sub(r"\.\d+$", "", key)
            return f"{name}: {problem['msg']}, not {problem['input']!r}"
        return f"{key}: {problem['msg']}".removeprefix(": ")


@cache  # one command reads params.yaml many times
def _parse_yaml(data: bytes) -> object:
    return YAML(typ="safe").load(data)


def read_yaml(path: Path) -> dict[str, Any]:
    """Read a file of named sections, with DVC's own parser so that both see the same values."""
    try:
        content = _parse_yaml(path.read_bytes())
    except YAMLError as error:
        raise JodiError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(content, dict):
        raise JodiError(f"{path} must hold named sections.")
    return dict(content)


def _workspace_params(workspace: Path) -> dict[str, Any]:
    """Read a workspace's params.yaml, and refuse a section that Jodi does not know."""
    path = Path(os.path.relpath(workspace / PARAMS))
    params = read_yaml(path) if path.exists() else {}
    for section in params:
        if section not in _SECTIONS:
            similar = get_close_matches(str(section).lower(), _SECTIONS, n=1)
            remedy = f"Did you mean {similar[0]}?" if similar else f"Use {', '.join(_SECTIONS)}."
            raise JodiError(f"{path} has no section {section}. {remedy}")
    return params


def _params_outside_a_workspace() -> dict[str, Any]:
    """Read the sections that look like Jodi's, since the file may be another program's."""
    try:
        params = read_yaml(PARAMS)
    except (JodiError, OSError):
        return {}
    return {
        name: section
        for name, section in params.items()
        if isinstance(section, dict) and all(map(_is_entry, section.values()))
    }


def _is_entry(value: object) -> bool:
    """Tell whether a value holds settings. A bare name counts, as an entry with none."""
    return not value or isinstance(value, dict)


def read_section(name: str) -> dict[str, Any]:
    """Return a section of params.yaml: the surrounding workspace's, or the current folder's."""
    workspace = find_workspace(Path.cwd())
    params = _workspace_params(workspace) if workspace else _params_outside_a_workspace()
    section = params.get(name) or {}
    if not isinstance(section, dict):
        raise JodiError(f"{PARAMS}: {name} must hold `name: value` entries.")
    return section


def read_entry(section: str, name: str) -> dict[str, Any]:
    """Return a copy of one entry's settings, such as those of `en-hi` under `models`."""
    entries = read_section(section)
    if name not in entries or not _is_entry(entries[name]):
        raise JodiError(f"{PARAMS} needs an entry `{name}: {{...}}` under `{section}`.")
    return dict(entries[name] or {})
