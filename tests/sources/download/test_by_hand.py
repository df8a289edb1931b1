"""A site refuses Jodi, and the user does what the message says."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from jodi import JodiError
from jodi.graph.stages import corpus, download
from jodi_formats.manifests.corpus import CorpusManifest
from support import lines, numbered

FILES = {f"example.org/{n}/x.tsv": lines(numbered(20, 20 * n)).encode() for n in range(3)}
URLS = [f"https://{path}" for path in FILES]


def declare(**changes):
    source = {"pair": "en-hi", "type": "url", "url": URLS, "licence": "CC0", "credit": "A club"}
    params = {"pairs": {"en-hi": {}}, "sources": {"club": source | changes}}
    Path("params.yaml").write_text(json.dumps(params))


def asked_for():
    """Where the message says to save each address."""
    with pytest.raises(JodiError, match="without this source, delete the entry club") as refusal:
        download.run("club")
    found = re.findall(r"https://(\S+)\s+as (\S+)", str(refusal.value))
    return {address: Path(place) for address, place in found}


@pytest.fixture
def site(mirror):
    """It serves the second file, and refuses the others."""
    first, _, last = FILES
    mirror.files, mirror.faults = FILES, {first: [403] * 9, last: [406] * 9}
    declare()
    return mirror


def test_one_message_lists_every_refused_file_and_the_copies_need_no_other_step(site):
    places = asked_for()
    assert list(places) == list(site.faults) and len(site.requests) == 3
    for address, place in places.items():
        place.write_bytes(FILES[address])
    download.run("club")
    Path("corpora/contributions/en-hi").mkdir(parents=True)
    corpus.run("en-hi")
    manifest = CorpusManifest.read(Path("corpora/en-hi"))
    (source,) = manifest.sources
    assert (manifest.rows_read, source.licence, source.credit) == (60, "CC0", "A club")
    assert [file.url for file in source.files] == URLS
    assert [file.by_hand for file in source.files] == [True, False, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"<html>Forbidden", "a web page"), (b"", "nothing"), (b"Go\tja\n", "not the pinned")],
)
def test_a_copy_is_checked_like_a_download_and_never_deleted(site, content, message):
    address, body = next(iter(FILES.items()))
    declare(url=URLS[0], sha256=hashlib.sha256(body).hexdigest())
    place = asked_for()[address]
    place.write_bytes(content)
    with pytest.raises(JodiError, match=f"{place} .*{message}"):
        download.run("club")
    assert place.read_bytes() == content and not Path("corpora/raw/en-hi/club").exists()


@pytest.mark.parametrize("change", [{"refresh": 1}, {"url": URLS[2]}])
def test_an_old_copy_does_not_pass_for_a_new_request(site, change):
    declare(url=URLS[0])
    ((address, place),) = asked_for().items()
    place.write_bytes(FILES[address])
    download.run("club")
    declare(**{"url": URLS[0], **change})
    assert not any(place.exists() for place in asked_for().values())


@pytest.mark.parametrize("status", [403, 406])
def test_a_refused_optional_file_is_not_taken_for_a_missing_one(mirror, fetch, status):
    mirror.faults["www.manythings.org/anki/hin-eng.zip"] = [status]
    with pytest.raises(JodiError, match=r"as corpora/raw/by-hand/\S+/hin-eng\.zip"):
        fetch(type="manythings")
