"""Each kind of corpus writes the keys that it always has, and every release's manifest opens."""

import json
from pathlib import Path

import pytest

from jodi import JodiError
from jodi.corpus.combine import combine
from jodi_formats.manifests.corpus import CorpusManifest, Terms

STORED = Path(__file__).parent
COUNTS = ["read", "kept", "rejected", "masked"]


def stored(folder):
    return json.loads((folder / "manifest.json").read_bytes())


def test_a_built_corpus_has_the_keys_of_the_last_release_in_order(sample_corpus):
    old, new = stored(STORED / "0.4.0/corpus"), stored(sample_corpus)
    assert list(new) == list(old)
    assert [list(origin) for origin in new["origins"].values()] == [["source", "use", *COUNTS]]


def test_a_derived_corpus_has_keys_of_its_own_and_reads_back(sample_corpus):
    manifest = combine([sample_corpus], Path("mix"))
    content = stored(Path("mix"))
    assert list(content)[6:] == [
        *("hash_split", *COUNTS, "review", "origins", "derived_from", "synthetic_from"),
        *("licence", "terms", "sources", "languages"),
    ]
    assert [list(origin) for origin in content["origins"].values()] == [["synthetic", *COUNTS]]
    assert CorpusManifest.read(Path("mix")) == manifest


def test_what_the_first_release_did_not_write_is_filled_in():
    manifest = CorpusManifest.read(STORED / "0.1.0/corpus")
    assert (manifest.rows_read, manifest.masked, manifest.stretches) == (146, 0, [])
    assert manifest.terms_of_rows() == [Terms(name="contributions", licence="unknown")]
    assert manifest.has_hash_split and not manifest.is_derived


@pytest.mark.parametrize("key", ["read", "origins", "languages"])
def test_a_missing_key_is_one_message(sample_corpus, key):
    content = stored(sample_corpus)
    del content[key]
    Path("manifest.json").write_text(json.dumps(content))
    with pytest.raises(JodiError, match="is damaged"):
        CorpusManifest.read(Path())
