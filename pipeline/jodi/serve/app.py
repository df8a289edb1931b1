"""The routes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from jodi.serve.corrections import Corrections
from jodi.serve.guard import Guard
from jodi.serve.models import Models
from jodi.serve.submission import LONGEST_LINE, submit
from jodi.serve.turns import Job, Pause, Turns
from jodi_formats.errors import JodiError

MOST_BYTES, MOST_CHARACTERS, MOST_TEXTS = 256_000, 20_000, 500
MOST_CONNECTIONS = 200
_MOST_MAPS = 5


class _Request(BaseModel):
    q: str | Annotated[list[str], Field(max_length=MOST_TEXTS)]
    source: str
    target: str

    @property
    def texts(self) -> list[str]:
        return [self.q] if isinstance(self.q, str) else self.q


class _Translation(_Request):
    format: Literal["text"] = "text"
    alternatives: int = Field(0, ge=0, le=10)
    attention: bool = False


class _Correction(_Request):
    q: str
    correction: str
    shown: str = Field("", alias="translatedText")


_Asked = TypeVar("_Asked", bound=_Request)


def make_app(models: Models, corrections: Corrections, names: Sequence[str]) -> Starlette:
    """The page and the API, for a server that goes by these host names."""
    # A paused request keeps its thread, so there is one for each connection.
    threads, turns = ThreadPoolExecutor(MOST_CONNECTIONS), Turns()

    def posted(
        path: str,
        shape: type[_Asked],
        answer: Callable[[_Asked, Pause], object],
        forms: bool = False,
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            asked = await _read(request, shape, forms)
            characters = sum(map(len, asked.texts))
            if characters > MOST_CHARACTERS:
                raise JodiError(f"The text is over the limit of {MOST_CHARACTERS:,} characters.")
            job = Job(characters)
            result = asyncio.wrap_future(threads.submit(turns.run, job, partial(answer, asked)))
            try:
                return JSONResponse(await _while_connected(request, result))
            finally:
                job.abandoned = True

        return Route(path, endpoint, methods=["POST"])

    limits = {"text": MOST_CHARACTERS, "correctedLine": LONGEST_LINE, "maps": _MOST_MAPS}
    routes = [
        Route("/languages", lambda _: JSONResponse(models.languages()), methods=["GET", "POST"]),
        Route("/limits", lambda _: JSONResponse(limits)),
        posted("/translate", _Translation, partial(_translate, models), forms=True),
        posted("/corrections", _Correction, partial(_correct, models, corrections)),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    expected = (JodiError, ValidationError, HTTPException, OSError, ClientDisconnect)
    errors: dict[Any, Callable[[Request, Exception], Awaitable[Response]]]
    errors = dict.fromkeys(expected, _explain)
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, names)],
        exception_handlers=errors,
        max_body_size=MOST_BYTES,
    )


async def _read(request: Request, shape: type[_Asked], forms: bool) -> _Asked:
    if request.headers.get("content-type", "").lower().startswith("application/json"):
        return shape.model_validate_json(await request.body())
    if not forms:
        raise HTTPException(415, "Send JSON.")
    await request.body()  # `form` leaves a body of an unknown type unread
    return shape.model_validate({**request.query_params, **await request.form()})


async def _while_connected(request: Request, result: asyncio.Future[object]) -> object:
    """Wait for the result, or raise `ClientDisconnect` as soon as the client has gone."""
    # After a request's body, the only message that can come is that of its end.
    gone: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([result, gone], return_when=asyncio.FIRST_COMPLETED)
        if not result.done():
            raise ClientDisconnect
        return result.result()
    except asyncio.CancelledError:
        raise HTTPException(503, "The server is stopping. Try again later.") from None
    finally:
        gone.cancel()
        result.cancel()


def _translate(models: Models, asked: _Translation, pause: Pause) -> dict[str, Any]:
    texts = asked.texts
    translator = models.choose(asked.source, asked.target, " ".join(texts)).pausing(pause)
    answer: dict[str, list[Any]] = {}
    if asked.attention:
        if not isinstance(asked.q, str):
            raise JodiError("Ask for the attention of one text, not of a list.")
        translation, maps = translator.translate_with_attention(asked.q, _MOST_MAPS)
        answer |= {"translatedText": [translation], "attention": [list(map(vars, maps))]}
    else:
        answer["translatedText"] = translator.translate(texts)
    if asked.alternatives:
        ranked = translator.n_best(texts, asked.alternatives + 1)
        answer["alternatives"] = [
            [other.text for other in hypotheses if other.text != best][: asked.alternatives]
            for best, hypotheses in zip(answer["translatedText"], ranked, strict=True)
        ]
    if any(notices := list(map(translator.script_notice, texts))):
        answer["notice"] = notices
    if asked.source == "auto":
        shares = (models.likeness(text, translator.source)[0] for text in texts)
        answer["detectedLanguage"] = [
            {"language": translator.source.code, "confidence": round(100 * s)} for s in shares
        ]
    return {key: each[0] if isinstance(asked.q, str) else each for key, each in answer.items()}


def _correct(
    models: Models, corrections: Corrections, asked: _Correction, pause: Pause
) -> dict[str, Any]:
    if asked.source == "auto":
        raise JodiError("Name the text's language. A correction is not stored under a guess.")
    translator = models.choose(asked.source, asked.target).pausing(pause)
    receipt = submit(asked.q, asked.correction, asked.shown, translator, corrections, pause)
    return {"success": True, **asdict(receipt)}


async def _explain(request: Request, error: Exception) -> Response:
    status, message = 400, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, ValidationError):
        first = error.errors()[0]
        message = f"Invalid request: {(*first['loc'], 'body')[0]}: {first['msg']}"
    elif isinstance(error, OSError):
        status, message = 507, f"Nothing was saved ({error.strerror}). Tell the maintainer."
    return JSONResponse({"error": message}, status)
