"""Putting an explanation into a report: the wrong step, its cause, the line, and the fix."""

import difflib
from dataclasses import replace

import numpy

from tromino.debugging import endings, symptoms
from tromino.debugging.explaining import Explanation, explain
from tromino.debugging.fixes.search import Repair
from tromino.debugging.ledger import Fault
from tromino.debugging.memory_layout import Layout
from tromino.debugging.outcomes import Outcome
from tromino.debugging.report import Picture, Report
from tromino.debugging.roles import holds
from tromino.debugging.slicing import Past
from tromino.debugging.suspects import on_lines
from tromino.debugging.traced_cases import TracedCases
from tromino.judges.templates import Counting
from tromino.language import _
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
    """`report` has the symptom, which stays as far as it says more."""
    if run := _bad_access(report, traced_cases, failed):
        report = _with_bad_access(report, run, failed.trial.case.side)
        failed = failed._replace(run=failed.run._replace(lines=run.lines))
    explanation = explain(failed, traced_cases)
    fault, cause = explanation.fault, explanation.cause
    if fault and (fault.is_in_trace or not cause):
        report = _with_fault(report, fault, traced_cases, failed)
    elif not cause and (step := explanation.suspect_step) and step.is_in_trace:
        doubt = _("Cases that pass have such steps too, so this one may be no mistake:")
        report = replace(report, message=f"{report.message}\n{doubt}\n{step.message}")
    lacks = symptoms.of_no_recursion(traced_cases.program, failed)
    if cause:
        word = report.cause if report.cause == "endless-recursion" else cause.word or report.cause
        message, shown = f"{report.message}\n{cause.message}", (*report.shown, *cause.lines[:1])
        report = replace(report, cause=word, message=message, shown=shown)
    elif lacks:
        report = replace(report, cause=lacks.cause, message=f"{report.message}\n{lacks.message}")
    report = _with_places(
        report, explanation, traced_cases.program.source, is_a_skeleton=bool(lacks)
    )
    # From a wrong print alone, the order of the lines is only a guess.
    is_guess = failed.is_finished and not (explanation.suspect_step or lacks)
    return report if is_guess else _with_first_place(report), explanation


def _with_places(
    report: Report, explanation: Explanation, source: Source, *, is_a_skeleton: bool
) -> Report:
    """None is in the teacher's files, or in the `main` that a skeleton came with."""
    lines = [line for line in explanation.lines if line.file not in source.given]
    if is_a_skeleton:
        in_main = {s.line for s in explanation.suspects if s.statement.routine.name in ("", "main")}
        lines = [line for line in lines if line not in in_main]
    if any(line.file in source.given for line in report.shown):
        said = _("That line is the teacher's: check that your code gives it what it expects.")
        report = replace(report, message=f"{report.message}\n{said}")
    return replace(report, places=tuple(lines[:_MOST_PLACES]))


def with_feeders(report: Report, program: Program) -> Report:
    """For a crash before any case was seen to arrive: the lines that led to it."""
    past = Past(program.listing, [], [])
    found = past.feeding(on_lines(report.places[:1], past), on_lines(report.places, past))
    lines = dict.fromkeys([*report.places[:1], *(suspect.line for suspect in found)])
    return replace(report, places=tuple(lines)[:_MOST_PLACES])


def _with_fault(report: Report, fault: Fault, traced_cases: TracedCases, failed: Outcome) -> Report:
    said = [fault.message]
    if fault.is_in_trace and _counts_otherwise(traced_cases.layout, report.counting):
        note = _(
            "Those cells and the picture go by the program's own indices: its hole is at {hole}.",
            hole=traced_cases.get(failed.trial).hole,
        )
        said.append(note)
    if not failed.is_finished:
        said.append(report.message)  # how the run then ended
    is_on_a_line = fault.is_in_trace and fault.cause not in _ON_NO_LINE
    return replace(
        report,
        cause=report.cause if report.cause == "endless-recursion" else fault.cause,
        message="\n".join(said),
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
    texts = {c: text for c, text in texts.items() if holds(whole, c) and text != trace.empty}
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
    said = _("Look at line {line} first.", line=report.places[0])
    shown = *report.shown, report.places[0]
    return replace(report, message=f"{report.message} {said}", shown=shown)


def _bad_access(report: Report, traced_cases: TracedCases, failed: Outcome) -> Run | None:
    """Where the trace shows no wrong step, a compiler's address checks may show a line."""
    is_about_labels = report.cause in ("misplaced-hole", "numbering", "reused-number")
    if failed.kind not in ("wrong", "crashed") or is_about_labels or endings.is_endless(failed.run):
        return None
    fault = traced_cases.fault(failed)
    is_explained = fault and (fault.is_in_trace or failed.kind == "wrong")
    return None if is_explained else traced_cases.program.bad_access(failed.trial.feed)


def _with_bad_access(report: Report, run: Run, side: int) -> Report:
    error, cause = endings.error_in(run.stderr), report.cause
    said = _(
        "The compiler's checks stop it at line {line}: {error}", line=run.lines[0], error=error
    )
    if endings.is_endless(run):
        cause = "endless-recursion"
    elif side > 8 and "out of bounds" in error:
        cause = "too-large"
    return replace(report, cause=cause, message=f"{said}\n{report.message}", shown=run.lines[:1])


def with_repair(report: Report, repair: Repair) -> Report:
    """The finding stays as it was, since it may have been printed."""
    places = tuple(dict.fromkeys([*repair.lines, *report.places]))[:_MOST_PLACES]
    if repair.fix is None or report.source is None:
        return replace(report, places=places)
    return replace(report, places=places, fix=_diff(repair.fix, report.source))


def _diff(edit: Edit, source: Source) -> str:
    name = edit.line.file or source.name
    old, new = (one.files[name].removesuffix("\n") for one in (source, edit.made_in(source)))
    diff = difflib.unified_diff(old.split("\n"), new.split("\n"), name, name, n=1, lineterm="")
    return "\n".join(diff) + "\n"
