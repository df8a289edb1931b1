"""Write the reference pages of the manual from the code. `make docs` runs this.

in:  the commands' help, the settings' descriptions, the API's docstrings, and the templates here
out: docs/commands.md, docs/parameters.md and docs/api.md
"""

import dataclasses
import inspect
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin

import jinja2
import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from jodi_formats.recipe import FIXED_BY_WEIGHTS, RECIPES, Recipe, choose_recipe

TEMPLATES = Path(__file__).parent
DOCS = TEMPLATES.parent


def render_pages() -> dict[Path, str]:
    """Return the text that each reference page should have."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {
        "find": resolve_name,
        "get_command": typer.main.get_command,
        "docstring": docstring,
        "source_code": inspect.getsource,
        "signature": signature,
        "usage": usage,
        "options_table": options_table,
        "settings_table": settings_table,
        "recipe_table": recipe_table,
        "recipes_table": recipes_table,
        "changes_with_a_base": changes_with_a_base,
    }
    return {
        DOCS / template.stem: environment.get_template(template.name).render()
        for template in sorted(TEMPLATES.glob("*.md.jinja"))
    }


def described(name: str, description: str | None) -> str:
    """Return the description. Stop if there is none, so that no page has a gap."""
    if not description:
        raise ValueError(f"{name} has no description. Give it one where it is declared.")
    return description


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table."""
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (header, *rows)]
    lines.insert(1, " | ".join("---" for _ in header))
    return "\n".join(f"| {line} |" for line in lines)


def as_yaml(value: object) -> str:
    """Show a value as a user would type it. An empty value gives an empty cell."""
    if value in (None, "", (), {}) or isinstance(value, BaseModel):
        return ""
    return f"`{str(value).lower()}`" if isinstance(value, bool) else f"`{value}`"


# The Python API


def docstring(thing: Any) -> str:
    """Return the docstring of a class or function, and not one that it inherits."""
    return inspect.cleandoc(described(thing.__name__, thing.__doc__))


def signature(name: str, function: Any) -> str:
    """Return how to call a function, with its types and without `self`."""
    declared = inspect.signature(function)
    parameters = [f"    {each},\n" for each in declared.parameters.values() if each.name != "self"]
    text = f"(\n{''.join(parameters)})"
    if declared.return_annotation is not None:
        text += f" -> {inspect.formatannotation(declared.return_annotation)}"
    return name + re.sub(r"(?:[a-z_]+\.)+(?=[A-Z])", "", text)  # os.PathLike becomes PathLike


# Commands


def usage(name: str, command: Any) -> str:
    """Return a command line with the command's arguments and its required options."""
    words = [name]
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            word = _parameter_name(parameter)
            words.append(word if parameter.required else f"[{word}]")
        elif parameter.required:
            words.append(f"{parameter.opts[0]} {parameter.name.upper()}")
    return " ".join([*words, "[OPTIONS]"])


def options_table(command: Any) -> str:
    """Return the table of a command's arguments and options."""
    rows = []
    for parameter in command.params:
        name = _parameter_name(parameter)
        meaning = described(f"{name} of {command.name}", parameter.help)
        if parameter.envvar:
            meaning += f" The variable `{parameter.envvar}` sets it too."
        if parameter.required:
            default = "required"
        elif isinstance(parameter.default, bool):
            default = "on" if parameter.default else "off"
        else:
            default = as_yaml(parameter.default)
        rows.append((f"`{name}`", default, meaning))
    return table(("Argument or option", "Default", "Meaning"), rows)


def _parameter_name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return " / ".join([*parameter.opts, *parameter.secondary_opts])
    return parameter.name.upper() if parameter.nargs == 1 else f"{parameter.name.upper()}..."


# Settings


def settings_table(settings: type[BaseModel], beyond: type[BaseModel] | None = None) -> str:
    """Return the table of a class's settings, without those that it shares with `beyond`."""
    shared = beyond.model_fields if beyond else {}
    rows = []
    for name, field in settings.model_fields.items():
        if name in shared and shared[name].description == field.description:
            continue
        meaning = described(f"{settings.__name__}.{name}", field.description)
        meaning += _choices(field.annotation) + _bounds(field)
        default = "required" if field.is_required() else as_yaml(field.default)
        default = default.replace(version("jodi"), "<version>")  # a release changes no page
        rows.append((f"`{field.alias or name}`", default, meaning))
    rows.sort(key=lambda row: row[1] != "required")
    if not rows:
        return "It has no settings of its own."
    return table(("Setting", "Default", "Meaning"), rows)


def _choices(annotation: Any) -> str:
    """Name the allowed values, if the type lists them or is a tuple of such values."""
    if get_origin(annotation) is tuple:
        annotation = get_args(annotation)[0]
    if get_origin(annotation) is not Literal:
        return ""
    return f" Choose from {', '.join(map(as_yaml, get_args(annotation)))}."


def _bounds(field: FieldInfo) -> str:
    bounds = []
    for constraint in field.metadata:
        for attribute, words in (("gt", "above"), ("ge", "at least"), ("le", "at most")):
            if hasattr(constraint, attribute):
                bounds.append(f"{words} {getattr(constraint, attribute)}")
    return f" It must be {' and '.join(bounds)}." if bounds else ""


def _recipe_fields() -> list[dataclasses.Field[Any]]:
    """Return the fields that a user can set. Jodi fills `automatic` in."""
    return [field for field in dataclasses.fields(Recipe) if field.name != "automatic"]


def _recipe_value(recipe: Recipe, name: str) -> str:
    return "by rule" if name in recipe.automatic else as_yaml(getattr(recipe, name))


def recipe_table() -> str:
    """Return the table of a recipe's settings."""
    default_recipe = choose_recipe("default", {})
    rows = []
    for field in _recipe_fields():
        meaning = described(f"Recipe.{field.name}", field.metadata.get("description"))
        default = _recipe_value(default_recipe, field.name)
        plain = as_yaml(field.default)
        rows.append((f"`{field.name}`", default, plain, meaning + _choices(field.type)))
    return table(("Setting", "Default recipe", "Plain value", "Meaning"), rows)


def recipes_table() -> str:
    """Return the table of the named recipes other than the default."""
    rows = []
    for name, settings in RECIPES.items():
        if name != "default":
            start = as_yaml(settings.get("like")) or "the plain values"
            changes = [
                f"{key} {as_yaml(value)}" for key, value in settings.items() if key != "like"
            ]
            rows.append((f"`{name}`", start, ", ".join(changes)))
    return table(("Recipe", "Starts from", "Sets"), rows)


def changes_with_a_base() -> str:
    """Return the table of what a `base` changes in the default recipe."""
    without, with_base = choose_recipe("default", {}), choose_recipe("default", {"base": "any"})
    rows = []
    for field in _recipe_fields():
        value = _recipe_value(with_base, field.name)
        # The base brings its own shape, so the settings of the shape do not apply.
        if field.name not in FIXED_BY_WEIGHTS and value != _recipe_value(without, field.name):
            rows.append((f"`{field.name}`", value))
    return table(("Setting", "With a base"), rows)


if __name__ == "__main__":
    for path, page in render_pages().items():
        path.write_text(page, encoding="utf-8")
