"""Marking a class: every program gets the same cases, on all cores."""

import contextvars
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any, NamedTuple

from tromino.clock import Progress
from tromino.debugging.debug import diagnose
from tromino.debugging.diagnosis import diagnosis_of
from tromino.debugging.findings import Id
from tromino.debugging.report import summary
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.marking.people import Person
from tromino.marking.submissions import Submission
from tromino.programs.disk import DiskFullError
from tromino.programs.sources import language_of


class Mark(NamedTuple):
    submission: Submission
    report: Report
    review: tuple[str, ...] = ()  # see `review.py`
    same_as: tuple[Person, ...] = ()

    @property
    def person(self) -> Person:
        return self.submission.person

    @property
    def language(self) -> str:
        return self.submission.source.language if self.submission.source else ""

    def to_dict(self) -> dict[str, Any]:
        return {
            "student": self.person.student,
            "name": self.person.name,
            "id": self.person.id,
            "late": self.person.late,
            "file": self.submission.file,
            "language": self.language,
            **diagnosis_of(self.report).to_dict(),
            "score": self.report.score,
            "sides": [side._asdict() for side in self.report.sides],
            "review": list(self.review),
            "same_as": [person.student for person in self.same_as],
            "passed_over": list(self.submission.passed_over),
        }


def mark_all(
    submissions: list[Submission],
    request: Request,
    keep: Callable[[Mark], None],
    progress: Progress | None = None,
) -> None:
    """Mark each submission, and call `keep` with its mark at once, in the thread that made it."""
    request, stop = request._replace(every_case=True), threading.Event()

    def mark_one(submission: Submission) -> None:
        keep(Mark(submission, _report(submission, request, stop)))

    # One program to a core, so that the marking does not crowd its own programs.
    with ThreadPoolExecutor(_cores()) as pool:
        try:
            ordered = sorted(submissions, key=_rank)
            jobs = [pool.submit(contextvars.copy_context().run, mark_one, one) for one in ordered]
            for job in jobs:
                while wait([job], 0.1).not_done:
                    if progress:
                        progress(sum(other.done() for other in jobs) / len(jobs))
                job.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _report(submission: Submission, request: Request, stop: threading.Event) -> Report:
    source, note = submission.source, Id.TEXT(text=submission.note)
    if not submission.can_be_scored:
        return summary.not_run(source, request, note)
    if source is None:
        return summary.nothing_to_run(request, note)
    try:
        report = diagnose(source, request, stop)
    except DiskFullError:  # which is no fault of this program, and would spoil the next too
        raise
    except (InputError, OSError) as error:
        report = summary.not_run(source, request, Id.TEXT(text=str(error)))
    except Exception as error:  # one odd program must not cost the class its marks
        report = summary.not_run(source, request, Id.OUR_FAULT(error=repr(error)))
    if submission.doubt and report.score == 0:
        said = _("{file} would get 0.", file=quoted(submission.file, 200))
        return summary.not_run(source, request, Id.TEXT(text=f"{said} {submission.doubt}"))
    return replace(report, asides=(note, *report.asides)) if submission.note else report


def _rank(submission: Submission) -> int:
    return -language_of(submission.source.start).slowness if submission.source else 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
