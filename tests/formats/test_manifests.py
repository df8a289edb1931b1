import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

import pytest

from jodi_formats.errors import JodiError
from jodi_formats.manifests.base import Manifest
from jodi_formats.manifests.language import LanguageRow, Languages
from jodi_formats.manifests.records import optional


@dataclass(frozen=True, kw_only=True)
class Example(Manifest):
    kind: ClassVar[str] = "example"
    newest_format: ClassVar[int] = 2

    pairs: int
    languages: Languages = field(default_factory=dict)
    parent: LanguageRow | None = None
    note: str | None = optional()


def store(**content):
    Path("manifest.json").write_text(json.dumps({"kind": "jodi-example", **content}))


def test_a_manifest_comes_back_as_it_was_written():
    written = Example(pairs=3, languages={"hi": LanguageRow(code="hi", name="Hindi", script="x")})
    written.write(Path())
    assert Example.read(Path()) == written and Example.is_in(Path())
    keys = ["kind", "format_version", "pairs", "languages", "parent"]
    assert list(json.loads(Path("manifest.json").read_text())) == keys


def test_an_earlier_format_takes_defaults_and_may_have_other_keys():
    store(format_version=1, pairs=3, dropped=True)
    assert Example.read(Path()) == Example(pairs=3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"format_version": 3, "pairs": 3}, "Upgrade Jodi"),
        ({"format_version": 2, "pairs": 3, "kind": "jodi-model"}, "is not a Jodi example"),
        ({"format_version": 2}, "is damaged"),
        ({"format_version": 2, "pairs": "3"}, "is damaged"),
        ({"format_version": 2, "pairs": 3, "languages": {"hi": []}}, "is damaged"),
        ({"pairs": 3}, "is damaged"),
    ],
)
def test_what_cannot_be_read_is_named(content, message):
    store(**content)
    with pytest.raises(JodiError, match=message):
        Example.read(Path())
