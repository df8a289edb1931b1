"""The routes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from jodi.server.corrections import Corrections
from jodi.server.guard import Guard
from jodi.server.models import Models, attention_maps
from jodi_trainer.errors import JodiError

MOST_BYTES, MOST_CHARACTERS, MOST_TEXTS = 256_000, 20_000, 500

_Short = Annotated[str, Field(max_length=1000)]


class _Direction(BaseModel):
    source: str
    target: str


class _Translation(_Direction):
    q: str | Annotated[list[str], Field(max_length=MOST_TEXTS)]
    format: Literal["text"] = "text"
    alternatives: int = Field(0, ge=0, le=10)


class _Attention(_Direction):
    q: str = Field(max_length=MOST_CHARACTERS)


class _Correction(_Direction):
    q: _Short
    correction: _Short


_Asked = TypeVar("_Asked", bound=BaseModel)


def make_app(models: Models, corrections: Corrections, names: Sequence[str]) -> Starlette:
    # One request at a time and never two in a batch, so that none can change another's result.
    worker = ThreadPoolExecutor(1)

    def posted(
        path: str, shape: type[_Asked], answer: Callable[[_Asked], object], forms: bool = False
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            if request.headers.get("content-type", "").lower().startswith("application/json"):
                asked = shape.model_validate_json(await request.body())
            elif forms:
                asked = shape.model_validate({**request.query_params, **await request.form()})
            else:
                raise HTTPException(415, "Send JSON.")
            return JSONResponse(await asyncio.wrap_future(worker.submit(answer, asked)))

        return Route(path, endpoint, methods=["POST"])

    def attend(asked: _Attention) -> object:
        return attention_maps(models.choose(asked.source, asked.target, asked.q), asked.q)

    def correct(asked: _Correction) -> object:
        translator = models.choose(asked.source, asked.target, asked.q)
        corrections.add((translator.source, asked.q), (translator.target, asked.correction))
        return {"success": True}

    routes = [
        Route("/languages", lambda _: JSONResponse(models.languages()), methods=["GET", "POST"]),
        posted("/translate", _Translation, lambda asked: _translate(models, asked), forms=True),
        posted("/attention", _Attention, attend),
        posted("/corrections", _Correction, correct),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    errors: dict[Any, Callable[[Request, Exception], Awaitable[Response]]]
    errors = dict.fromkeys((JodiError, ValidationError, HTTPException, OSError), _explain)
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, names)],
        exception_handlers=errors,
        max_body_size=MOST_BYTES,
    )


def _translate(models: Models, asked: _Translation) -> dict[str, Any]:
    texts = [asked.q] if isinstance(asked.q, str) else asked.q
    if sum(map(len, texts)) > MOST_CHARACTERS:
        raise JodiError(f"The text is over the limit of {MOST_CHARACTERS:,} characters.")
    translator = models.choose(asked.source, asked.target, " ".join(texts))
    best = translator.translate(texts)
    answer: dict[str, list[Any]] = {"translatedText": best}
    if asked.alternatives:
        found = zip(best, translator.n_best(texts, asked.alternatives + 1), strict=True)
        answer["alternatives"] = [
            [other.text for other in own if other.text != first][: asked.alternatives]
            for first, own in found
        ]
    if asked.source == "auto":
        shares = (models.likeness(text, translator.source)[0] for text in texts)
        answer["detectedLanguage"] = [
            {"language": translator.source.code, "confidence": round(100 * s)} for s in shares
        ]
    return {key: own[0] if isinstance(asked.q, str) else own for key, own in answer.items()}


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
