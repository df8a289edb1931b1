"""OPUS, on a mirror over loopback."""

import json
import zipfile
from pathlib import Path

import pytest

from jodi import JodiError
from support import zipped

OPUS = "object.pouta.csc.fi/OPUS-Books/v2/moses/en-hi.txt.zip"
API = "opus.nlpl.eu/opusapi"
BOOKS = {"type": "opus", "corpus": "Books", "version": "v2"}
GO = ("Go.", "जाओ।", "split", None)
MOSES = zipped(
    {"README": "Hi", "B.en-hi.hi": "जाओ।\n", "B.en-hi.en": "Go.\n", "B.en-hi.ids": "1"},
    zipfile.ZIP_STORED,
)  # so that a test can damage its text


def api_row(**changes):
    row = {"corpus": "Books", "source": "en", "target": "hi", "preprocessing": "moses"}
    return {**row, "latest": "True", "version": "v2", "size": "", **changes}


def test_a_pinned_opus_version_needs_no_api_and_names_the_sides(mirror, fetch):
    mirror.files[OPUS], mirror.faults[API] = MOSES, [503] * 9
    assert fetch(**BOOKS) == [GO]
    assert [path for path, _ in mirror.requests] == [OPUS]


def test_opus_sorts_the_language_codes(mirror, fetch):
    Path("params.yaml").write_text("languages: {bn: {name: Bengali, script: Bengali}}")
    mirror.files[OPUS.replace("en-hi", "bn-en")] = zipped({"B.bn": "যাও\n", "B.en": "Go\n"})
    assert fetch(**BOOKS, pair="en-bn") == [("Go", "যাও", "split", None)]


def test_a_versioned_file_resumes_without_a_validator(mirror, fetch):
    mirror.files[OPUS], mirror.faults[OPUS], mirror.etags = MOSES, ["cut"], False
    assert fetch(**BOOKS) == [GO]
    assert mirror.requests[1][1]["Range"] == f"bytes={len(MOSES) // 2}-"


def test_opus_latest_picks_the_right_row(mirror, fetch):
    others = [{"latest": "False"}, {"target": ""}, {"target": "hif"}, {"preprocessing": "xml"}]
    rows = [*(api_row(version="v9", **other) for other in others), api_row()]
    mirror.files = {OPUS: MOSES, API: json.dumps({"corpora": rows}).encode()}
    assert fetch(**{**BOOKS, "version": "latest"}) == [GO]
    assert "preprocessing=moses" in mirror.requests[0][0]


@pytest.mark.parametrize(
    ("answer", "faults", "message"),
    [
        (b"", [503] * 9, "after 3 attempts"),
        (b'{"corpora": []}', [], "lists none"),
        (b"<html>Help</html>", [], "did not answer with JSON"),
    ],
)
def test_opus_latest_fails_clearly(mirror, fetch, answer, faults, message):
    mirror.files, mirror.faults = {OPUS: MOSES, API: answer}, {API: faults}
    with pytest.raises(JodiError, match=f"{message}.*Pin a `version`"):
        fetch(**{**BOOKS, "version": "latest"})
    assert len(mirror.requests) <= 3


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"\n<html><body>Not found</body></html>", "a web page"),
        (MOSES[:-30], "not a whole .zip"),
        (MOSES.replace(b"Go.", b"No."), "not a whole .zip"),
        (zipped({"a.en": "", "a.hi": "", "b.hi": ""}), "ending in .hi, but has 2"),
        (zipped({"a.en": ""}), "ending in .hi, but has 0"),
    ],
    ids=["page", "cut", "corrupt", "two", "none"],
)
def test_a_bad_zip_is_refused_and_not_cached(mirror, fetch, body, message):
    mirror.files[OPUS] = body
    with pytest.raises(JodiError, match=message):
        fetch(**BOOKS)
    assert not [*Path("cache").iterdir(), *Path("raw").iterdir()]
    mirror.files[OPUS] = MOSES
    assert fetch(**BOOKS) == [GO]
