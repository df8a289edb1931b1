"""A real HTTP server on loopback that can be told to misbehave."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest

from jodi.reading.files import find_files
from jodi.sources.declared import remote_source
from jodi.sources.download.cache import Cache
from jodi.sources.download.client import Client, DownloadSettings
from jodi.sources.store import download_source
from jodi.text.languages import ENGLISH, OTHER, find_pair
from jodi_formats.manifests.download import DownloadManifest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, unquote(self.path.partition("?")[0])[1:]
        server.requests.append((self.path[1:], self.headers))
        fault = server.faults[path].pop(0) if server.faults.get(path) else None
        if fault == "stall":
            return time.sleep(0.6)
        if isinstance(fault, tuple):
            return self.answer(fault[0], b"", fault[1])
        if isinstance(fault, int) or (fault is None and path not in server.files):
            return self.send_error(fault or 404)
        if fault and fault.startswith("http"):
            return self.answer(302, b"", {"Location": fault})
        body = server.files[path]
        headers = {"ETag": f'"{hashlib.md5(body).hexdigest()}"'} if server.etags else {}
        wanted = self.headers["Range"]
        if not (
            wanted and server.ranges and self.headers["If-Range"] in (None, headers.get("ETag"))
        ):
            return self.answer(200, body, headers, cut=fault == "cut")
        start = int(wanted.removeprefix("bytes=").rstrip("-"))
        if start >= len(body):
            return self.send_error(416)
        headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        return self.answer(206, body[start:], headers, cut=fault == "cut")

    def answer(self, status, body, headers, cut=False):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def start_server():
    servers = []

    def start():
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.files, server.faults, server.requests = {}, {}, []
        server.etags = server.ranges = True
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def mirror(start_server, monkeypatch):
    """A server on loopback, set as JODI_MIRROR. Give it `mirror.files["host/path"] = content`."""
    server = start_server()
    monkeypatch.setenv("JODI_MIRROR", server.url)
    return server


@pytest.fixture
def fetch():
    """Download a source into ./raw/<pair>, and return its rows as (English, other, use, reason)."""

    def fetch(**values):
        source = remote_source("s", {"pair": "en-hi", **values})
        pair, folder = find_pair(source.pair), Path("raw", source.pair)
        client = Client(DownloadSettings(timeout=0.4, attempts=3, wait=0))
        download_source(source, pair, folder, Cache(Path("cache"), client))
        paths = [folder / file.name for file in DownloadManifest.read(folder).files]
        return [
            (row[ENGLISH], row[OTHER], part.use, row["reason"])
            for part in (source.parts(find_files(paths, "s/"), pair) if paths else [])
            for row in part.rows.collect().sort("line").iter_rows(named=True)
        ]

    return fetch
