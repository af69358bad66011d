"""Putting an explanation into a report: the wrong step, its cause, the line, and the fix."""

import difflib
from dataclasses import replace

import numpy

from tromino.debugging.findings import Finding, Id
from tromino.debugging.formats import OtherFormat
from tromino.debugging.inferring.layout import Layout
from tromino.debugging.inferring.roles import holds
from tromino.debugging.locating import symptoms
from tromino.debugging.locating.explaining import Explanation, explain
from tromino.debugging.locating.fixes.search import Repair
from tromino.debugging.locating.ledger import Fault
from tromino.debugging.locating.slicing import Past
from tromino.debugging.locating.suspects import on_lines
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.debugging.outcomes import Outcome
from tromino.debugging.report import summary
from tromino.debugging.report.report import Picture, Report
from tromino.debugging.requests import Request
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Counting
from tromino.model.cover import Cover
from tromino.model.piece import HOLE
from tromino.programs.program import Edit, Program
from tromino.programs.runs import Run
from tromino.programs.sources import Source

_MOST_PLACES = 5
# Something is lacking, or was wrong before the recursion began.
_ON_NO_LINE = "missed-write", "missed-quadrant", "base-case", "shared-rows"


def explained(
    report: Report, traced_cases: TracedCases, failed: Outcome
) -> tuple[Report, Explanation]:
    """Add the wrong step, its cause and the lines. The symptom stays as far as it says more."""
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
    lacks = symptoms.of_no_recursion(traced_cases.program, failed)
    if cause:
        word = report.cause if report.cause == "endless-recursion" else cause.word or report.cause
        report = _adding(report, cause.finding, *filter(None, [cause.detail]))
        report = replace(report, cause=word, shown=(*report.shown, *cause.lines[:1]))
    elif lacks:
        report = replace(_adding(report, *lacks.findings), cause=lacks.cause)
    report = _with_places(
        report, explanation, traced_cases.program.source, is_a_skeleton=bool(lacks)
    )
    has_a_lead = not failed.is_finished or explanation.suspect_step or lacks
    return _with_first_place(report) if has_a_lead else report, explanation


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
    own = explained(own, own_cases, failed)[0]
    report = _adding(report, Id.WRONG_IN_OWN_FORMAT(side=failed.trial.case.side), *own.findings)
    return replace(report, cause=own.cause, places=own.places, shown=own.shown, picture=own.picture)


def _adding(report: Report, *findings: Finding) -> Report:
    return replace(report, findings=(*report.findings, *findings))


def _with_places(
    report: Report, explanation: Explanation, source: Source, *, is_a_skeleton: bool
) -> Report:
    """None is in the teacher's files, or in the `main` that a skeleton came with."""
    lines = [line for line in explanation.lines if line.file not in source.given]
    if is_a_skeleton:
        in_main = {s.line for s in explanation.suspects if s.statement.routine.name in ("", "main")}
        lines = [line for line in lines if line not in in_main]
    if any(line.file in source.given for line in report.shown):
        report = _adding(report, Id.TEACHERS_LINE())
    return replace(report, places=tuple(lines[:_MOST_PLACES]))


def with_feeders(report: Report, program: Program) -> Report:
    """For a crash before any case was seen to arrive: the lines that led to it."""
    past = Past(program.listing, [], [])
    found = past.feeding(on_lines(report.places[:1], past), on_lines(report.places, past))
    lines = dict.fromkeys([*report.places[:1], *(suspect.line for suspect in found)])
    return replace(report, places=tuple(lines)[:_MOST_PLACES])


def _with_fault(report: Report, fault: Fault, traced_cases: TracedCases, failed: Outcome) -> Report:
    findings = fault.findings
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
    return Picture(Cover(grid, names.__getitem__), cells, focus, (first, first))


def _with_first_place(report: Report) -> Report:
    """The most suspect line is named, unless it has been spoken of."""
    if not report.places or report.places[0] in report.shown:
        return report
    report = _adding(report, Id.GUESSED_LINE(line=report.places[0]))
    return replace(report, shown=(*report.shown, report.places[0]))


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


def with_repair(report: Report, repair: Repair) -> Report:
    """The finding stays as it was, since it may have been printed."""
    places = tuple(dict.fromkeys([*repair.lines, *report.places]))[:_MOST_PLACES]
    fix = _diff(repair.fix, report.source) if repair.fix and report.source else None
    return replace(report, places=places, fix=fix, was_searched=True)


def _diff(edit: Edit, source: Source) -> str:
    name = edit.line.file or source.name
    old, new = (one.files[name].removesuffix("\n") for one in (source, edit.made_in(source)))
    diff = difflib.unified_diff(old.split("\n"), new.split("\n"), name, name, n=1, lineterm="")
    return "\n".join(diff) + "\n"
