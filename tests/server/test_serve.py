"""The real command on loopback, with a published client and a real browser."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from subprocess import PIPE
from threading import Thread

import httpx
import pytest
from libretranslatepy import LibreTranslateAPI
from playwright.sync_api import expect

import jodi
from jodi.commands.build import build_from_files
from support import ROOT, Built, run, sample_pairs, started

TWO_WAYS = ROOT / "tests/formats/0.3.0/model"
KHASI, ENGLISH = "Ym don um ha ka ïing.", "There is no water in the house."
ASKED = {"q": KHASI, "source": "kha", "target": "en"}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    run("jodi", "init", folder := tmp_path_factory.mktemp("serve"))
    return folder


@pytest.fixture(scope="module")
def url(workspace, sample_model):
    command = "jodi", "serve", TWO_WAYS, sample_model, "--port=0"
    with started(*command, cwd=workspace, stdout=PIPE, text=True) as process:
        said = process.stdout.readline() + process.stdout.readline()
        yield re.search(r"http://127\.0\.0\.1:\d+", said)[0]


@pytest.fixture
def corrections(workspace):
    path = workspace / "corpora/contributions/to-review/corrections-en-kha.csv"
    path.unlink(missing_ok=True)
    return path


def post(address, **options):
    return httpx.post(address, timeout=60, trust_env=False, **options)


def test_a_libretranslate_client_works(url):
    client = LibreTranslateAPI(url)
    assert client.translate(KHASI, "kha", "en") == client.translate(KHASI, "auto", "en") == ENGLISH
    assert {"code": "en", "name": "English", "targets": ["kha", "hi"]} in client.languages()


def test_json_with_a_list_and_alternatives(url):
    asked = {**ASKED, "q": [KHASI, ""], "source": "auto", "alternatives": 2, "api_key": ""}
    answer = post(f"{url}/translate", json=asked).json()
    assert answer["translatedText"] == [ENGLISH, ""]
    assert len({ENGLISH, *answer["alternatives"][0]}) == 3
    assert answer["detectedLanguage"][0] == {"language": "kha", "confidence": 100}
    parts = {name: (None, value) for name, value in ASKED.items()}
    assert post(f"{url}/translate", files=parts).json() == {"translatedText": ENGLISH}


def test_twenty_clients_get_what_one_does(url, sample_model):
    sentences = [english for english, _ in sample_pairs("en-hi")[:60]]

    def ask(sentence):
        return LibreTranslateAPI(url).translate(sentence, "en", "hi")

    with ThreadPoolExecutor(20) as clients:
        together = list(clients.map(ask, sentences))
    assert together == list(map(ask, sentences))
    assert together == list(map(jodi.Translator(sample_model).translate, sentences))


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ({"json": {**ASKED, "target": "te"}}, 400, "no model from kha to te"),
        ({"json": {"source": "kha", "target": "en"}}, 400, "q: Field required"),
        ({"json": {**ASKED, "format": "html"}}, 400, "format"),
        ({"json": {**ASKED, "q": "a" * 20_001}}, 400, "20,000 characters"),
        ({"content": b"{", "headers": {"content-type": "application/json"}}, 400, "Invalid JSON"),
        ({"json": {**ASKED, "q": "a" * 300_000}}, 413, "Too Large"),
        ({"json": ASKED, "headers": {"host": "other.example"}}, 403, "--allow-host"),
    ],
)
def test_a_bad_request_is_explained(url, options, status, message):
    answer = post(f"{url}/translate", **options)
    assert answer.status_code == status and message in answer.text


def test_corrections_are_masked_text_that_a_build_reads(url, corrections):
    typed = [
        ('=Nga leit, "mynta"', "=I go,\nnow"),
        ("- Nga'm tip", "- I don't know"),
        ("Phone ha 98765 43210 mynta", "Call 98765 43210 now"),
    ]
    with ThreadPoolExecutor(3) as clients:
        sent = ({**ASKED, "q": khasi, "correction": english} for khasi, english in typed)
        assert all(
            a.is_success for a in clients.map(lambda j: post(f"{url}/corrections", json=j), sent)
        )
    assert post(f"{url}/corrections", json={**ASKED, "correction": " "}).status_code == 400
    assert not re.search(r'(?m)(^|,)"[=+@-]|98765', corrections.read_text())
    build_from_files([corrections], "en-kha", Path("out"))
    assert set(Built.read(Path("out")).pairs()) == {
        ("=I go, now", '=Nga leit, "mynta"'),
        ("- I don't know", "- Nga'm tip"),
        ("Call [phone] now", "Phone ha [phone] mynta"),
    }


def test_the_page_translates_shows_attention_and_takes_a_correction(url, browser, corrections):
    page, requests = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    page.get_by_label("Languages").select_option("kha-en")
    page.get_by_label("Text").fill("<img src=x onerror=document.title=1> um")
    page.get_by_role("button", name="Translate").click()
    expect(page.get_by_role("columnheader", name="<img")).to_be_visible()
    assert page.title() == "Jodi" and not page.locator("img").count()

    page.get_by_label("Text").fill(KHASI)
    page.get_by_role("button", name="Translate").click()
    expect(page.get_by_label("Translation")).to_have_value(ENGLISH)
    expect(page.get_by_role("rowheader")).to_have_text([*ENGLISH.split(), "<end>"])
    expect(page.get_by_role("button", name="Submit correction")).to_be_disabled()
    page.get_by_label("Text").fill("Typed meanwhile")
    page.get_by_label("Translation").fill("The house has no water.")
    page.get_by_role("button", name="Submit correction").click()
    expect(page.get_by_role("status")).to_contain_text("saved for review")
    assert corrections.read_text().splitlines()[1] == f'"The house has no water.","{KHASI}"'
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert all(request.startswith(url) for request in requests)


class OtherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()


def test_another_sites_page_cannot_submit(url, browser, corrections):
    sent = {**ASKED, "correction": "Spam"}
    submit = """([url, sent, mode, type]) => fetch(url, {
        method: "POST", mode, headers: {"Content-Type": type}, body: JSON.stringify(sent),
    }).then(() => "sent", () => "blocked")"""
    with ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        Thread(target=other.serve_forever, daemon=True).start()
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        for mode, kind, fate in (
            ("no-cors", "text/plain", "sent"),
            ("cors", "application/json", "blocked"),
        ):
            assert page.evaluate(submit, [f"{url}/corrections", sent, mode, kind]) == fate
        other.shutdown()
    for origin in ("http://other.example", "null"):
        assert post(f"{url}/corrections", json=sent, headers={"origin": origin}).status_code == 403
    assert post(f"{url}/corrections", data=sent).status_code == 415
    assert not corrections.exists()
