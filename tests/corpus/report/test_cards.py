"""A built corpus's dataset card."""

from dataclasses import replace
from pathlib import Path

from ruamel.yaml import YAML

from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.text.languages import find_pair
from jodi_formats.manifests.corpus import SourceRecord
from jodi_formats.manifests.download import SourceFile
from support import numbered, part


def build_with_sources():
    sources = [
        SourceRecord(
            name="news",
            licence="CC BY-NC 4.0",
            citation="A paper. 2018.",
            files=[SourceFile(name="a")],
        ),
        SourceRecord(name="absent", licence="CC BY-ND 4.0", files=[]),
    ]
    parts = [replace(part(numbered(90), "news/a"), source="news"), part(numbered(9, 90), "<i>|x")]
    settings = CorpusSettings(contributions={"licence": "CC0", "credit": "The Monday group"})
    return build_corpus(parts, find_pair("en-hi"), settings, Path("out"), sources)


def test_the_card_has_licences_credit_and_citations():
    manifest = build_with_sources()
    card = Path("out/README.md").read_text()
    assert YAML(typ="safe").load(card.split("---\n")[1])["license"] == "cc-by-nc-4.0"
    for expected in (
        "most restrictive licence in this corpus is CC BY-NC 4.0: non-commercial",
        "| contributions | 9 | CC0 | The Monday group |",
        r"| &lt;i>\|x | 9 |",
        "- A paper. 2018.",
        manifest.version,
    ):
        assert expected in card
    assert "absent" not in card


def test_a_rebuild_writes_the_same_bytes_and_spares_a_users_readme():
    build_with_sources()
    first = {path: path.read_bytes() for path in Path("out").iterdir()}
    build_with_sources()
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == first
    Path("out/README.md").write_text("Mine")
    build_with_sources()
    assert Path("out/README.md").read_text() == "Mine"
    assert Path("out/dataset-card.md").read_bytes() == first[Path("out/README.md")]
