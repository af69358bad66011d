"""The first part of a report on a wrong program: what happened in the run that failed."""

from dataclasses import replace

import numpy

from tromino.debugging.findings import Finding, Id
from tromino.debugging.formats import OtherFormat
from tromino.debugging.inferring.layout import Layout
from tromino.debugging.inferring.roles import holds
from tromino.debugging.locating.explaining import Explanation, explain
from tromino.debugging.locating.guards import deciding_values
from tromino.debugging.locating.ledger import Fault
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.debugging.outcomes import Outcome
from tromino.debugging.report import summary
from tromino.debugging.report.located import located
from tromino.debugging.report.report import Picture, Report
from tromino.debugging.requests import Request
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Counting
from tromino.language import printable
from tromino.model.cover import Cover
from tromino.model.piece import HOLE
from tromino.programs.runs import Run

# Something is lacking, or was wrong before the recursion began.
_ON_NO_LINE = "missed-write", "missed-quadrant", "base-case", "shared-rows"


def explained(
    report: Report, traced_cases: TracedCases, failed: Outcome
) -> tuple[Report, Explanation]:
    """Add the wrong step. The symptom stays as far as it says more."""
    if run := _bad_access(report, traced_cases, failed):
        report = _with_bad_access(report, run, failed.trial.case.side)
        trace = replace(failed.trace, run=failed.run._replace(lines=run.lines))
        failed = failed._replace(trace=trace)
    explanation = explain(failed, traced_cases)
    fault, cause = explanation.fault, explanation.cause
    # With two holes, a step is wrong by one of them and right by the other.
    has_two_holes = cause is not None and cause.finding.id is Id.TWO_HOLES
    if fault and (fault.is_in_trace or not cause) and not has_two_holes:
        report = _with_fault(report, fault, traced_cases, failed)
    return report, explanation


def with_other_format(report: Report, other: OtherFormat) -> Report:
    """Put the format mistakes in place of the symptom, and of the lines that it pointed to."""
    findings, plan = tuple(other.mistakes), other.judge.plan
    may_be_a_literal = plan.own_side and not plan.keeps_board  # a board printed as it stands
    is_right = other.is_right and not may_be_a_literal
    if is_right and plan.keeps_board and not report.is_not_followed:
        findings += (Id.RIGHT_IN_OWN_FORMAT(),)
    report = replace(report, is_right_its_own_way=is_right, places=(), shown=())
    # An output that cannot be read has no score, unless the recursion's points would go with it.
    has_earned_points = is_right and report.recursion_sides
    if not (report.is_checked or has_earned_points):
        return replace(report, findings=findings + report.findings)
    if report.cause not in ("misplaced-hole", "numbering"):
        report = replace(report, cause="wrong-format")
    return replace(report, findings=findings)


def with_own_bug(report: Report, own_cases: TracedCases) -> Report:
    """Add a bug that a format mistake hides. No fix is sought: none could make every case pass."""
    failed = own_cases.results.failed
    if failed is None or not report.is_checked:
        return report
    own = summary.summarize_results(own_cases.judge, Request(), own_cases.results)
    if not own.is_checked:
        return report
    own, explanation = explained(own, own_cases, failed)
    own = located(own, own_cases.program, explanation)
    report = _adding(report, Id.WRONG_IN_OWN_FORMAT(side=failed.trial.case.side), *own.findings)
    report = replace(report, cause=own.cause, places=own.places, advice=own.advice)
    return replace(report, shown=own.shown, picture=own.picture)


def _adding(report: Report, *findings: Finding) -> Report:
    return replace(report, findings=(*report.findings, *findings))


def _with_fault(report: Report, fault: Fault, traced_cases: TracedCases, failed: Outcome) -> Report:
    findings, trace = fault.findings, traced_cases.trace(failed.trial)
    if (
        fault.is_in_trace
        and fault.cause not in _ON_NO_LINE
        and trace.steps[fault.step].kind == "write"
    ):
        findings += (deciding_values(trace.steps[fault.step], trace, traced_cases.program.listing),)
    names_cells = fault.is_in_trace and (fault.cells or fault.square)
    if names_cells and _counts_otherwise(traced_cases.layout, report.counting):
        findings += (Id.OWN_INDICES(hole=traced_cases.get(failed.trial).hole),)
    if not failed.is_finished:
        findings += report.findings  # how the run then ended
    is_on_a_line = fault.is_in_trace and fault.cause not in _ON_NO_LINE
    return replace(
        report,
        cause=report.cause if report.cause == "endless-recursion" else fault.cause,
        findings=findings,
        shown=tuple(fault.lines[:1]) if is_on_a_line else report.shown,
        picture=_picture(fault, traced_cases, failed) or report.picture,
    )


def _counts_otherwise(layout: Layout, counting: Counting) -> bool:
    """Does the rest of the report name some cell by other numbers than the program's indices?"""
    cells = (0, 0), (0, 1)
    return any(layout.in_memory(cell, 4) != counting.name(4, cell) for cell in cells)


def _picture(fault: Fault, traced_cases: TracedCases, failed: Outcome) -> Picture | None:
    """The board just after the wrong step."""
    if not fault.is_in_trace:
        return None
    trace, layout, side, hole, _is_seen = traced_cases.get(failed.trial)
    first, whole = layout.first, layout.square(side)
    steps = trace.steps[: fault.step + 1] if traced_cases.labels else []
    texts = {step.cell: step.text for step in steps if step.kind == "write"}
    texts = {cell: text for cell, text in texts.items() if holds(whole, cell)}
    names = ["", *dict.fromkeys(texts.values())]
    grid = numpy.zeros((side, side), int)
    for (row, col), text in texts.items():
        grid[row - first, col - first] = names.index(text)
    if hole not in texts or hole not in fault.cells:
        grid[hole[0] - first, hole[1] - first] = HOLE
    cells = tuple((r - first, c - first) for r, c in fault.cells if holds(whole, (r, c)))
    square = fault.square
    focus = square and (square.row - first, square.col - first, square.side)
    return Picture(
        Cover(grid, lambda number: printable(names[number])), cells, focus, (first, first)
    )


def _bad_access(report: Report, traced_cases: TracedCases, failed: Outcome) -> Run | None:
    """Where the trace shows no wrong step, a compiler's address checks may show a line."""
    is_about_labels = report.cause in ("misplaced-hole", "numbering", "reused-number")
    is_endless = failed.run.error_kind == "stack"
    if failed.kind not in ("wrong", "crashed") or is_about_labels or is_endless:
        return None
    fault = traced_cases.fault(failed)
    is_explained = fault and (fault.is_in_trace or failed.kind == "wrong")
    return None if is_explained else traced_cases.program.bad_access(failed.trial.feed)


def _with_bad_access(report: Report, run: Run, side: int) -> Report:
    assert run.error
    cause = report.cause
    if run.error.kind == "stack":
        cause = "endless-recursion"
    elif side > EVERY_HOLE_SIDE and run.error.kind == "index":
        cause = "too-large"
    findings = Id.STOPPED_BY_CHECKS(line=run.lines[0], error=run.error.text), *report.findings
    return replace(report, cause=cause, findings=findings, shown=run.lines[:1])
