import json
from pathlib import Path

import pytest

from jodi_formats.manifests.model import ExportedModelManifest, read_model_manifest
from jodi_formats.manifests.tokenizer import TokenizerManifest

STORED = Path(__file__).parent


def test_a_model_of_the_first_format_gets_what_later_ones_record():
    manifest = read_model_manifest(STORED / "0.1.0/model")
    assert (manifest.directions, manifest.tags) == (["kha-en"], ["en"])
    assert (manifest.length_ratios, manifest.max_words, manifest.hashes) == ({"kha-en": 1}, 30, {})
    assert (manifest.recipe.width, manifest.recipe.cell) == (32, "transformer")


@pytest.mark.parametrize("name", ["model", "export"])
def test_writing_a_manifest_again_keeps_every_key_in_its_place(name):
    folder = STORED / "0.4.0" / name
    manifest = read_model_manifest(folder)
    assert isinstance(manifest, ExportedModelManifest) == (name == "export")
    stored, written = json.loads((folder / "manifest.json").read_bytes()), manifest.as_json()
    del stored["format_version"]
    added = {key: written["recipe"].pop(key) for key in written["recipe"].keys() - stored["recipe"]}
    assert added.pop("effort") == 1 and not any(added.values())  # as such a model was trained
    assert [item for item in written.items() if item[0] in stored] == list(stored.items())
    tokenizer = json.loads((folder / "tokenizer/manifest.json").read_bytes())
    assert TokenizerManifest.read(folder / "tokenizer").as_json() == tokenizer
