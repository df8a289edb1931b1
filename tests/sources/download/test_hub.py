"""The user's own settings for the Hugging Face hub."""

import json
import sys
from pathlib import Path

import pytest
from huggingface_hub import constants

from jodi import JodiError
from jodi_formats.manifests.download import DownloadManifest
from support import run

FILE = "datasets/o/d/resolve/main/x.tsv"
SOURCE = {"type": "hub", "dataset": "o/d", "files": ["x.tsv"]}
BODY = "Go.\tजाओ।\n".encode()


@pytest.fixture
def hub(start_server, monkeypatch):
    """A hub on loopback, and a user who has logged in. The library reads both at import."""
    server = start_server()
    server.files[FILE] = BODY
    Path("token").write_text("hf_stored\n")
    for name in ("JODI_MIRROR", "HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", "token")
    monkeypatch.setattr(constants, "HF_STORED_TOKENS_PATH", "stored_tokens")
    return server


def tokens(server):
    return [headers["Authorization"] for _, headers in server.requests]


def test_the_stage_asks_hf_endpoint_with_the_stored_token_and_for_nothing_else(hub):
    listing = "api/datasets/o/d/revision/main"
    hub.files[listing] = json.dumps({"siblings": [{"rfilename": "x.tsv"}]}).encode()
    params = {"sources": {"s": {**SOURCE, "pair": "en-hi", "files": ["*.tsv"]}}}
    Path("params.yaml").write_text(json.dumps(params))
    stage = "from jodi.graph.stages import download; download.run('s')"
    run(sys.executable, "-c", stage, HF_ENDPOINT=f"{hub.url}/", HF_HOME=Path.cwd())
    assert [path for path, _ in hub.requests] == [listing, FILE]
    assert tokens(hub) == ["Bearer hf_stored"] * 2
    (file,) = DownloadManifest.read(Path("corpora/raw/en-hi/s")).files
    assert file.url == f"https://huggingface.co/{FILE}"


def test_hf_token_comes_before_the_stored_one_and_serves_a_plain_address(hub, fetch, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_given")
    assert fetch(type="url", url=f"https://huggingface.co/{FILE}")
    assert tokens(hub) == ["Bearer hf_given"]


def test_the_token_reaches_no_other_host(hub, start_server, fetch):
    store = start_server()
    hub.faults[FILE], store.files["x.tsv"] = [f"{store.url}/x.tsv"], BODY
    assert fetch(**SOURCE) == fetch(type="url", url=f"{store.url}/x.tsv")
    assert (tokens(hub), tokens(store)) == (["Bearer hf_stored"], [None, None])


def test_a_mirror_comes_before_the_hub(hub, start_server, fetch, monkeypatch):
    mirror = start_server()
    monkeypatch.setenv("JODI_MIRROR", mirror.url)
    mirror.files[f"huggingface.co/{FILE}"] = BODY
    assert fetch(**SOURCE)
    assert (tokens(hub), tokens(mirror)) == ([], [None])


@pytest.mark.parametrize("status", [401, 403])
def test_a_gated_set_names_the_login(hub, fetch, status):
    hub.faults[FILE] = [status]
    with pytest.raises(JodiError, match=r"(?s)browser.*hf auth login") as refusal:
        fetch(**SOURCE)
    assert "hf_stored" not in str(refusal.value)


def test_a_bad_token_or_endpoint_is_named(hub, fetch, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "“hf_pasted”")
    with pytest.raises(JodiError, match=r"token .* not ASCII"):
        fetch(**SOURCE)
    monkeypatch.setattr(constants, "ENDPOINT", hub.url.removeprefix("http://"))
    with pytest.raises(JodiError, match=r"HF_ENDPOINT .* must start with"):
        fetch(**SOURCE)
