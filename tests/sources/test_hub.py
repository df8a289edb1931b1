"""Data sets on the hub, and IIT Bombay's."""

import io
import json

import polars as pl


def parquet(english, hindi):
    content = io.BytesIO()
    pl.DataFrame({"translation": [{"en": english, "hi": hindi}]}).write_parquet(content)
    return content.getvalue()


def test_iitb_brings_its_own_validation_and_test_sets(mirror, fetch):
    base = "huggingface.co/datasets/cfilt/iitb-english-hindi/resolve"
    for split in ("train", "validation", "test"):
        path = (
            f"{base}/321516f50bdcc1214fa75164c545478976ed84bd/data/{split}-00000-of-00001.parquet"
        )
        mirror.files[path] = parquet(split, "भाग")
    uses = {english: use for english, _, use, _ in fetch(type="iitb")}
    assert uses == {"train": "split", "validation": "validation", "test": "test"}


def test_hub_files_by_pattern(mirror, fetch, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "secret")
    names = ["hi/a/0.parquet", "hi/b/0.parquet", "te/0.parquet"]
    listing = json.dumps({"siblings": [{"rfilename": name} for name in names]})
    mirror.files["huggingface.co/api/datasets/o/d/revision/main"] = listing.encode()
    for name in names:
        mirror.files[f"huggingface.co/datasets/o/d/resolve/main/{name}"] = parquet(name, "भाग")
    assert [row[0] for row in fetch(type="hub", dataset="o/d", files=["hi/*"])] == names[:2]
    assert not any(headers["Authorization"] for _, headers in mirror.requests)
