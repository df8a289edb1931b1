import hashlib
import os
import time
from email.utils import formatdate
from pathlib import Path

import httpx2
import pytest

from jodi import JodiError
from jodi.sources.download.client import seconds_asked
from jodi_formats.manifests.download import DownloadManifest

PATH = "example.org/data/x.tsv"
SOURCE = {"type": "url", "url": f"https://{PATH}"}
BODY = "".join(f"Page {n}\tपन्ना {n}\n" for n in range(200)).encode()
NEWER = BODY.replace(b"Page", b"Leaf")
COPY = Path("raw/en-hi/x.tsv")


@pytest.fixture
def server(mirror):
    mirror.files[PATH] = BODY
    return mirror


def ranges(server):
    return [headers["Range"] for _, headers in server.requests]


def test_url_hash_and_licence_are_recorded(server, fetch, capsys):
    assert len(fetch(**SOURCE, licence="CC0")) == 200
    manifest = DownloadManifest.read(COPY.parent)
    assert manifest.licence == "CC0"
    assert manifest.files[0].url == SOURCE["url"]
    assert manifest.files[0].sha256 == hashlib.sha256(BODY).hexdigest()
    assert server.requests[0][1]["User-Agent"].startswith("jodi/")
    assert "kB" in capsys.readouterr().err


def test_without_a_mirror_the_address_itself_is_fetched(start_server, fetch, monkeypatch):
    monkeypatch.delenv("JODI_MIRROR")
    monkeypatch.setenv("HF_TOKEN", "secret")
    first, second = start_server(), start_server()
    first.faults["x.tsv"], second.files["y"] = [f"{second.url}/y"], BODY
    fetch(type="url", url=f"{first.url}/x.tsv")
    assert COPY.read_bytes() == BODY
    assert first.requests[0][1]["Authorization"] is None


def test_a_mirror_cannot_redirect_elsewhere(server, start_server, fetch):
    other = start_server()
    server.faults[PATH] = [f"{other.url}/x"]
    with pytest.raises(JodiError, match="outside"):
        fetch(**SOURCE)
    assert not other.requests


@pytest.mark.parametrize("fault", [503, 429, "stall", "cut"])
def test_a_passing_fault_is_retried(server, fetch, fault):
    server.faults[PATH] = [fault, fault]
    fetch(**SOURCE)
    assert COPY.read_bytes() == BODY


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that a retry would have slept."""
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, {"Retry-After": "300"}, 300),
        (503, {"Retry-After": "7"}, 7),
        (429, {"RateLimit": '"resolvers";r=0;t=240'}, 240),
        (429, {"RateLimit": '"api";r=0;t=55', "Retry-After": "80"}, 80),
        (503, {"RateLimit": '"api";r=499;t=55'}, 0),
        (429, {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        (429, {"Retry-After": "soon"}, 0),
        (429, {"Retry-After": "-5"}, 0),
    ],
)
def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(
    server, fetch, pauses, status, headers, seconds
):
    server.faults[PATH] = [(status, headers)]
    fetch(**SOURCE)
    assert sum(pauses) == seconds and COPY.read_bytes() == BODY


@pytest.mark.parametrize(
    "until", ["Wed, 21 Oct 2015 07:30:00 GMT", "Wednesday, 21-Oct-15 07:30:00 GMT"]
)
def test_a_date_to_come_back_is_read_by_the_servers_clock(until):
    headers = httpx2.Headers({"Retry-After": until, "Date": "Wed, 21 Oct 2015 07:28:00 GMT"})
    assert seconds_asked(headers) == 120


def test_a_pause_of_hours_ends_the_run_at_once(server, fetch, pauses):
    server.faults[PATH] = [(429, {"Retry-After": formatdate(time.time() + 7200, usegmt=True)})]
    with pytest.raises(JodiError, match="pause of 120 minutes"):
        fetch(**SOURCE)
    assert len(server.requests) == 1 and not pauses


@pytest.mark.parametrize("fault", [503, "stall", "cut"])
def test_a_lasting_fault_ends_after_bounded_retries(server, fetch, fault):
    server.faults[PATH] = [fault] * 9
    with pytest.raises(JodiError, match="after 3 attempts"):
        fetch(**SOURCE)
    assert len(server.requests) == 3
    assert not list(Path("raw").iterdir()) and not list(Path("cache").glob("*.whole"))


def test_a_404_is_not_retried(mirror, fetch):
    with pytest.raises(JodiError, match="404"):
        fetch(**SOURCE)
    assert len(mirror.requests) == 1


def interrupt(server, fetch):
    server.faults[PATH] = ["cut", 503, 503]
    with pytest.raises(JodiError):
        fetch(**SOURCE)


def test_the_next_run_resumes(server, fetch):
    interrupt(server, fetch)
    fetch(**SOURCE)
    assert ranges(server)[-1] == f"bytes={len(BODY) // 2}-"
    assert COPY.read_bytes() == BODY


@pytest.mark.parametrize("lacks", [None, "etags", "ranges"])
def test_two_versions_of_a_file_are_never_spliced(server, fetch, lacks):
    if lacks:
        setattr(server, lacks, False)
    interrupt(server, fetch)
    server.files[PATH] = NEWER
    fetch(**SOURCE)
    assert COPY.read_bytes() == NEWER


def test_a_range_past_the_end_starts_again(server, fetch):
    interrupt(server, fetch)
    next(Path("cache").glob("*.partial")).write_bytes(BODY * 2)
    fetch(**SOURCE)
    assert COPY.read_bytes() == BODY


def test_a_pinned_hash_is_enforced(server, fetch):
    with pytest.raises(JodiError, match=hashlib.sha256(BODY).hexdigest()):
        fetch(**SOURCE, sha256="a" * 64)
    assert not COPY.exists() and not list(Path("cache").iterdir())
    fetch(**SOURCE, sha256=hashlib.sha256(BODY).hexdigest().upper())
    for pin, message in (("a" * 64, "not the pinned"), ({"y.tsv": "a" * 64}, "names from x.tsv")):
        with pytest.raises(JodiError, match=message):
            fetch(**SOURCE, sha256=pin)
    assert COPY.read_bytes() == BODY


def test_only_a_refresh_brings_newer_data(server, fetch):
    fetch(**SOURCE)
    server.files[PATH] = NEWER
    for path in Path("cache").iterdir():
        os.utime(path, (0, 0))
    fetch(**SOURCE, licence="CC0")
    assert COPY.read_bytes() == BODY
    assert not list(Path("cache").iterdir())
    fetch(**SOURCE, refresh=1)
    assert COPY.read_bytes() == NEWER


@pytest.mark.parametrize("body", [b"<!DOCTYPE html><p>Log in", b"", None])
def test_a_failed_refresh_keeps_the_earlier_copy(server, fetch, body):
    fetch(**SOURCE)
    server.files = {} if body is None else {PATH: body}
    with pytest.raises(JodiError):
        fetch(**SOURCE, refresh=1)
    assert COPY.read_bytes() == BODY


def test_a_damaged_copy_is_replaced(server, fetch):
    fetch(**SOURCE)
    COPY.write_bytes(BODY[:100])
    fetch(**SOURCE)
    assert COPY.read_bytes() == BODY


def test_a_folder_as_mirror(fetch, monkeypatch):
    monkeypatch.setenv("JODI_MIRROR", "mirror")
    with pytest.raises(JodiError, match="not a folder"):
        fetch(**SOURCE)
    Path("mirror/example.org/a b").mkdir(parents=True)
    Path("mirror/example.org/a b/x.tsv").write_bytes(BODY)
    assert len(fetch(type="url", url="https://example.org/a%20b/x.tsv")) == 200
