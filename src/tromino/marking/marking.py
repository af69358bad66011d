"""Marking a class: every program gets the same cases, on all cores."""

import contextvars
import os
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any, NamedTuple

from tromino.clock import Progress
from tromino.debugging import reporting
from tromino.debugging.debugging import diagnose
from tromino.debugging.diagnosis import diagnosis_of
from tromino.debugging.report import Report
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.marking.submissions import Submission

_SLOWEST_FIRST = ["Java", "Python", "C++", "C"]


class Mark(NamedTuple):
    submission: Submission
    report: Report
    review: tuple[str, ...] = ()  # see `review.py`
    same_as: tuple[str, ...] = ()  # other students

    @property
    def language(self) -> str:
        return self.submission.source.language if self.submission.source else ""

    def to_dict(self) -> dict[str, Any]:
        return {
            "student": self.submission.student,
            "file": self.submission.file,
            "language": self.language,
            **diagnosis_of(self.report).to_dict(),
            "score": self.report.score,
            "sides": [side._asdict() for side in self.report.sides],
            "review": list(self.review),
            "same_as": list(self.same_as),
        }


def mark_class(
    submissions: list[Submission], request: Request, progress: Progress | None = None
) -> list[Mark]:
    request, stop = request._replace(every_case=True), threading.Event()
    # One program to a core, so that the marking does not crowd its own programs.
    with ThreadPoolExecutor(_cores()) as pool:
        try:
            jobs = {
                index: pool.submit(contextvars.copy_context().run, _mark, submission, request, stop)
                for index, submission in sorted(
                    enumerate(submissions), key=lambda item: _rank(item[1])
                )
            }
            while waiting := wait(jobs.values(), 0.1).not_done:
                if progress:
                    progress(1 - len(waiting) / len(jobs))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [jobs[index].result() for index in sorted(jobs)]


def _mark(submission: Submission, request: Request, stop: threading.Event) -> Mark:
    if submission.source is None:
        return Mark(submission, reporting.nothing_to_run(request, submission.note))
    if not submission.can_run:
        return Mark(submission, reporting.not_run(submission.source, request, submission.note))
    try:
        report = diagnose(submission.source, request, stop)
    except (InputError, OSError) as error:
        report = reporting.not_run(submission.source, request, str(error))
    notes = (submission.note, *report.notes) if submission.note else report.notes
    return Mark(submission, replace(report, notes=notes))


def _rank(submission: Submission) -> int:
    return _SLOWEST_FIRST.index(submission.source.language) if submission.source else 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
