"""What the translation server and the review server share: guards, limits, files and errors."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from jodi.serve.guard import Guard
from jodi_formats.errors import JodiError

PAGE = Path(__file__).with_name("page")
MOST_BYTES = 256_000  # in one request
MOST_CONNECTIONS = 200

Body = TypeVar("Body", bound=BaseModel)


def guarded_app(
    routes: Sequence[BaseRoute], names: Sequence[str], origins: Sequence[str] = ()
) -> Starlette:
    """Make an app of these routes and the pages' files.

    The server goes by the host names `names`, and pages of the `origins` may use its API.
    """
    expected = (JodiError, ValidationError, HTTPException, OSError, ClientDisconnect)
    errors: dict[Any, Callable[[Request, Exception], Awaitable[Response]]]
    errors = dict.fromkeys(expected, _error_response)
    return Starlette(
        routes=[*routes, Mount("/", StaticFiles(directory=PAGE, html=True))],
        middleware=[Middleware(Guard, names, origins)],
        exception_handlers=errors,
        max_body_size=MOST_BYTES,
    )


async def read_body(request: Request, body_type: type[Body], accepts_forms: bool = False) -> Body:
    """Return the checked fields of a POST."""
    if request.headers.get("content-type", "").lower().startswith("application/json"):
        return body_type.model_validate_json(await request.body())
    if not accepts_forms:
        raise HTTPException(415, "Send JSON.")
    await request.body()  # `form` leaves a body of an unknown type unread
    return body_type.model_validate({**request.query_params, **await request.form()})


async def _error_response(request: Request, error: Exception) -> Response:
    """Turn an error into LibreTranslate's form of it: a status, and a message under `error`."""
    status, message = 400, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, ValidationError):
        first = error.errors()[0]
        place = first["loc"][0] if first["loc"] else "body"
        message = f"Invalid request: {place}: {first['msg']}"
    elif isinstance(error, OSError):
        status, message = 507, f"Nothing was saved ({error.strerror}). Tell the maintainer."
    return JSONResponse({"error": message}, status)
