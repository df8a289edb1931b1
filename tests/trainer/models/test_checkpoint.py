import shutil
from pathlib import Path

import pytest

from jodi import JodiError
from jodi.models.evaluate.evaluation import evaluate
from jodi_trainer.models.checkpoint import load_checkpoint


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("manifest.json", b'"format_version": ', b'"format_version": 9', "Upgrade Jodi"),
        ("tokenizer/manifest.json", b'"version": "', b'"version": "0', "not the tokenizer"),
        ("model.safetensors", b"embedding", b"", "damaged"),
    ],
)
def test_a_model_that_cannot_be_trusted_is_refused(sample_model, file, old, new, message):
    shutil.copytree(sample_model, "m")
    Path("m", file).write_bytes(Path("m", file).read_bytes().replace(old, new))
    with pytest.raises(JodiError, match=message):
        load_checkpoint(Path("m"))


@pytest.mark.parametrize("file", ["model.safetensors", "seen.safetensors"])
def test_one_changed_bit_is_found(sample_model, sample_corpus, file):
    shutil.copytree(sample_model, "m")
    content = bytearray(Path("m", file).read_bytes())
    content[-20] ^= 1
    Path("m", file).write_bytes(content)
    with pytest.raises(JodiError, match=f"{file} is damaged"):
        evaluate(Path("m"), sample_corpus)
