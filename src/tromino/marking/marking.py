"""Marking a class: every program gets the same cases, on all cores."""

import contextvars
import os
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any, NamedTuple

from tromino.clock import Progress
from tromino.debugging.convention import Convention
from tromino.debugging.debugging import diagnose
from tromino.debugging.diagnosis import Diagnosis, Tally
from tromino.debugging.examining import Findings, Request
from tromino.errors import InputError
from tromino.marking.submissions import Submission

_SLOWEST_FIRST = ["Java", "Python", "C++", "C"]


class Mark(NamedTuple):
    submission: Submission
    diagnosis: Diagnosis
    sides: tuple[Tally, ...]  # the same sides and totals for everyone

    @property
    def passed(self) -> int:
        return sum(side.passed for side in self.sides)

    @property
    def total(self) -> int:
        return sum(side.total for side in self.sides)

    @property
    def score(self) -> float | None:
        """Out of 100. Each side weighs the same, however many of its holes are tried.

        None where a number would be unfair: the program works, but not on the class's cases, or
        it shows its board in a way that cannot be read.
        """
        found = self.diagnosis
        if (found._has_own_case and self.passed) or found.cause == "no-board":
            return None
        checked = [s for s in self.sides if not 0 < self.diagnosis._unchecked <= s.side]
        return round(100 * sum(side.passed / side.total for side in checked) / len(checked), 1)

    @property
    def outcome(self) -> str:
        is_partial = self.diagnosis.valid and self.passed < self.total
        return "partly-checked" if is_partial else self.diagnosis._outcome

    @property
    def language(self) -> str:
        return self.submission.source.language if self.submission.source else ""

    def to_dict(self) -> dict[str, Any]:
        who = {
            "student": self.submission.student,
            "file": self.submission.file,
            "language": self.language,
        }
        how = {
            "passed": self.passed,
            "total": self.total,
            "score": self.score,
            "outcome": self.outcome,
        }
        return {
            **who,
            **how,
            "sides": [side._asdict() for side in self.sides],
            **self.diagnosis.to_dict(),
        }


def mark_class(
    submissions: list[Submission], request: Request, progress: Progress | None = None
) -> list[Mark]:
    usual = request.convention or Convention("{side} {row} {col}")
    sides, stop = Findings(usual.trials(request.most_side)).tallies(), threading.Event()
    # One program to a core, so that the marking does not crowd its own programs.
    with ThreadPoolExecutor(_cores()) as pool:
        try:
            jobs = {
                index: pool.submit(
                    contextvars.copy_context().run, _mark, submission, request, sides, stop
                )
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


def _mark(
    submission: Submission, request: Request, sides: tuple[Tally, ...], stop: threading.Event
) -> Mark:
    try:
        if submission.source is None:
            raise InputError(submission.note)
        found = diagnose(submission.source, request._replace(every_case=True), stop)
        found = replace(found, notes=(*filter(None, [submission.note]), *found.notes))
    except (InputError, OSError) as error:
        found = Diagnosis(cause="not-run", message=str(error), _outcome="not-run")
    passed = {side.side: side.passed for side in found._tallies}
    return Mark(
        submission,
        found,
        tuple(s._replace(passed=min(passed.get(s.side, 0), s.total)) for s in sides),
    )


def _rank(submission: Submission) -> int:
    return _SLOWEST_FIRST.index(submission.source.language) if submission.source else 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
