"""Is one mistake all that stands between a program and every case? Then its score has a floor.

The floor is a share of the points that the program would get without that mistake. So a program
that tiles by loops cannot get more with a mistake than it would with none.
"""

import re
from collections import Counter
from dataclasses import replace

from tromino.debugging import credit
from tromino.debugging.cases import Results, examine, tallies
from tromino.debugging.findings import Id
from tromino.debugging.formats import OtherFormat
from tromino.debugging.judge import Judge
from tromino.debugging.locating.fixes.search import Repair
from tromino.debugging.plans import plan_of
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request
from tromino.judges.demands import SLIPS
from tromino.programs.program import Edit, Program

_MOST_SUPPLIED = 0.25  # of the words of the recursion. A fix that adds more writes the algorithm
_WORD = re.compile(r"\w+|\S")
_IN_INPUT = {
    *(Id.READS_THE_EXPONENT, Id.READS_THE_SIDE, Id.OTHER_LAYOUT, Id.HAS_OWN_HOLE),
    *(Id.COUNTS_FROM_ELSEWHERE, Id.SHOULD_COUNT_UP, Id.SHOULD_COUNT_DOWN),
    *(Id.SHOULD_READ_ROW_FIRST, Id.SHOULD_READ_COLUMN_FIRST),
}
_IN_MEMORY_ONLY = {Id.PRINTS_OTHERWISE, Id.LABELS_OTHERWISE}


def with_floor_for_format(
    report: Report, request: Request, results: Results, other: OtherFormat | None
) -> Report:
    assert request.task
    if not (request.task.one_mistake and _has_one_format_mistake(request, results, other)):
        return report
    points = request.task.points.output + (report.points.get("recursion") or 0)
    return replace(report, points_without_mistake=points)


def with_floor_for_fix(report: Report, request: Request, judge: Judge, repair: Repair) -> Report:
    task, program = request.task, judge.program
    if not (task and task.one_mistake and repair.fixed and len(repair.edits) == 1):
        return report
    if _supplies_the_algorithm(repair.edits[0], program):
        return report
    if report.points.get("recursion") or not task.points.recursion:
        return replace(report, points_without_mistake=sum(task.points))
    # The bug has hidden whether it divides and conquers, so the fixed program must show that.
    evidence = credit.evidence_once_fixed(Judge(program.changed(repair.fixed), judge.plan), request)
    points = sum(task.points) if evidence.divides == "yes" else task.points.output
    report = replace(report, points_without_mistake=points)
    notes = tuple(note for note in report.asides if note.id is not Id.NOT_FOLLOWED)
    if evidence.divides == "unknown":
        note = Id.NOT_FOLLOWED(reasons=[evidence.reason])
        notes = tuple(note for note in notes if note.id is not Id.ONLY_SOLVES_2X2)
        return replace(report, recursion_sides=None, asides=(*notes, note))
    return replace(report, recursion_sides=tallies(request, []), asides=notes)


def _has_one_format_mistake(request: Request, results: Results, other: OtherFormat | None) -> bool:
    assert request.task
    mistakes = [mistake.id for mistake in other.mistakes] if other else []
    in_input = [mistake for mistake in mistakes if mistake in _IN_INPUT]
    if not in_input and len(results.problem_kinds) == 1 and results.problem_kinds <= SLIPS:
        return True
    if not (other and other.is_right and other.judge.plan.convention.takes_side):
        return False
    own = other.judge.plan
    if not in_input:
        return not (_IN_MEMORY_ONLY.isdisjoint(mistakes) or other.results.unchecked)
    if len(in_input) > 1 or (request.task.takes_hole and not own.takes_any_hole):
        return False
    # The proof: the same task, but with the case given as the program wants it.
    task = request.task._replace(input=own.convention.input, args=own.convention.args)
    judge = Judge(other.judge.program, plan_of(task, request.demands, request.checker))
    return examine(judge, request._replace(task=task, every_case=False)).failed is None


def _supplies_the_algorithm(edit: Edit, program: Program) -> bool:
    listing = program.listing
    recursions = [function.name for function in program.outline.recursions]
    own_words = 0
    for routine in listing.reached_from(recursions) or listing.routines:
        for statement in routine.body:
            data = listing.data[statement.line.file]
            own_words += _words(data[statement.start : statement.end].decode()).total()
    new_words = 0
    for start, end, text in edit.splices:
        old = listing.data[edit.line.file][start:end].decode()
        new_words += (_words(text) - _words(old)).total()
    return new_words > _MOST_SUPPLIED * own_words


def _words(code: str) -> Counter[str]:
    return Counter(_WORD.findall(code))
