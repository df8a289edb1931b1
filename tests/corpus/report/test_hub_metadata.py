"""A card's metadata follows the hub's rules, and shows a non-commercial part."""

import re
from pathlib import Path

import pytest
from huggingface_hub import DatasetCard
from hypothesis import given
from hypothesis import strategies as st

from jodi.corpus.build import build_corpus
from jodi.corpus.combine import combine
from jodi.corpus.report.hub_metadata import hub_metadata
from jodi.corpus.report.licences import describe_licence, weigh_licences
from jodi.corpus.settings import CorpusSettings
from jodi.export.corpus import export_corpus
from jodi.papers.draw import draw_corpus
from jodi.papers.settings import Experiment
from jodi.text.languages import Language, find_pair
from jodi_formats.manifests.corpus import Terms
from support import language, numbered, part

OLD_CORPUS = Path(__file__).with_name("0.4.0") / "corpus"  # CC BY-NC 4.0 beside unknown terms
NON_COMMERCIAL = [
    *("CC BY-NC 4.0", "cc_by_nc_4.0", "CCBYNC4.0", "CC BY-NC-ND 4.0", "CC-BY-NC-SA 2.5"),
    *("https://creativecommons.org/licenses/by-nc/4.0/", "Attribution-NonCommercial"),
    *("for RESEARCH purpose only", "Not for commercial use", "MIT; commercial use prohibited"),
    *("unknown, but non-commercial", "TED's usage policy", "Free for non-profit use"),
]
OTHERS = ["unknown", "Ask us: #1", "CC0", "CC BY 2.0 FR", "CC BY-SA 3.0", "CC BY-ND 4.0", "MIT"]


def weigh(licences):
    return weigh_licences([Terms(name=f"s{n}", licence=text) for n, text in enumerate(licences)])


def metadata(licences, other=None):
    lines = hub_metadata([language("en"), other or language("hi")], weigh(licences))
    return DatasetCard(f"---\n{lines}\n---\n").data.to_dict()


@pytest.mark.parametrize(
    ("row", "codes", "tags"),
    [
        ({"code": "hi", "iso3": "hin"}, ["en", "hi"], None),
        ({"code": "kha"}, ["en", "kha"], None),
        ({"code": "hinglish"}, ["en", "hi"], ["en", "hi-Latn"]),
        ({"code": "mizo", "iso3": "lus"}, ["en", "lus"], None),
        ({"code": "tanglish"}, ["en", "und"], None),
        ({"code": "no"}, ["en", "no"], None),  # which YAML would read as false
    ],
)
def test_languages_are_iso_codes(row, codes, tags):
    found = metadata(["CC0"], Language(name="Any", script="Latin", **row))
    assert (found["language"], found.get("language_bcp47")) == (codes, tags)


@pytest.mark.parametrize(
    ("licences", "licence", "name"),
    [
        (["CC0"], "cc0-1.0", None),
        (["CC BY-SA 3.0", "Apache-2.0"], "cc-by-sa-3.0", None),
        (["CC BY-NC 4.0", "cc-by-nc-4.0", "MIT"], "cc-by-nc-4.0", None),
        (["unknown"], "unknown", None),
        (["CC BY-ND 3.0"], "other", "cc-by-nd-3.0"),
        (["CC BY 2.0 FR"], "other", "cc-by-2.0-fr"),
        (["CC BY-SA 3.0", "GPL-2.0"], "other", "cc-by-sa-3.0-and-other-terms"),
        (["MIT", "unknown"], "other", "mit-and-other-terms"),
        (["CC BY-NC 4.0", "unknown"], "other", "non-commercial-cc-by-nc-4.0-and-other-terms"),
        (["CC BY-NC 4.0", "CC BY-ND 4.0"], "other", "non-commercial-cc-by-nd-4.0-and-other-terms"),
    ],
)
def test_the_licence_is_an_id_or_has_a_name(licences, licence, name):
    found = metadata(licences)
    assert (found["license"], found.get("license_name")) == (licence, name)


@pytest.mark.parametrize("restricted", NON_COMMERCIAL)
@given(others=st.lists(st.sampled_from(OTHERS), max_size=3))
def test_a_non_commercial_part_always_shows(restricted, others):
    found = metadata([restricted, *others])
    if found["license"] == "other":
        assert re.fullmatch(r"[a-z0-9.-]*non-commercial[a-z0-9.-]*", found["license_name"])
    else:
        assert found["license"].startswith("cc-by-nc-")
    sentences = describe_licence(weigh([restricted, *others]))
    assert "The text of s0 is for non-commercial use only." in sentences


def test_no_other_licence_passes_for_non_commercial():
    assert not weigh([*OTHERS, "Licence: Apache-2.0, by Acme Inc"]).non_commercial


def test_an_old_corpus_shows_it_in_a_mix_and_in_the_exports_of_both():
    combine([OLD_CORPUS], Path("mix"))
    export_corpus(OLD_CORPUS, Path("direct"), "hub")
    export_corpus(Path("mix"), Path("mixed"), "hub")
    for folder in ("mix", "direct", "mixed"):
        card = DatasetCard.load(Path(folder, "README.md"))
        assert (card.data.language, card.data.license) == (["en", "hi"], "other")
        assert card.data.license_name.startswith("non-commercial-cc-by-nc-4.0")
        assert "The text of news is for non-commercial use only." in card.text


@pytest.mark.parametrize("random_split", [False, True])
def test_a_papers_corpus_keeps_the_licence_of_contributed_files(random_split):
    settings = CorpusSettings(contributions={"licence": "CC BY-NC 4.0"})
    build_corpus([part(numbered(40), "contributions/a")], find_pair("en-hi"), settings, Path("all"))
    experiment = Experiment(
        paper="A paper",
        pair="en-hi",
        direction="en-hi",
        pairs=30,
        split="80/20",
        random_split=random_split,
    )
    draw_corpus(experiment, Path("all"), Path("drawn"))
    export_corpus(Path("drawn"), Path("out"), "hub")
    assert DatasetCard.load(Path("out/README.md")).data.license == "cc-by-nc-4.0"
