import socket
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest

from jodi import JodiError

SOURCE = {"type": "url", "url": "https://example.org/x.tsv"}


class Socks5(StreamRequestHandler):
    """Relays one request to a port on loopback, with no login."""

    def handle(self):
        _, methods = self.rfile.read(2)
        self.rfile.read(methods)
        if self.server.fault == "silent":
            self.rfile.read()
        if self.server.fault:
            return
        self.wfile.write(b"\x05\x00")
        port = int.from_bytes(self.rfile.read(10)[-2:])
        self.server.ports.append(port)
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(("127.0.0.1", port)) as target:
            target.sendall(self.rfile.read1())
            while answer := target.recv(1 << 16):
                self.wfile.write(answer)


@pytest.fixture
def proxy(mirror, monkeypatch):
    mirror.files["example.org/x.tsv"] = "Go.\tजाओ।\n".encode()
    for name in ("no_proxy", "http_proxy", "all_proxy", "NO_PROXY", "HTTP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with ThreadingTCPServer(("127.0.0.1", 0), Socks5) as server:
        server.daemon_threads = True
        server.ports, server.fault = [], None
        server.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_download_goes_through_a_socks_proxy(proxy, mirror, fetch, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}")
    assert fetch(**SOURCE)
    assert proxy.ports == [mirror.server_port]


@pytest.mark.parametrize(
    ("scheme", "fault", "message"),
    [
        ("socks5", "closes", "and the proxy"),
        ("socks5", "silent", "timed out"),
        ("socks", None, "as socks5://"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_not_bypassed(
    proxy, mirror, fetch, monkeypatch, scheme, fault, message
):
    proxy.fault = fault
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}")
    with pytest.raises(JodiError, match=message):
        fetch(**SOURCE)
    assert not mirror.requests
