"""A program that fails its task because it is written for another format.

Held to the task's case, such a program takes a wrong step in a line that is right. So its own
format is found first, as it would be with no task, and it is judged in that.
"""

from dataclasses import replace
from typing import NamedTuple

from tromino import limits
from tromino.debugging import basic_report, examining, explained_report
from tromino.debugging.by_trace import TraceExaminer
from tromino.debugging.differences import Differences
from tromino.debugging.examining import Findings
from tromino.debugging.habits import Habits
from tromino.debugging.outcomes import Outcome
from tromino.debugging.report import Report
from tromino.debugging.requests import Request
from tromino.debugging.traced_cases import TracedCases
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.language import _
from tromino.programs.program import Program


class OtherFormat(NamedTuple):
    slips: list[str]  # each way in which it differs from the task's
    examiner: TraceExaminer
    found: Findings  # in that format

    @property
    def traced_cases(self) -> TracedCases:
        return TracedCases(self.examiner.program, self.found, self.examiner.habits)


def find(program: Program, request: Request, failed: Outcome, habits: Habits) -> OtherFormat | None:
    """None unless a slip can be named."""
    task = request.task
    if not (task and any(task.templates) and habits.is_sure):
        return None
    differences = Differences(program, request, failed, habits)
    in_print = list(differences.in_print())
    slips = [*differences.in_input(with_first_number=True), *in_print]
    if_right = [] if slips else list(differences.if_right())
    if not (slips or if_right):
        return None
    examiner = TraceExaminer(program, habits)
    found = examining.examine(examiner, _with_no_task(request))
    if _may_hide_its_counting(found, habits):
        slips = [*differences.in_input(with_first_number=False), *in_print]
    if slips:
        return OtherFormat([*slips, *differences.in_no_print()], examiner, found)
    return OtherFormat(if_right, examiner, found) if if_right and _is_right(found) else None


def _may_hide_its_counting(found: Findings, habits: Habits) -> bool:
    """A bug that moves the pieces or the print by one cell looks like another counting."""
    failed = found.failed
    return failed is not None and (habits.layout.may_be_shifted or failed.is_in_print)


def _with_no_task(request: Request) -> Request:
    """To the task's largest side, but far enough for most mistakes to show."""
    stated = request.most_side or (request.task and request.task.most_side) or limits.PROGRAM_SIDE
    return Request(most_side=min(max(stated, EVERY_HOLE_SIDE), limits.PROGRAM_SIDE))


def _is_right(found: Findings) -> bool:
    return bool(found.passed) and found.failed is None and found.open_doubt is None


def with_slips(report: Report, other: OtherFormat) -> Report:
    """They take the place of the symptom, and of the lines that it pointed to."""
    said, habits = list(other.slips), other.examiner.habits
    # One board that is printed as it stands shows nothing.
    may_be_a_literal = habits.own_side and not habits.keeps_board
    is_right = _is_right(other.found) and not (may_be_a_literal or habits.has_strange_input)
    if is_right and habits.keeps_board and not report.is_not_followed:
        said.append(_("In its own format, its recursion lays the right pieces."))
    report = replace(report, is_right_its_own_way=is_right, places=(), shown=())
    # A print that cannot be read has no score, unless the recursion's points would go with it.
    has_earned_points = is_right and report.recursion_sides
    if not (report.is_checked or has_earned_points):
        return replace(report, message="\n".join([*said, report.message]))
    if report.cause not in ("misplaced-hole", "numbering"):
        report = replace(report, cause="wrong-format")
    return replace(report, message="\n".join(said))


def with_own_mistake(report: Report, other: OtherFormat) -> Report:
    """A slip may hide a bug. No fix is sought, since none could make every case pass."""
    failed, habits = other.found.failed, other.examiner.habits
    is_only_for_its_case = other.found.passes_own_case and not habits.promises_any_hole
    if failed is None or not report.is_checked or is_only_for_its_case:
        return report
    own = basic_report.report_of(other.examiner, Request(), other.found, habits)
    if not own.is_checked:
        return report
    own = explained_report.explained(own, other.traced_cases, failed)[0]
    opening = _(
        "In its own format and counting, it goes wrong too, on side {side}:",
        side=failed.trial.case.side,
    )
    message = "\n".join([report.message, opening, own.message])
    return replace(
        report,
        message=message,
        cause=own.cause,
        places=own.places,
        shown=own.shown,
        picture=own.picture,
    )
