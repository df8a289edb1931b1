"""Listen on a port."""

import socket
from collections.abc import Callable, Sequence

import uvicorn
from starlette.applications import Starlette

from jodi.serve.responses import MOST_CONNECTIONS
from jodi_formats.errors import JodiError


def listen(
    make_app: Callable[[list[str]], Starlette],
    host: str,
    port: int,
    names: Sequence[str],
    notice: str,
) -> None:
    """Serve an app until Ctrl-C. `make_app` is told the server's names, which include `names`."""
    app = make_app([host, socket.gethostname(), *names])
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise JodiError(
            f"Cannot listen there ({error}). Choose another --port or --host."
        ) from None
    # Or an answer's body would wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"[{host}]" if ":" in host else host
    print(notice)
    print(f"Serving at http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops it)", flush=True)
    config = uvicorn.Config(
        app, log_level="warning", limit_concurrency=MOST_CONNECTIONS, timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])
