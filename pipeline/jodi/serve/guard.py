"""Keep other sites' pages out, and make browsers treat users' text as text."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": "default-src 'self'; frame-ancestors 'none'; form-action 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",  # or a browser runs an old script with a newer page
}


class Guard:
    """Middleware that refuses other sites' requests, and adds safety headers to each response."""

    def __init__(self, app: ASGIApp, names: Sequence[str]) -> None:
        self._app = app
        self._names = {"localhost", *map(str.lower, names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request, with a refusal or through the app."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = JSONResponse({"error": refusal}, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        """Return why a request is refused, or None if it may pass."""
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_this_server(host):
            return "This server does not go by that name. Start it with --allow-host NAME."
        if scope["method"] in ("GET", "HEAD") or origin is None:  # only a browser sends an origin
            return None
        scheme, _, origin_host = origin.partition("://")
        if origin_host == host:
            return None
        # A browser's extension is a client that its user chose.
        if scope["path"] == "/translate" and scheme.endswith("-extension"):
            return None
        return "Another site's page cannot use this server."

    def _is_this_server(self, host: str) -> bool:
        """Tell whether a Host header is one of this server's names, or any IP address.

        A site can point a name of its own at this machine, but it cannot own an address.
        """
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        return False
