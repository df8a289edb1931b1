"""The routes of the server: the page, and the API behind it."""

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

# Limits on one request.
MOST_BYTES = 256_000
MOST_CHARACTERS = 20_000
MOST_TEXTS = 500
_MOST_MAPS = 5  # of attention, one for each sentence

MOST_CONNECTIONS = 200


class _TextRequest(BaseModel):
    """The fields that every POST has, under LibreTranslate's names. `q` is the text."""

    q: str | Annotated[list[str], Field(max_length=MOST_TEXTS)]
    source: str
    target: str

    @property
    def texts(self) -> list[str]:
        """The text or texts, as a list."""
        return [self.q] if isinstance(self.q, str) else self.q


class _TranslationRequest(_TextRequest):
    format: Literal["text"] = "text"
    alternatives: int = Field(0, ge=0, le=10)
    attention: bool = False


class _CorrectionRequest(_TextRequest):
    q: str
    correction: str
    shown: str = Field("", alias="translatedText")


_Body = TypeVar("_Body", bound=_TextRequest)


def make_app(models: Models, corrections: Corrections, names: Sequence[str]) -> Starlette:
    """Make the page and the API, for a server that goes by these host names."""
    # A paused request keeps its thread, so there is one for each connection.
    threads = ThreadPoolExecutor(MOST_CONNECTIONS)
    turns = Turns()

    def post_route(
        path: str,
        body_type: type[_Body],
        answer: Callable[[_Body, Pause], object],
        *,
        accepts_forms: bool = False,
    ) -> Route:
        """Make a route that checks the request's body, and runs `answer` in its turn."""

        async def endpoint(request: Request) -> Response:
            body = await _read_body(request, body_type, accepts_forms=accepts_forms)
            characters = sum(map(len, body.texts))
            if characters > MOST_CHARACTERS:
                raise JodiError(f"The text is over the limit of {MOST_CHARACTERS:,} characters.")
            job = Job(characters)
            result = asyncio.wrap_future(threads.submit(turns.run, job, partial(answer, body)))
            try:
                return JSONResponse(await _while_connected(request, result))
            finally:
                job.abandoned = True  # it stops, if the client left before it was done

        return Route(path, endpoint, methods=["POST"])

    limits = {"text": MOST_CHARACTERS, "correctedLine": LONGEST_LINE, "maps": _MOST_MAPS}
    routes = [
        Route("/languages", lambda _: JSONResponse(models.languages()), methods=["GET", "POST"]),
        Route("/limits", lambda _: JSONResponse(limits)),
        post_route(
            "/translate", _TranslationRequest, partial(_translate, models), accepts_forms=True
        ),
        post_route("/corrections", _CorrectionRequest, partial(_correct, models, corrections)),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    expected = (JodiError, ValidationError, HTTPException, OSError, ClientDisconnect)
    errors: dict[Any, Callable[[Request, Exception], Awaitable[Response]]]
    errors = dict.fromkeys(expected, _error_response)
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, names)],
        exception_handlers=errors,
        max_body_size=MOST_BYTES,
    )


async def _read_body(request: Request, body_type: type[_Body], *, accepts_forms: bool) -> _Body:
    if request.headers.get("content-type", "").lower().startswith("application/json"):
        return body_type.model_validate_json(await request.body())
    if not accepts_forms:
        raise HTTPException(415, "Send JSON.")
    await request.body()  # `form` leaves a body of an unknown type unread
    return body_type.model_validate({**request.query_params, **await request.form()})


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


def _translate(models: Models, body: _TranslationRequest, pause: Pause) -> dict[str, Any]:
    """Answer /translate. Each value is a list if the request's `q` is one."""
    texts = body.texts
    translator = models.choose(body.source, body.target, " ".join(texts)).pausing(pause)
    answer: dict[str, list[Any]] = {}
    if body.attention:
        if not isinstance(body.q, str):
            raise JodiError("Ask for the attention of one text, not of a list.")
        translation, maps = translator.translate_with_attention(body.q, _MOST_MAPS)
        answer["translatedText"] = [translation]
        answer["attention"] = [[vars(sentence_map) for sentence_map in maps]]
    else:
        answer["translatedText"] = translator.translate(texts)
    if body.alternatives:
        ranked = translator.n_best(texts, body.alternatives + 1)
        answer["alternatives"] = []
        for best, hypotheses in zip(answer["translatedText"], ranked, strict=True):
            others = [hypothesis.text for hypothesis in hypotheses if hypothesis.text != best]
            answer["alternatives"].append(others[: body.alternatives])
    notices = [translator.script_notice(text) for text in texts]
    if any(notices):
        answer["notice"] = notices
    if body.source == "auto":
        shares = (models.likeness(text, translator.source)[0] for text in texts)
        answer["detectedLanguage"] = [
            {"language": translator.source.code, "confidence": round(100 * share)}
            for share in shares
        ]
    if isinstance(body.q, str):
        return {key: values[0] for key, values in answer.items()}
    return answer


def _correct(
    models: Models, corrections: Corrections, body: _CorrectionRequest, pause: Pause
) -> dict[str, Any]:
    """Answer /corrections."""
    if body.source == "auto":
        raise JodiError("Name the text's language. A correction is not stored under a guess.")
    translator = models.choose(body.source, body.target).pausing(pause)
    receipt = submit(body.q, body.correction, body.shown, translator, corrections, pause)
    return {"success": True, **asdict(receipt)}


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
