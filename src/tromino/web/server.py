"""The page's server. It listens on loopback, and answers only its own page."""

import asyncio
import contextvars
import json
import socket
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tromino import limits
from tromino.errors import InputError, UndecidedError
from tromino.formats.files import cause, too_large
from tromino.language import LANGUAGES, _, spelling_options, use_language
from tromino.solving import regions  # noqa: F401 - loaded now, so that the first hint is quick
from tromino.web import page
from tromino.web.following import Follower
from tromino.web.questions import QUESTIONS, Json, Question
from tromino.web.words import field_for

_POLL_SECONDS = 0.1
_HOST = "127.0.0.1"
# Not left to `mimetypes`: the Windows registry may call a script plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": f"{page.POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        raise InputError(
            _(
                "Cannot listen on port {port}: {why}. Try another --port.",
                port=port,
                why=cause(error),
            )
        ) from None


def address_of(listener: socket.socket) -> str:
    return f"http://{_HOST}:{listener.getsockname()[1]}/"


def serve(listener: socket.socket, html: str, follower: Follower) -> None:
    app = application(listener.getsockname()[1], lambda: server.should_exit, html, follower)
    config = uvicorn.Config(
        app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=2
    )
    server: uvicorn.Server = uvicorn.Server(config)
    # Windows' usual loop, the Proactor, logs a traceback whenever the page aborts a request.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def application(
    port: int, is_stopping: Callable[[], bool], html: str, follower: Follower
) -> ASGIApp:
    files = {name: page.STATIC / name for name in page.assets()}
    desk = _Desk(QUESTIONS | follower.questions, is_stopping)

    async def index(_request: Request) -> Response:
        return HTMLResponse(html, headers=_HEADERS)

    async def static(request: Request) -> Response:
        if (path := files.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix], headers=_HEADERS)

    routes = [
        Route("/", index),
        Route("/static/{name:path}", static),
        Route("/api/{question}", desk.answer, methods=["POST"]),
    ]
    return _OwnPageOnly(Starlette(routes=routes), port)


class _OwnPageOnly:
    """Refuse other Host names (DNS rebinding) and other Origins (another site's scripts)."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {_HOST + suffix, "localhost" + suffix}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        own = host in self._hosts and headers.get("origin") in (None, f"http://{host}")
        app = self._app if own else _refusal(403, _("This server answers only its own page."))
        await app(scope, receive, send)


class _Desk:
    """Answers questions in worker threads, a few at a time."""

    def __init__(self, questions: dict[str, Question], is_stopping: Callable[[], bool]) -> None:
        self._questions = questions
        self._is_stopping = is_stopping
        self._running = 0

    async def answer(self, request: Request) -> Response:
        if (question := self._questions.get(request.path_params["question"])) is None:
            raise HTTPException(404)
        language = request.query_params.get("lang")
        with use_language(language if language in LANGUAGES else "en"), spelling_options(field_for):
            try:
                body = await _body(request)
                if body is None:
                    return _refusal(413, str(too_large(limits.PAGE_BODY_BYTES)))
                return await self._in_turn(question, _json_object(body), request.is_disconnected)
            except InputError as error:
                return _refusal(400, str(error))

    async def _in_turn(
        self,
        question: Question,
        asked: Json,
        is_disconnected: Callable[[], Awaitable[bool]],
    ) -> Response:
        if self._running >= limits.PAGE_JOBS:
            return _refusal(429, _("The solver is busy. Try again in a moment."))
        unwanted = False

        def check_in(_share: float) -> None:
            if unwanted:
                raise UndecidedError(_("Interrupted."))

        self._running += 1
        try:
            # Dumped as ASCII, because pasted text may hold halves of surrogate pairs.
            work = _in_thread(lambda: json.dumps(question(asked, check_in)))
            while not (await asyncio.wait([work], timeout=_POLL_SECONDS))[0]:
                if self._is_stopping():
                    work.cancel()
                    return _refusal(503, _("Interrupted."))
                unwanted = await is_disconnected()
            return Response(work.result(), media_type="application/json")
        finally:
            self._running -= 1


def _in_thread(job: Callable[[], str]) -> "asyncio.Future[str]":
    """In a daemon, unlike a pool's: Ctrl-C must not wait for a long step of a question."""
    result: Future[str] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(job())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True).start()
    return asyncio.wrap_future(result)


async def _body(request: Request) -> bytes | None:
    """The body, or None if it is too large."""
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > limits.PAGE_BODY_BYTES:
                return None
    except ClientDisconnect:
        return b""
    return body


def _json_object(body: bytes) -> Json:
    try:
        if isinstance(asked := json.loads(body), dict):
            return asked
    except (ValueError, RecursionError):
        pass
    raise InputError(_("The request must be a JSON object."))


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)
