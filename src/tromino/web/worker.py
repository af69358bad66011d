"""What the site's Web Worker runs: the server's questions, and a learner's program besides."""

import json
import sys
from collections.abc import Callable

from tromino import limits
from tromino.debugging.checkers.in_process import checker_of
from tromino.errors import InputError
from tromino.formats.files import require_within
from tromino.handout import samples
from tromino.judges.assignments import Assignment
from tromino.judges.languages import SITE_LANGUAGES
from tromino.language import spelling_options, use_language
from tromino.solving import regions  # noqa: F401 - loaded now, so that the first hint is quick
from tromino.web import assignments, browser_runs
from tromino.web.questions import QUESTIONS, Json
from tromino.web.words import field_for

_DEEPEST = 500  # calls

Send = Callable[[str, str], object]
"""Takes "early" and a reply as JSON, or else an `Activity` and no text."""


def answer(question: str, body: str, language: str, send: Send) -> str:
    """Return the last reply, as JSON. Any earlier ones go to `send`."""
    with use_language(language), spelling_options(field_for):
        try:
            # A handout comes in base64, which is longer.
            most = 2 * limits.PAGE_HANDOUT_BYTES if question == "pack" else limits.PAGE_BODY_BYTES
            require_within(len(body.encode(errors="replace")), most)
            reply = _reply(question, json.loads(body), send)
        except browser_runs.CompilerNeededError:
            reply = {"status": "needsCompiler"}
        except InputError as error:
            reply = {"status": "failed", "message": str(error)}
    return json.dumps(reply)


def _reply(question: str, asked: Json, send: Send) -> Json:
    if question in QUESTIONS:
        return QUESTIONS[question](asked, None)
    if question == "pack":
        return assignments.pack(asked)
    if question == "name":
        return {"name": browser_runs.file_name(asked)}
    if question == "format":
        return _about_format(assignments.unpacked(asked["packed"]), send)
    if question == "assignment":
        assignment = assignments.unpacked(asked["packed"])
        is_usual = asked.get("hasUsualFormat", True)
        return assignments.as_json(assignment, SITE_LANGUAGES, has_usual_format=is_usual)
    for report in browser_runs.reports(asked, lambda activity: send(activity, "")):
        send("early", json.dumps({"status": "running", "report": report}))
    return {"status": "done"}


def _about_format(assignment: Assignment, send: Send) -> Json:
    """Try the checker on the samples, apart from the statement, which the page trusts as HTML."""
    if assignment.task.checker:
        send("runningPython", "")
    complaint = samples.complaint_about(assignment, checker_of(assignment.task))
    return {"hasUsualFormat": not complaint}


def prepare() -> None:
    """Fit the browser's Python to the habits of learners' programs."""
    # The browser's stack is small, and overflowing it ends Python without a word on the cause.
    sys.setrecursionlimit(_DEEPEST)
    sys.setrecursionlimit = lambda _limit, /: None
