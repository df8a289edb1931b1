"""`jodi serve`: the routes of the translation page, which are LibreTranslate's API and more."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field
from selectolax.lexbor import LexborHTMLParser
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from jodi.config.layout import MODELS, TO_REVIEW, find_workspace
from jodi.curate.corrections import Corrections
from jodi.models.translate.documents.translating import translate_html
from jodi.serve.guard import parse_origin
from jodi.serve.models import Models
from jodi.serve.responses import MOST_CONNECTIONS, guarded_app, read_body
from jodi.serve.server import listen
from jodi.serve.submission import LONGEST_LINE, submit
from jodi.serve.turns import Job, Pause, Turns
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError

# Limits on one request.
MOST_CHARACTERS = 20_000
MOST_TEXTS = 500
_MOST_MAPS = 5  # of attention, one for each sentence


class _TextRequest(BaseModel):
    """The field that every POST has, under LibreTranslate's name. `q` is the text."""

    q: str | Annotated[list[str], Field(max_length=MOST_TEXTS)]

    @property
    def texts(self) -> list[str]:
        """The text or texts, as a list."""
        return [self.q] if isinstance(self.q, str) else self.q


class _TranslationRequest(_TextRequest):
    source: str
    target: str
    format: Literal["text", "html", ""] | None = "text"
    alternatives: int = Field(0, ge=0, le=10)
    attention: bool = False


class _CorrectionRequest(_TextRequest):
    q: str
    source: str
    target: str
    correction: str
    shown: str = Field("", alias="translatedText")


class _Suggestion(_CorrectionRequest):
    correction: str = Field(alias="s")


_Body = TypeVar("_Body", bound=_TextRequest)


def serve_models(
    folders: Sequence[Path],
    host: str,
    port: int,
    names: Sequence[str],
    origins: Sequence[str],
    corrections: Path | None,
) -> None:
    """Serve the models in these folders, or else the workspace's, until Ctrl-C.

    `names` are more host names that the server goes by, and `origins` are the sites whose pages may
    use its API. `corrections` is the folder that corrections go to.
    """
    origins = list(map(parse_origin, origins))
    workspace = find_workspace(Path.cwd())
    if workspace and not folders:
        folders = [path.parent for path in sorted((workspace / MODELS).glob(f"*/{MANIFEST}"))]
    if not folders:
        raise JodiError("There is no model to serve. Name one, or run `dvc repro` in a workspace.")
    if corrections is None:
        corrections = workspace / TO_REVIEW if workspace else Path(TO_REVIEW.name)
    app = partial(make_app, Models(folders), Corrections(corrections), origins=origins)
    listen(app, host, port, names, f"Corrections go to {corrections}")


def make_app(
    models: Models, corrections: Corrections, names: Sequence[str], origins: Sequence[str] = ()
) -> Starlette:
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
            body = await read_body(request, body_type, accepts_forms)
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
    correct = partial(_correct, models, corrections)
    routes = [
        Route("/languages", lambda _: JSONResponse(models.languages()), methods=["GET", "POST"]),
        Route("/limits", lambda _: JSONResponse(limits)),
        post_route(
            "/translate", _TranslationRequest, partial(_translate, models), accepts_forms=True
        ),
        post_route("/detect", _TextRequest, partial(_detect, models), accepts_forms=True),
        post_route("/corrections", _CorrectionRequest, correct),
        post_route("/suggest", _Suggestion, correct, accepts_forms=True),
        Route("/frontend/settings", lambda _: JSONResponse(_frontend_settings(models))),
        Route("/spec", lambda _: JSONResponse(_specification())),
    ]
    return guarded_app(routes, names, origins)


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
    is_html = body.format == "html"
    plain = list(map(_without_tags, texts)) if is_html else texts
    translator = models.choose(body.source, body.target, " ".join(plain)).pausing(pause)
    answer: dict[str, list[Any]] = {}
    if is_html:
        if body.attention:
            raise JodiError("Ask for the attention of plain text, not of HTML.")
        answer["translatedText"] = [translate_html(text, translator) for text in texts]
    elif body.attention:
        if not isinstance(body.q, str):
            raise JodiError("Ask for the attention of one text, not of a list.")
        translation, maps = translator.translate_with_attention(body.q, _MOST_MAPS)
        answer["translatedText"] = [translation]
        answer["attention"] = [[vars(sentence_map) for sentence_map in maps]]
    else:
        answer["translatedText"] = translator.translate(texts)
    if body.alternatives and is_html:  # LibreTranslate has none for HTML either
        answer["alternatives"] = [[] for _ in texts]
    elif body.alternatives:
        ranked = translator.n_best(texts, body.alternatives + 1)
        answer["alternatives"] = []
        for best, hypotheses in zip(answer["translatedText"], ranked, strict=True):
            others = [hypothesis.text for hypothesis in hypotheses if hypothesis.text != best]
            answer["alternatives"].append(others[: body.alternatives])
    notices = [translator.script_notice(text) for text in plain]
    if any(notices):
        answer["notice"] = notices
    if body.source == "auto":
        shares = (models.likeness(text, translator.source)[0] for text in plain)
        answer["detectedLanguage"] = [
            {"language": translator.source.code, "confidence": round(100 * share)}
            for share in shares
        ]
    if isinstance(body.q, str):
        return {key: values[0] for key, values in answer.items()}
    return answer


def _without_tags(html: str) -> str:
    return LexborHTMLParser(html).text(separator=" ")


def _detect(models: Models, body: _TextRequest, pause: Pause) -> list[dict[str, Any]]:
    """Answer /detect, with the likeliest of the server's languages first."""
    return [
        {"language": code, "confidence": round(100 * share)}
        for code, share in models.detect(" ".join(body.texts))
    ]


def _correct(
    models: Models, corrections: Corrections, body: _CorrectionRequest, pause: Pause
) -> dict[str, Any]:
    """Answer /corrections and /suggest."""
    if body.source == "auto":
        raise JodiError("Name the text's language. A correction is not stored under a guess.")
    translator = models.choose(body.source, body.target).pausing(pause)
    receipt = submit(body.q, body.correction, body.shown, translator, corrections, pause)
    return {"success": True, **asdict(receipt)}


def _frontend_settings(models: Models) -> dict[str, Any]:
    """Answer /frontend/settings, from which a client learns what the server can do."""
    by_code = {entry["code"]: entry for entry in models.languages()}
    source = next(iter(by_code.values()))
    sides = {"source": source, "target": by_code[source["targets"][0]]}
    return {
        "apiKeys": False,
        "keyRequired": False,
        "charLimit": MOST_CHARACTERS,
        "frontendTimeout": 500,  # milliseconds to wait for more typing
        "suggestions": True,
        "filesTranslation": False,
        "supportedFilesFormat": [],
        "language": {
            side: {"code": entry["code"], "name": entry["name"]} for side, entry in sides.items()
        },
    }


def _specification() -> dict[str, Any]:
    """Answer /spec. A client may take a server for LibreTranslate's only if it has that title."""
    bodies: dict[str, type[BaseModel]]
    bodies = {"/translate": _TranslationRequest, "/detect": _TextRequest, "/suggest": _Suggestion}
    answers = {"responses": {"200": {"description": "The result, as JSON"}}}
    paths: dict[str, Any] = {
        path: {"get": answers} for path in ("/languages", "/frontend/settings")
    }
    for path, body in bodies.items():
        content = {"application/json": {"schema": body.model_json_schema()}}
        paths[path] = {"post": {"requestBody": {"content": content}, **answers}}
    info = {
        "title": "LibreTranslate",
        "description": "As Jodi serves it",
        "version": version("jodi"),
    }
    return {"openapi": "3.1.0", "info": info, "paths": paths}
