"""The reference pages say what the code says, and leave nothing out."""

import re
import runpy

import pytest
import typer
from pydantic import Field

import jodi
from jodi.config import settings
from support import ROOT

GENERATOR = runpy.run_path(str(ROOT / "docs/reference/generate.py"))


@pytest.fixture(scope="module")
def pages():
    """Rendering fails if a setting, an option or a name of the API has no description."""
    return {path.name: text for path, text in GENERATOR["render_pages"]().items()}


def test_the_pages_are_up_to_date(pages):
    assert sorted(pages) == ["api.md", "commands.md", "parameters.md"]
    for name, text in pages.items():
        assert (ROOT / "docs" / name).read_text() == text, f"Run `make docs` to rewrite {name}."


def subclasses(parent):
    for child in parent.__subclasses__():
        yield child
        yield from subclasses(child)


def test_every_section_and_setting_is_listed(pages):
    for section in settings._SECTIONS:
        assert f"\n## `{section}`\n" in pages["parameters.md"]
    classes = [
        each for each in subclasses(settings.Settings) if each.__module__.startswith("jodi.")
    ]
    assert len(classes) > 10
    for each in classes:
        for name, field in each.model_fields.items():
            assert field.description in pages["parameters.md"], f"{each.__name__}.{name}"


def test_every_variable_and_public_name_is_listed(pages):
    files = [*ROOT.glob("pipeline/**/*.py"), *ROOT.glob("trainer/**/*.py")]
    variables = set(re.findall(r"\bJODI_[A-Z_]+", "".join(path.read_text() for path in files)))
    assert variables == set(re.findall(r"\| `(JODI_[A-Z_]+)`", pages["parameters.md"]))
    for name in jodi.__all__:
        assert f"## `jodi.{name}`" in pages["api.md"]


def test_a_setting_without_a_description_is_refused():
    class Example(settings.Settings):
        size: int = Field(1, description="The size.")
        colour: str = "red"

    with pytest.raises(ValueError, match=r"Example\.colour has no description"):
        GENERATOR["settings_table"](Example)


def test_an_option_without_help_is_refused():
    app = typer.Typer(add_completion=False)

    @app.command()
    def paint(colour: str = "red"):
        """Paint it."""

    with pytest.raises(ValueError, match="--colour of paint has no description"):
        GENERATOR["options_table"](typer.main.get_command(app))
