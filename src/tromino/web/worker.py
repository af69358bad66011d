"""What the site's Web Worker runs: the server's questions, and a learner's program besides."""

import json
import sys
import threading
from collections.abc import Callable

from tromino import limits
from tromino.debugging.diagnosing import diagnoses
from tromino.debugging.examining import Request
from tromino.errors import InputError
from tromino.language import _, use_language
from tromino.programs.sources import Source, tidied
from tromino.solving import regions  # noqa: F401 - loaded now, so that the first hint is quick
from tromino.web.questions import QUESTIONS, Json
from tromino.web.reports import report

_DEEPEST = 500  # calls

Send = Callable[[str], object]
"""Takes a reply as JSON, or an empty string as a sign of life."""


def answer(question: str, body: str, language: str, send: Send) -> str:
    """The last reply, as JSON. Any earlier ones go to `send`."""
    with use_language(language):
        try:
            if len(body.encode(errors="replace")) > (most := limits.PAGE_BODY_BYTES):
                raise InputError(
                    _("The input is larger than the limit of {most:,} bytes.", most=most)
                )
            asked = json.loads(body)
            reply = _debug(asked, send) if question == "debug" else QUESTIONS[question](asked, None)
        except InputError as error:
            reply = {"status": "failed", "message": str(error)}
    return json.dumps(reply)


def _debug(asked: Json, send: Send) -> Json:
    source = Source("program.py", tidied(asked["code"]), {})
    for diagnosis in diagnoses(source, Request(replay=True), lambda: send("")):
        send(json.dumps({"status": "running", "report": report(source.name, diagnosis)}))
    return {"status": "done"}


def prepare() -> None:
    """Fit the browser's Python to the habits of learners' programs."""
    _run_threads_in_turn()
    # The browser's stack is small, and overflowing it ends Python without a word on the cause.
    sys.setrecursionlimit(_DEEPEST)
    sys.setrecursionlimit = lambda _limit, /: None


def _run_threads_in_turn() -> None:
    """A browser's Python has no threads, but many programs start one for a deeper stack."""
    start, join = threading.Thread.start, threading.Thread.join

    def is_learners(thread: threading.Thread) -> bool:
        return getattr(getattr(thread, "_target", None), "__module__", None) == "__main__"

    def start_here(thread: threading.Thread) -> None:
        if not is_learners(thread):
            return start(thread)  # which fails, and so tells the library to do without
        return thread.run()

    def join_here(thread: threading.Thread, timeout: float | None = None) -> None:
        if thread.ident is not None:
            join(thread, timeout)

    threading.Thread.start = start_here  # type: ignore[method-assign, assignment]
    threading.Thread.join = join_here  # type: ignore[method-assign, assignment]
    threading.stack_size = lambda _size=0, /: 0
