"""The API of the real command on loopback, with a published client."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from libretranslatepy import LibreTranslateAPI

import jodi
from support import sample_pairs

KHASI, ENGLISH = "Ym don um ha ka ïing.", "There is no water in the house."
ASKED = {"q": KHASI, "source": "kha", "target": "en"}
CODES = " ".join(f"a{n},{n + 1};{n + 2}" for n in range(2000))[:19_000]
SENTENCES = [f"We saw {n} old men and their dogs in the town." for n in range(400)]


def test_a_libretranslate_client_works(url):
    client = LibreTranslateAPI(url)
    assert client.translate(KHASI, "kha", "en") == client.translate(KHASI, "auto", "en") == ENGLISH
    assert {"code": "en", "name": "English", "targets": ["kha", "hi"]} in client.languages()


def test_json_with_a_list_and_alternatives(post):
    asked = {**ASKED, "q": [KHASI, ""], "source": "auto", "alternatives": 2, "api_key": ""}
    answer = post("/translate", json=asked).json()
    assert answer["translatedText"] == [ENGLISH, ""]
    assert len({ENGLISH, *answer["alternatives"][0]}) == 3
    assert answer["detectedLanguage"][0] == {"language": "kha", "confidence": 100}
    parts = {name: (None, value) for name, value in ASKED.items()}
    assert post("/translate", files=parts).json() == {"translatedText": ENGLISH}


def test_twenty_clients_get_what_one_does(url, sample_model):
    sentences = [english for english, _ in sample_pairs("en-hi")[:60]]

    def ask(sentence):
        return LibreTranslateAPI(url).translate(sentence, "en", "hi")

    with ThreadPoolExecutor(20) as clients:
        together = list(clients.map(ask, sentences))
    assert together == list(map(jodi.Translator(sample_model).translate, sentences))


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ({"json": {**ASKED, "target": "te"}}, 400, "no model from kha to te"),
        ({"json": {"source": "kha", "target": "en"}}, 400, "q: Field required"),
        ({"json": {**ASKED, "format": "pdf"}}, 400, "format"),
        ({"json": {**ASKED, "q": "a" * 20_001}}, 400, "20,000 characters"),
        ({"content": b"{", "headers": {"content-type": "application/json"}}, 400, "Invalid JSON"),
        ({"json": {**ASKED, "q": "a" * 300_000}}, 413, "Too Large"),
        ({"json": ASKED, "headers": {"host": "other.example"}}, 403, "--allow-host"),
    ],
)
def test_a_bad_request_is_explained(post, options, status, message):
    answer = post("/translate", **options)
    assert answer.status_code == status and message in answer.text


def test_a_map_comes_with_the_translation_that_it_shows(post):
    asked = {"q": "Tea costs ₹20 at example.org/tea today 😀", "source": "en", "target": "hi"}
    plain = post("/translate", json=asked).json()
    drawn = post("/translate", json={**asked, "attention": True}).json()
    [only] = drawn.pop("attention")
    assert drawn == plain
    assert only["translation"] == [*plain["translatedText"].split(), "<end>"]


def send_without_waiting(url, route, body):
    """Returns the open connection."""
    address, content = url.removeprefix("http://"), json.dumps(body).encode()
    head = (
        f"POST {route} HTTP/1.1\r\nHost: {address}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(content)}\r\n\r\n"
    )
    connection = socket.create_connection(("127.0.0.1", int(address.partition(":")[2])))
    connection.sendall(head.encode() + content)
    return connection


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads CPU time from /proc")
def test_long_requests_hold_nobody_up_and_stop_when_their_clients_go(server, url, post):
    lines = "\n".join(SENTENCES)
    long_requests = [
        ("/translate", {"q": CODES}),
        ("/translate", {"q": CODES, "alternatives": 10, "attention": True}),
        ("/translate", {"q": SENTENCES, "alternatives": 10}),
        ("/corrections", {"q": lines, "correction": lines.replace("old men", "लोग")}),
    ]
    short = {"q": "Where are you going?", "source": "en", "target": "hi", "attention": True}
    alone = post("/translate", json=short).json()
    with ExitStack() as connections:
        for route, body in long_requests * 3:
            body = {**body, "source": "en", "target": "hi"}
            connections.enter_context(send_without_waiting(url, route, body))
        for _ in range(4):
            time.sleep(0.2)
            answer = post("/translate", json=short)
            assert answer.json() == alone and answer.elapsed.total_seconds() < 2
    # This one has its turn only after the abandoned ones have ended.
    assert post("/translate", json=short).json() == alone
    before = cpu_seconds(server.process)
    time.sleep(0.4)
    assert cpu_seconds(server.process) - before < 0.05
    assert "Traceback" not in server.log.read_text()


def test_html_keeps_its_tags_and_an_empty_format_is_text(post):
    asked = {**ASKED, "q": [f'<p class="a">{KHASI}</p><code>um</code>'], "source": "auto"}
    answer = post("/translate", json={**asked, "format": "html"}).json()
    assert answer["translatedText"] == [f'<p class="a">{ENGLISH}</p><code>um</code>']
    for empty in (None, ""):
        assert (
            post("/translate", json={**ASKED, "format": empty}).json()["translatedText"] == ENGLISH
        )


def test_a_client_detects_suggests_and_reads_the_settings(url, post, stored):
    for text, code in ((KHASI, "kha"), (ENGLISH, "en"), ("पानी नहीं है।", "hi")):
        likeliest = LibreTranslateAPI(url).detect(text)[0]
        assert likeliest["language"] == code and 50 < likeliest["confidence"] <= 100
    assert post("/suggest", data={**ASKED, "s": "The house has no water."}).json()["success"]
    assert stored() == [("The house has no water.", KHASI)]
    settings = httpx.get(f"{url}/frontend/settings", trust_env=False).json()
    assert (settings["suggestions"], settings["charLimit"]) == (True, 20_000)
    assert httpx.get(f"{url}/spec", trust_env=False).json()["info"]["title"] == "LibreTranslate"


@pytest.mark.parametrize(
    ("origin", "path", "is_allowed"),
    [
        ("https://named.example", "/translate", True),
        ("https://named.example", "/suggest", True),
        ("moz-extension://x", "/detect", True),
        ("moz-extension://x", "/suggest", False),
        ("https://named.example.other.example", "/translate", False),
    ],
)
def test_cors_is_only_for_named_sites_and_extensions(url, post, origin, path, is_allowed):
    asking = {
        "access-control-request-method": "POST",
        "access-control-request-headers": "content-type",
    }
    preflight = httpx.options(url + path, headers={"origin": origin, **asking}, trust_env=False)
    answer = post(path, json={**ASKED, "s": ENGLISH}, headers={"origin": origin})
    for response in (preflight, answer):
        assert (response.status_code != 403) == is_allowed
        assert response.headers.get("access-control-allow-origin") == (
            origin if is_allowed else None
        )
