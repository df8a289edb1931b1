"""Keep other sites' pages out, and make browsers treat users' text as text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jodi_formats.errors import JodiError

_HEADERS = {
    "content-security-policy": "default-src 'self'; frame-ancestors 'none'; form-action 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",  # or a browser runs an old script with a newer page
}

# What a named site's page may use, and what a browser's extension may.
_FOR_EXTENSIONS = ("/translate", "/detect", "/languages", "/frontend/settings", "/spec")
_FOR_NAMED_SITES = (*_FOR_EXTENSIONS, "/suggest", "/corrections", "/limits")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def parse_origin(site: str) -> str:
    """Return a site's address as a browser sends it in the header `Origin`."""
    found = re.fullmatch(r"([a-z][a-z+-]*)://([^/*\s]+)/?", site.strip().lower())
    if not found:
        raise JodiError(f"--allow-origin needs a site, such as https://example.org, not {site!r}.")
    scheme, host = found.groups()
    return f"{scheme}://{host.removesuffix(_USUAL_PORTS.get(scheme, ''))}"


class Guard:
    """Middleware that refuses other sites' requests, and adds safety headers to each response."""

    def __init__(self, app: ASGIApp, names: Sequence[str], origins: Sequence[str]) -> None:
        self._app = app
        self._origins = origins
        self._with_cors = CORSMiddleware(
            app,
            allow_origin_regex=".*",  # only those that `_is_client` has passed come to it
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            allow_private_network=True,
        )
        self._names = {"localhost", *map(str.lower, names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request, with a refusal or through the app."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            if refusal := self._refusal(scope):
                app = JSONResponse({"error": refusal}, 403)
            elif self._is_client(scope):
                app = self._with_cors
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        """Return why a request is refused, or None if it may pass."""
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_this_server(host):
            return "This server does not go by that name. Start it with --allow-host NAME."
        if scope["method"] in ("GET", "HEAD") or origin is None:  # only a browser sends an origin
            return None
        if origin.partition("://")[2] == host or self._is_client(scope):
            return None
        return "Another site's page cannot use this server, unless --allow-origin names that site."

    def _is_client(self, scope: Scope) -> bool:
        """Tell whether a request comes from another origin, which may use this part of the API."""
        origin = Headers(scope=scope).get("origin", "")
        if origin in self._origins:
            return scope["path"] in _FOR_NAMED_SITES
        # A browser's extension is a client that its user chose.
        is_extension = origin.partition("://")[0].endswith("-extension")
        return is_extension and scope["path"] in _FOR_EXTENSIONS

    def _is_this_server(self, host: str) -> bool:
        """Tell whether a Host header is one of this server's names, or any IP address.

        A site can point a name of its own at this machine, but it cannot own an address.
        """
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        return False
