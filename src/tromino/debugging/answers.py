"""What the tracing process sends to its parent: a line of JSON for each report, or for an error.

The learner's program runs in that process, and could write these lines itself. So the parent checks
the type of every field, and that the fields fit the program, the request and the parent's own runs.
"""

import json
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, get_type_hints

import numpy

from tromino.debugging.cases import Results, Tally, tallies
from tromino.debugging.findings import Finding
from tromino.debugging.report.report import CAUSES, OUTCOMES, Picture, Report
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.language import printable, printable_lines
from tromino.model.cover import Cover
from tromino.model.piece import HOLE
from tromino.programs.program import LackingError
from tromino.programs.sources import Source

_KNOWN_TO_PARENT = "source", "task", "was_handed_in", "language"
_SENT = [field.name for field in fields(Report) if field.name not in _KNOWN_TO_PARENT]


class BadAnswerError(Exception):
    """The line is not one that tromino would have written."""


def encode(answer: Report | InputError) -> bytes:
    if isinstance(answer, Report):
        data = {name: _plain(getattr(answer, name)) for name in _SENT}
    else:
        data = {"error": str(answer), "is_lack": isinstance(answer, LackingError)}
    text = json.dumps(data, ensure_ascii=False, default=lambda number: number.item())  # NumPy's
    return text.encode(errors="replace") + b"\n"


def _plain(value: object) -> object:
    if isinstance(value, Finding):  # its fields may be any objects, so it goes in words
        return [value.id.value, {}, str(value)]
    if isinstance(value, Cover):
        return [value.grid.tolist(), [value.name(n + 1) for n in range(value.piece_count)]]
    if isinstance(value, tuple | frozenset):
        return [_plain(item) for item in value]
    return value


def decode(line: bytes, source: Source, request: Request, results: Results | None) -> Report:
    """Return the report on a line. Raise the InputError that is on it, or else BadAnswerError."""
    import msgspec  # here, because the tracing process does not need it

    def cover_from(_type: type, value: object) -> Cover:
        return _cover(*msgspec.convert(value, tuple[list[list[int]], list[str]]))

    types = get_type_hints(Report)
    try:
        data = msgspec.json.decode(line, type=dict[str, Any])
        if "error" in data:
            error_class = LackingError if data["is_lack"] else InputError
            raise error_class(printable_lines(msgspec.convert(data["error"], str)))
        values = {
            name: msgspec.convert(data[name], types[name], dec_hook=cover_from) for name in _SENT
        }
    except InputError:
        raise
    except (msgspec.MsgspecError, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise BadAnswerError from error
    report = Report(source, task=request.task, **values)
    if not all(_checks(report, source, request)) or (
        results and _is_better(report, request, results)
    ):
        raise BadAnswerError
    return report


def _cover(rows: list[list[int]], names: list[str]) -> Cover:
    grid = numpy.array(rows, numpy.int32)
    if grid.ndim != 2 or grid.min() < HOLE or grid.max() > len(names):
        raise BadAnswerError
    return Cover(grid, lambda number: printable(names[number - 1]))


def _checks(report: Report, source: Source, request: Request) -> Iterator[bool]:
    """Yield the result of each check that a report must pass before it is used."""
    due = tallies(request, [])
    yield report.outcome in OUTCOMES
    yield report.cause is None or report.cause in CAUSES
    yield _has_totals(report.sides, due)
    yield report.recursion_sides is None or _has_totals(report.recursion_sides, due)
    yield 0 <= report.points_without_mistake <= sum(request.task.points if request.task else ())
    findings = *report.findings, report.where, report.advice, *report.asides, *report.method
    yield all(finding.text is not None for finding in findings if finding)
    lines = *report.places, *report.shown, report.cost and report.cost.loop
    yield all(line.file in source.by_line_file for line in lines if line)
    yield report.picture is None or _is_drawable(report.picture)
    yield report.replay is None or isinstance(report.replay.get("cases"), list)


def _has_totals(sides: tuple[Tally, ...], due: tuple[Tally, ...]) -> bool:
    is_possible = all(0 <= side.passed <= side.total for side in sides)
    return is_possible and tuple(side._replace(passed=0) for side in sides) == due


def _is_drawable(picture: Picture) -> bool:
    rows, cols = picture.cover.shape
    return all(0 <= row < rows and 0 <= col < cols for row, col in picture.marked)


def _is_better(report: Report, request: Request, results: Results) -> bool:
    """Return True if a report claims more than the parent saw when it ran the task's cases."""
    seen = tallies(request, results.passed)
    return (
        any(claimed.passed > side.passed for claimed, side in zip(report.sides, seen, strict=True))
        or report.unchecked_side not in (0, results.unchecked_side)
        or (report.valid and results.failed is not None)
    )
