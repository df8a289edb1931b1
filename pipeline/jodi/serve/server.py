"""Start the server: load the models, and listen on a port."""

import socket
from collections.abc import Sequence
from pathlib import Path

import uvicorn

from jodi.config.layout import MODELS, TO_REVIEW, find_workspace
from jodi.serve.app import MOST_CONNECTIONS, make_app
from jodi.serve.corrections import Corrections
from jodi.serve.models import Models
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError


def serve_models(
    folders: Sequence[Path], host: str, port: int, names: Sequence[str], corrections: Path | None
) -> None:
    """Serve the models in these folders, or else the workspace's, until Ctrl-C.

    `names` are more host names that the server goes by. `corrections` is the folder that
    corrections go to.
    """
    workspace = find_workspace(Path.cwd())
    if workspace and not folders:
        folders = [path.parent for path in sorted((workspace / MODELS).glob(f"*/{MANIFEST}"))]
    if not folders:
        raise JodiError("There is no model to serve. Name one, or run `dvc repro` in a workspace.")
    if corrections is None:
        corrections = workspace / TO_REVIEW if workspace else Path(TO_REVIEW.name)
    app = make_app(Models(folders), Corrections(corrections), [host, socket.gethostname(), *names])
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
    print(f"Corrections go to {corrections}")
    print(f"Serving at http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops it)", flush=True)
    config = uvicorn.Config(
        app, log_level="warning", limit_concurrency=MOST_CONNECTIONS, timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])
